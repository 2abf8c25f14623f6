import type { Unfillable } from '../../../nodes/form/sheet-columns'
import type { RowProblem } from '../../../sheet/sheet'
import type { JsonObject } from '../../../value'

export interface BulkPreview {
  /** Send it with the same file to start these rows. Null while there are errors. */
  confirm: string | null
  /** The sheet that was read, and all that the file has. */
  sheet: string
  sheets: string[]
  columns: { heading: string; field: string }[]
  ignoredColumns: string[]
  unfillable: Unfillable[]
  total: number
  /** The first few rows, as they were read. */
  sample: { row: number; input: JsonObject }[]
  /** The first of `errorCount`. */
  errors: RowProblem[]
  errorCount: number
  /** The options that would settle cells that can mean two things. */
  doubts: ('decimalMark' | 'dateOrder')[]
  /** The rows that hold the same as an earlier row of this file. */
  twins: number[]
  /** How many rows the caller has sent before, and with which bulk start last. */
  repeats: { count: number; bulk: string; at: string } | null
  /** In words, if the workflow lets one person start fewer than these. */
  startLimit: string | null
}

/** `held`: a pause, a start limit or a full queue stopped it for now. `refused` is for good. */
export const rowStatuses = ['waiting', 'started', 'held', 'refused', 'dropped'] as const

export type RowStatus = (typeof rowStatuses)[number]

export interface BulkStartView {
  id: string
  workflow: string
  /** Of the file. */
  name: string
  /** `starting` while rows wait, then `held` if some can be tried again, and else `finished`. */
  state: 'starting' | 'held' | 'finished'
  total: number
  counts: Record<RowStatus, number>
  createdAt: string
}

export interface BulkRowView {
  /** As a spreadsheet program shows it. */
  row: number
  status: RowStatus
  request: string | null
  error: { code: string; message: string } | null
}
