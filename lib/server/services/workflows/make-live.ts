import { admitWaiting } from '../../db/admission-queue'
import { lockWorkflow } from '../../db/lock'
import { NOT_DUE } from '../../db/request-store'
import { runtime } from '../../runtime/current'

/** The live version's limits also hold for requests that are queued already, so raising them lets some start. */
export async function makeLive(key: string, version: number): Promise<void> {
  const { db, plans, backend } = runtime()
  const { limit = null, limitPerKey = null } = (await plans.get(key, version)).settings.admission ?? {}
  const due = { ...NOT_DUE, wakeAt: Date.now() }
  const admitted = await db.$transaction(async (transaction) => {
    await lockWorkflow(transaction, key)
    const data = { liveVersion: version, requestsAtOnce: limit, requestsAtOncePerKey: limitPerKey }
    await transaction.workflow.updateMany({ where: { key }, data })
    const requests = await admitWaiting(transaction, key)
    for (const id of requests) await backend.schedule(transaction, id, due, NOT_DUE)
    return requests
  })
  for (const id of admitted) backend.notice(id, due)
}
