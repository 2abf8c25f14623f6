import { randomUUID } from 'node:crypto'
import { limits } from '../../../limits'
import { describeDuration } from '../../../nodes/duration'
import { unfillableIn } from '../../../nodes/form/sheet-columns'
import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { parseInput } from '../input'
import { findLiveVersion } from '../workflows/forms'
import { type CheckedRow, checkFile, digestOf, findRepeats, readingOptions } from './check'
import type { BulkPreview } from './views'

/** `file` is only called for a workflow that the actor can start. */
export async function previewBulkStart(
  actor: Actor,
  key: string,
  file: () => unknown,
  query: unknown,
): Promise<BulkPreview> {
  const { plan } = await findLiveVersion(actor, key)
  const options = parseInput(readingOptions, query)
  const checked = await checkFile(actor, plan, await file(), options)
  const { sheet, total, rows, errors } = checked
  const { startLimit } = plan.settings
  return {
    // Each preview has its own, so that confirming one twice makes one bulk start.
    confirm: errors.length > 0 ? null : `${randomUUID()}.${digestOf(checked)}`,
    sheet: sheet.name,
    sheets: checked.sheetNames,
    columns: sheet.columns.map(({ heading, field }) => ({ heading, field: field.name })),
    ignoredColumns: sheet.ignoredColumns,
    unfillable: unfillableIn(plan.fields),
    total,
    sample: rows.slice(0, limits.bulkStart.rowsPreviewed).map(({ row, input }) => ({ row, input })),
    errors: errors.slice(0, limits.bulkStart.errorsListed),
    errorCount: errors.length,
    doubts: [...sheet.doubts],
    twins: rows.filter(({ isTwin }) => isTwin).map(({ row }) => row),
    repeats: await describeRepeats(rows),
    startLimit:
      startLimit && startLimit.count < total ? `${startLimit.count} in ${describeDuration(startLimit.per)}` : null,
  }
}

async function describeRepeats(rows: CheckedRow[]): Promise<BulkPreview['repeats']> {
  const { db } = runtime()
  const repeats = await findRepeats(db, rows)
  const where = { id: { in: [...new Set(repeats.values())] } }
  const latest = await db.bulkStart.findFirst({ where, orderBy: { number: 'desc' } })
  return latest && { count: repeats.size, bulk: latest.id, at: latest.createdAt.toISOString() }
}
