// Every step here can be done again, so a removal that was cut off is finished by the next.
import type { Actor } from '../../auth/actor'
import { eraseRequests } from '../../db/erase'
import { lock, lockWorkflow } from '../../db/lock'
import type { Prisma, Transaction } from '../../db/types'
import { runtime } from '../../runtime/current'
import { practiceTallyOf } from '../../runtime/practice-host'
import { moveGroupGrants } from '../access/grants'
import { audit } from '../audit/record'
import { ServiceError } from '../errors'
import { cancelRequest } from '../requests/close'
import { requireAdmin } from '../rights'
import { changeState } from '../workflows/change-state'
import { recorded } from './record'
import { type Survey, survey } from './survey'
import { inTurn, type Turn } from './turn'
import type { DemoRemoval } from './views'

const REQUESTS_AT_ONCE = 50

export async function previewDemoRemoval(admin: Actor): Promise<DemoRemoval> {
  requireAdmin(admin, 'manage the demo company')
  return (await survey(runtime().db)).summary
}

/** Gives what went, which is nothing if it was not there. */
export async function removeDemo(admin: Actor): Promise<DemoRemoval> {
  requireAdmin(admin, 'manage the demo company')
  const removal = await inTurn('removing', (turn) => clearAway(admin, turn))
  return removal ?? { people: 0, workflows: 0, requests: 0, notes: [] }
}

export async function clearAway(admin: Actor, turn: Turn): Promise<DemoRemoval> {
  const { db, backend } = runtime()
  const { summary } = await survey(db)
  // A request that was on its way in as its workflow was archived takes another round.
  for (let isDone = false; !isDone; ) {
    const { workflows, requests } = await survey(db)
    await turn.report('Closing workflows', 10)
    for (const key of workflows) await changeState(admin, key, 'archive')
    await eraseAll(admin, requests, turn)
    await turn.report('Removing workflows and people', 90)
    isDone = await db.$transaction((transaction) => deleteTheRest(transaction, admin, summary))
  }
  await backend.wipe()
  return summary
}

async function eraseAll(admin: Actor, where: Prisma.RequestWhereInput, turn: Turn): Promise<void> {
  const { db } = runtime()
  for (;;) {
    const batch = await db.request.findMany({ where, select: { id: true, closedAt: true }, take: REQUESTS_AT_ONCE })
    if (batch.length === 0) return
    await turn.report('Erasing requests', 50)
    for (const { id, closedAt } of batch) if (!closedAt) await cancelRequest(admin, id).catch(unlessClosedMeanwhile)

    const ids = batch.map(({ id }) => id)
    await db.$transaction(async (transaction) => {
      await eraseRequests(transaction, { id: { in: ids } })
      await transaction.spentKey.deleteMany({ where: { requestId: { in: ids } } })
      await transaction.tally.deleteMany({
        where: { OR: ids.map((id) => ({ name: { startsWith: practiceTallyOf(id) } })) },
      })
    })
  }
}

function unlessClosedMeanwhile(error: unknown): void {
  if (!(error instanceof ServiceError && ['request_closed', 'not_found'].includes(error.body.code))) throw error
}

/** Gives false, and deletes nothing, while a request is left. */
async function deleteTheRest(transaction: Transaction, admin: Actor, summary: DemoRemoval): Promise<boolean> {
  await lock(transaction, 'users')
  for (const key of await recorded(transaction, 'workflow')) await lockWorkflow(transaction, key)
  const found = await survey(transaction)
  if (found.summary.requests > 0) return false

  await deleteWorkflows(transaction, found.workflows)
  await deletePeople(transaction, admin, found)
  await transaction.demoPart.deleteMany()
  const { people, workflows, requests } = summary
  await audit(transaction, admin, { action: 'demo_removed', facts: { people, workflows, requests } })
  return true
}

async function deleteWorkflows(transaction: Transaction, keys: string[]): Promise<void> {
  const theirs = { where: { workflowKey: { in: keys } } }
  await transaction.dependency.deleteMany(theirs)
  await transaction.version.deleteMany(theirs)
  await transaction.workflowEvent.deleteMany(theirs)
  await transaction.grant.deleteMany(theirs)
  await transaction.connectionGrant.deleteMany(theirs)
  await transaction.scenario.deleteMany(theirs)
  await transaction.schedule.deleteMany(theirs)
  await transaction.arrival.deleteMany(theirs)
  await transaction.webhook.deleteMany(theirs)
  await transaction.publicForm.deleteMany(theirs)
  await transaction.bulkStart.deleteMany(theirs)
  await transaction.retention.deleteMany(theirs)
  await transaction.workflow.deleteMany({ where: { key: { in: keys } } })
  await transaction.lock.deleteMany({ where: { name: { in: keys.map((key) => `workflow ${key}`) } } })
}

async function deletePeople(transaction: Transaction, admin: Actor, found: Survey): Promise<void> {
  const { people, members, groups, emptiedGroups } = found
  await transaction.membership.deleteMany({ where: { group: { in: groups }, userId: { in: members } } })
  for (const group of emptiedGroups) await moveGroupGrants(transaction, admin, group)
  await transaction.user.deleteMany({ where: { id: { in: people } } })
}
