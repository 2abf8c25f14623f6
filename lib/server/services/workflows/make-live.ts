import type { Actor } from '../../auth/actor'
import { admitWaiting } from '../../db/admission-queue'
import { NOT_DUE } from '../../db/driver'
import { toLabel } from '../../db/text'
import { runtime } from '../../runtime/current'
import { audit } from '../audit/record'
import { adoptSchedules, announceSchedules } from '../triggers/schedules'
import { lockUnarchived } from './state'
import type { WorkflowEventView } from './views'

interface Cause {
  by: Actor
  kind: WorkflowEventView['kind']
  note: string | null
}

/** The live version's limits also hold for requests that are queued already, so raising them lets some start. */
export async function makeLive(key: string, version: number, { by, kind, note }: Cause): Promise<void> {
  const { db, plans, backend } = runtime()
  const plan = await plans.get(key, version)
  const { limit = null, limitPerKey = null } = plan.settings.admission ?? {}
  const due = { ...NOT_DUE, wakeAt: Date.now() }
  const admitted = await db.$transaction(async (transaction) => {
    const { liveVersion, isPaused } = await lockUnarchived(transaction, key)
    if (liveVersion !== version) {
      await transaction.workflowEvent.create({
        data: { workflowKey: key, kind, version, note: note && toLabel(note), byId: by.id },
      })
      const action = kind === 'published' || kind === 'republished' ? 'published' : 'rolled_back'
      await audit(transaction, by, { action, workflow: key, facts: { version, before: liveVersion } })
    }
    const data = { liveVersion: version, requestsAtOnce: limit, requestsAtOncePerKey: limitPerKey }
    await transaction.workflow.updateMany({ where: { key }, data })
    await adoptSchedules(transaction, plan, !isPaused)
    const requests = await admitWaiting(transaction, key)
    await backend.driver.scheduleAtOnce(transaction, requests)
    return requests
  })
  for (const id of admitted) backend.notice(id, due)
  announceSchedules(key)
}
