// Reads a file against a workflow's form, and checks every row as a start would. Nothing is written.
import { setImmediate as nextTick } from 'node:timers/promises'
import { z } from 'zod'
import { isTimeZone } from '../../../nodes/calendar'
import { type FieldProblem, settleForm } from '../../../nodes/fields'
import { FormSheet } from '../../../nodes/form/sheet-rows'
import { formContextOf } from '../../../nodes/request-facts'
import { attempt, type RowProblem, SheetError } from '../../../sheet/sheet'
import type { JsonObject } from '../../../value'
import { hashOf } from '../../../workflow/hash'
import type { Plan } from '../../../workflow/plan'
import type { Actor } from '../../auth/actor'
import { UNSTARTED } from '../../db/bulk-rows'
import type { Transaction } from '../../db/types'
import { factsOfNew } from '../requests/add'
import { findStrangers } from '../requests/vouch'
import { sheetsOf, unreadableFile } from '../sheets'

const HASHES_AT_ONCE = 500

export const readingOptions = z.object({
  sheet: z.string().max(100).optional(),
  decimalMark: z.enum(['.', ',']).optional(),
  dateOrder: z.enum(['day', 'month']).optional(),
  timeZone: z.string().refine(isTimeZone, 'must be a time zone, such as Europe/Paris').optional(),
})

export interface CheckedRow {
  row: number
  input: JsonObject
  /** The same for the same values from the same person. The second such row of a file has another than the first. */
  hash: string
  isTwin: boolean
}

export interface CheckedFile {
  sheet: FormSheet
  sheetNames: string[]
  total: number
  /** Those without an error. */
  rows: CheckedRow[]
  errors: RowProblem[]
}

export async function checkFile(
  actor: Actor,
  plan: Plan,
  file: unknown,
  options: z.infer<typeof readingOptions>,
): Promise<CheckedFile> {
  const sheets = await sheetsOf(file)
  const sheet = attempt(() => new FormSheet(plan.fields, sheets, options))
  if (sheet instanceof SheetError) throw unreadableFile(sheet.message)

  const checked: CheckedFile = { sheet, sheetNames: sheets.map(({ name }) => name), total: 0, rows: [], errors: [] }
  const timesSeen = new Map<string, number>()
  for (const { row, input, problems } of sheet.submissions()) {
    // Other calls get their turn between rows.
    await nextTick()
    checked.total++
    const refusals = problems.length > 0 ? [] : await checkAgainstForm(actor, plan, input)
    checked.errors.push(...problems, ...refusals.map(({ message }) => ({ row, message: `${message}.` })))
    if (problems.length + refusals.length > 0) continue

    const content = hashOf([actor.id, plan.file.key, input])
    const earlier = timesSeen.get(content) ?? 0
    timesSeen.set(content, earlier + 1)
    checked.rows.push({ row, input, hash: `${content}-${earlier}`, isTwin: earlier > 0 })
  }
  return checked
}

async function checkAgainstForm(actor: Actor, plan: Plan, input: JsonObject): Promise<FieldProblem[]> {
  const { values, problems } = settleForm(plan.fields, input, formContextOf(factsOfNew(plan, actor), Date.now()))
  return problems.length > 0 ? problems : findStrangers(plan.fields, values)
}

/** By its hash, the bulk start in which each of these rows has started, or still may. */
export async function findRepeats(db: Pick<Transaction, 'bulkRow'>, rows: CheckedRow[]): Promise<Map<string, string>> {
  const repeats = new Map<string, string>()
  for (let from = 0; from < rows.length; from += HASHES_AT_ONCE) {
    const hashes = rows.slice(from, from + HASHES_AT_ONCE).map(({ hash }) => hash)
    const where = { hash: { in: hashes }, status: { in: ['started', ...UNSTARTED] } }
    const found = await db.bulkRow.findMany({ where, select: { hash: true, bulkId: true } })
    for (const { hash, bulkId } of found) repeats.set(hash, bulkId)
  }
  return repeats
}

export function digestOf({ rows }: CheckedFile): string {
  return hashOf(rows.map(({ row, hash }) => [row, hash]))
}
