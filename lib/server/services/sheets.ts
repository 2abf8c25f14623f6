import { limits } from '../../limits'
import type { Sheet } from '../../sheet/sheet'
import type { Actor } from '../auth/actor'
import { runtime } from '../runtime/current'
import { requireEditor } from './access/held'
import { invalid, ServiceError } from './errors'
import { tooLarge } from './input'

const ERRORS_IN_REFUSAL = 20

export function unreadableFile(message: string): ServiceError {
  return new ServiceError(422, { code: 'unreadable_file', message })
}

/** The sheets of a CSV or xlsx file. */
export async function readSpreadsheet(actor: Actor, file: unknown): Promise<Sheet[]> {
  await requireEditor(actor)
  return sheetsOf(file)
}

/** For a service that has decided who may send one. */
export async function sheetsOf(file: unknown): Promise<Sheet[]> {
  if (!(file instanceof Blob)) throw unreadableFile('Send a CSV or xlsx file.')
  if (file.size > limits.sheet.bytes) throw tooLarge(limits.sheet.bytes)
  const reading = await runtime().readSheets(new Uint8Array(await file.arrayBuffer()))
  if ('refusal' in reading) throw unreadableFile(reading.refusal)
  return reading.sheets
}

export function requireNoRowErrors(errors: { row: number; message: string }[]): void {
  if (errors.length === 0) return
  const fields = errors
    .slice(0, ERRORS_IN_REFUSAL)
    .map(({ row, message }) => ({ field: `rows.${row}`, message: `Row ${row}: ${message.replace(/\.$/, '')}` }))
  throw invalid('invalid_rows', fields)
}
