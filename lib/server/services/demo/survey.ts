// What removing the demo company takes, and what it leaves because real work has come to depend on it.
import { counted } from '../../../counted'
import type { WorkflowFile } from '../../../workflow/file'
import { usesOf } from '../../../workflow/uses'
import { onlyPeople } from '../../auth/built-in-accounts'
import { fromColumn } from '../../db/text'
import type { Prisma, Transaction } from '../../db/types'
import { recorded } from './record'
import type { DemoRemoval } from './views'

export interface Survey {
  people: string[]
  /** The real people whom loading put into the demo groups. */
  members: string[]
  groups: string[]
  /** Those of the groups in which nobody else is left. */
  emptiedGroups: string[]
  workflows: string[]
  requests: Prisma.RequestWhereInput
  summary: DemoRemoval
}

export async function survey(db: Transaction): Promise<Survey> {
  const people = await recorded(db, 'person')
  const members = await recorded(db, 'member')
  const groups = await recorded(db, 'group')
  const keys = await recorded(db, 'workflow')
  const kept = await findKept(db, keys)
  const workflows = keys.filter((key) => !kept.has(key))
  const requests: Prisma.RequestWhereInput = {
    workflowKey: { in: keys },
    OR: [
      { workflowKey: { in: workflows } },
      { requesterId: { in: people } },
      { tasks: { some: { assigneeId: { in: people } } } },
    ],
  }
  const joined = await db.membership.groupBy({
    by: 'group',
    where: { group: { in: groups }, userId: { notIn: [...people, ...members] } },
    orderBy: { group: 'asc' },
  })
  const keptGroups = joined.map(({ group }) => group)

  const ofRealPeople = await db.request.count({
    where: { ...requests, requesterId: { notIn: people }, requester: onlyPeople },
  })
  const notes = [
    ...kept.values(),
    ...keptGroups.map((group) => `The group “${group}” stays, with the real people who were added to it.`),
    ...(await notesOnAskers(db, groups, workflows)),
    ...(ofRealPeople > 0 ? [`Also erased: ${counted(ofRealPeople, 'request')} that real people started in it.`] : []),
  ]
  const summary = {
    people: await db.user.count({ where: { id: { in: people } } }),
    workflows: workflows.length,
    requests: await db.request.count({ where: requests }),
    notes,
  }
  const emptiedGroups = groups.filter((group) => !keptGroups.includes(group))
  return { people, members, groups, emptiedGroups, workflows, requests, summary }
}

/** By key, a note on why it stays. */
async function findKept(db: Transaction, keys: string[]): Promise<Map<string, string>> {
  const workflows = await db.workflow.findMany({
    where: { key: { in: keys } },
    select: {
      key: true,
      name: true,
      revision: true,
      webhook: { select: { isOn: true } },
      publicForm: { select: { isOn: true } },
      _count: { select: { scenarios: true } },
    },
    orderBy: { key: 'asc' },
  })
  const kept = new Map<string, string>()
  // One that stays holds on to those that it calls, so this goes on until a round adds none.
  for (let before = -1; before < kept.size; ) {
    before = kept.size
    for (const { key, name, revision, webhook, publicForm, _count } of workflows) {
      if (kept.has(key)) continue
      const keep = (reason: string): unknown => kept.set(key, `“${name}” stays, because ${reason}.`)
      const going = keys.filter((other) => !kept.has(other))
      const caller = await findCaller(db, key, going)
      if (revision > 1 || _count.scenarios > 0) keep('somebody has worked on it')
      else if (webhook?.isOn || publicForm?.isOn) keep('its webhook or public form is switched on')
      else if (caller) keep(`“${caller}” calls it`)
    }
  }
  return kept
}

/** The name of a workflow that stays and calls this one, in its draft or in any version. */
async function findCaller(db: Transaction, key: string, going: string[]): Promise<string | undefined> {
  const published = await db.dependency.findFirst({
    where: { kind: 'workflow', name: key, workflowKey: { notIn: going } },
    select: { version: { select: { name: true } } },
  })
  if (published) return published.version.name
  const drafts = await db.workflow.findMany({
    where: { key: { notIn: going }, draft: { contains: key } },
    select: { name: true, draft: true },
  })
  return drafts.find(({ draft }) => usesOf(fromColumn<WorkflowFile>(draft)).workflows.includes(key))?.name
}

async function notesOnAskers(db: Transaction, groups: string[], going: string[]): Promise<string[]> {
  if (groups.length === 0) return []
  const askers = await db.workflow.findMany({
    where: { key: { notIn: going }, OR: groups.map((group) => ({ draft: { contains: `group:${group}` } })) },
    select: { name: true },
    orderBy: { key: 'asc' },
  })
  return askers.map(({ name }) => `“${name}” asks a group of the demo company. Give it real assignees.`)
}
