import { z } from 'zod'
import type { Sheet } from '../../../../sheet/sheet'
import { jsonObject } from '../../../../workflow/file'
import {
  type BulkPreview,
  type BulkRowView,
  type BulkStartView,
  rowStatuses,
} from '../../../services/bulk-starts/views'
import { count, flag, rowProblem, text, texts, time, view } from './common'

const cell = z.object({
  text,
  isExact: z.literal(true).optional().describe('The file held a number or a date.'),
  flaw: text.optional().describe('Why its value cannot be used.'),
})

export const sheet = view<Sheet>('Sheet')(
  z.object({ name: text, rows: z.array(z.object({ number: count, cells: z.array(cell) })) }),
)

export const bulkPreview = view<BulkPreview>('BulkPreview')(
  z.object({
    confirm: text.nullable().describe('Null while there are errors.'),
    sheet: text,
    sheets: texts,
    columns: z.array(z.object({ heading: text, field: text })),
    ignoredColumns: texts,
    unfillable: z
      .array(z.object({ label: text, reason: text, isNeeded: flag }))
      .describe('Fields that no cell can fill.'),
    total: count,
    sample: z.array(z.object({ row: count, input: jsonObject })).describe('The first rows, as they were read.'),
    errors: z.array(rowProblem).describe('The first of `errorCount`.'),
    errorCount: count,
    doubts: z.array(z.enum(['decimalMark', 'dateOrder'])).describe('The parameters that would settle some errors.'),
    twins: z.array(count).describe('The rows that hold the same as an earlier row of this file.'),
    repeats: z.object({ count, bulk: text, at: time }).nullable().describe('The rows that the caller has sent before.'),
    startLimit: text.nullable().describe('Set if one person can start fewer than these.'),
  }),
)

export const bulkStart = view<BulkStartView>('BulkStart')(
  z.object({
    id: text,
    workflow: text,
    name: text,
    state: z.enum(['starting', 'held', 'finished']),
    total: count,
    counts: z.record(z.enum(rowStatuses), count),
    createdAt: time,
  }),
)

export const bulkRow = view<BulkRowView>('BulkRow')(
  z.object({
    row: count,
    status: z.enum(rowStatuses),
    request: text.nullable(),
    error: z.object({ code: text, message: text }).nullable(),
  }),
)
