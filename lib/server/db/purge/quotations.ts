import type { Find } from '../../../engine/purge/by-path'
import { PURGED } from '../../../engine/purge/eraser'
import type { Exchange } from '../../../nodes/work'
import type { Json } from '../../../value'
import { fromColumn, toColumn } from '../text'
import type { Reach } from './reach'

/** A shorter detail, such as "Bad Request", may stand anywhere by chance. */
const SHORTEST_TELLING_DETAIL = 24

/** The details of the steps' errors, which a node may have copied. */
export async function detailsIn(reach: Reach): Promise<Find[]> {
  const details = new Set<string>()
  for (const steps of reach.batches()) {
    const rows = await reach.transaction.step.findMany({
      where: { requestId: reach.requestId, number: { in: steps }, errorDetail: { not: null } },
      select: { errorDetail: true },
    })
    for (const { errorDetail } of rows) details.add(fromColumn<string>(errorDetail as string))
  }
  const telling = [...details].filter((detail) => detail.length >= SHORTEST_TELLING_DETAIL)
  return telling.map((value) => ({ value, address: [], isNamed: false }))
}

/** These may quote a value in part, or encoded, so they are not searched. Which attempts there were stays known. */
export async function dropQuotations(reach: Reach): Promise<void> {
  const { transaction, requestId } = reach
  const withDetail = { requestId, errorDetail: { not: null } }
  const data = { errorDetail: toColumn(PURGED) }
  await transaction.requestData.updateMany({ where: withDetail, data })
  for (const steps of reach.batches()) {
    await transaction.step.updateMany({ where: { ...withDetail, number: { in: steps } }, data })
    for (const row of await transaction.attempt.findMany({ where: { requestId, step: { in: steps } } })) {
      const { exchanges, error } = fromColumn<{ exchanges: Exchange[]; error?: Json }>(row.content)
      const bare = exchanges.map((exchange) => ({ ...exchange, request: PURGED, reply: exchange.reply && PURGED }))
      const content = toColumn({ exchanges: bare, error }) as string
      if (content !== row.content)
        await transaction.attempt.updateMany({ where: { number: row.number }, data: { content } })
    }
  }
}
