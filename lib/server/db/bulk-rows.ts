import { limits } from '../../limits'
import type { Db, Transaction } from './types'

interface BulkRowId {
  bulkId: string
  row: number
}

/** The statuses from which a row can still start. */
export const UNSTARTED = ['waiting', 'held']

const ROW_TAKEN = 'bulk_row_taken'

/** Runs in the commit that adds the row's request, and rolls that back unless it is the row's first. */
export async function claimBulkRow(transaction: Transaction, id: BulkRowId, requestId: string): Promise<void> {
  const { count } = await transaction.bulkRow.updateMany({
    where: { ...id, status: { in: UNSTARTED } },
    data: { status: 'started', requestId, input: null, code: null, message: null },
  })
  if (count === 0) throw Object.assign(new Error('The row has been started or dropped'), { code: ROW_TAKEN })
}

export function isRowTaken(error: unknown): boolean {
  return (error as { code?: unknown } | null)?.code === ROW_TAKEN
}

/** Their requests stay. */
export async function sweepBulkStarts(db: Db): Promise<void> {
  const where = { createdAt: { lt: new Date(Date.now() - limits.bulkStart.keptMs) } }
  const old = await db.bulkStart.findFirst({ where, select: { id: true } })
  if (old) await db.bulkStart.deleteMany({ where: old })
}
