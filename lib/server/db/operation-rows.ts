import { type Operation, summaryOf, wordsOf } from '../../nodes/call/operation'
import { writeJson } from '../../value'
import { hashOf } from '../../workflow/hash'
import { toLabel } from './text'

/** The columns of an operation, whichever connection it is for. */
export interface OperationRow {
  id: string
  hash: string
  content: string
  summary: string
  words: string
}

export function toOperationRow(operation: Operation): OperationRow {
  return {
    id: toLabel(operation.id),
    hash: hashOf(operation),
    content: writeJson(operation),
    summary: writeJson(summaryOf(operation)),
    words: toLabel(wordsOf(operation)),
  }
}
