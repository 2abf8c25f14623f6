import { admitWaiting } from '../../db/admission-queue'
import { runtime } from '../../runtime/current'

/** The live version's limits also hold for requests that are queued already, so raising them lets some start. */
export async function makeLive(key: string, version: number): Promise<void> {
  const { db, plans, timer } = runtime()
  const { limit = null, limitPerKey = null } = (await plans.get(key, version)).settings.admission ?? {}
  await db.$transaction(async (transaction) => {
    const data = { liveVersion: version, requestsAtOnce: limit, requestsAtOncePerKey: limitPerKey }
    await transaction.workflow.updateMany({ where: { key }, data })
    await admitWaiting(transaction, key)
  })
  timer.armFor(Date.now())
}
