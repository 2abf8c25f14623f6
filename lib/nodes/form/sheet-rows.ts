// Reads the rows of a spreadsheet as submissions of a form.
import { limits } from '../../limits'
import { likeliestSheet, type Records, recordsOf } from '../../sheet/headings'
import { attempt, EMPTY_CELL, type Row, type RowProblem, type Sheet, SheetError } from '../../sheet/sheet'
import { currenciesIn, type Notation } from '../../sheet/values'
import type { Json, JsonObject } from '../../value'
import { notationOf } from '../table/notation'
import type { Field } from './schema'
import { doubtAbout, type Habits, readCell } from './sheet-cells'
import { type Column, fieldsUnder, fillableIn, matchColumns, unfillableIn } from './sheet-columns'

const SUM = /^(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt):?$/i
const WRITTEN_BY_HABIT = ['number', 'money', 'date', 'datetime']

export interface Submission {
  row: number
  input: JsonObject
  /** With any, `input` is not whole. */
  problems: RowProblem[]
}

/** It throws a SheetError for what is wrong with the file as a whole. */
export class FormSheet {
  readonly name: string
  readonly columns: Column[]
  readonly ignoredColumns: string[]
  /** What would settle the cells, of those read so far, that can mean two things. */
  readonly doubts = new Set<keyof Notation>()
  readonly #records: Records
  readonly #habits: Habits
  readonly #currencies = new Map<Column, string>()

  constructor(
    readonly form: Field[],
    sheets: Sheet[],
    { sheet: chosen, ...habits }: Habits & { sheet?: string } = {},
  ) {
    const needed = unfillableIn(form).find(({ isNeeded }) => isNeeded)
    if (needed) throw new SheetError(`${needed.label} is required, and ${needed.reason}. Use the form itself.`)
    const fillable = fillableIn(form)
    const isKnown = (heading: string): boolean => fieldsUnder(heading, fillable).length > 0
    const sheet = chosen ? sheets.find(({ name }) => name === chosen) : sheets[likeliestSheet(sheets, isKnown)]
    if (!sheet) throw new SheetError(`The file has no sheet "${chosen}".`)

    this.name = sheet.name
    this.#records = recordsOf(sheet, isKnown)
    const { headings, rows } = this.#records
    this.columns = matchColumns(headings, form)
    this.ignoredColumns = headings.filter((_, index) => !this.columns.some((column) => column.index === index))
    requireSize(rows.length, this.columns.length)
    const shown = notationOf(this.#readers())
    this.#habits = {
      decimalMark: habits.decimalMark ?? shown.decimalMark,
      dateOrder: habits.dateOrder ?? shown.dateOrder,
      timeZone: habits.timeZone,
    }
  }

  /** One at a time, so that a server can do other work in between. */
  *submissions(): Iterable<Submission> {
    const split = new Map(this.#records.problems.map((problem) => [problem.row, problem]))
    for (const row of this.#records.rows) {
      const message = split.get(row.number)?.message ?? this.#whyNoSubmission(row)
      yield message ? { row: row.number, input: {}, problems: [{ row: row.number, message }] } : this.#read(row)
    }
  }

  /** A sum or a note would otherwise start a request of its own. */
  #whyNoSubmission({ cells }: Row): string | undefined {
    const first = cells.find(({ text }) => text)?.text ?? ''
    const isOption = this.columns.some(({ field }) => field.options?.includes(first))
    if (SUM.test(first) && !isOption) return 'This row looks like a sum of the others. Remove it.'
    const isEmpty = this.columns.every(({ index }) => !cells[index]?.text && !cells[index]?.flaw)
    return isEmpty ? 'This row fills no field. Remove it.' : undefined
  }

  #read({ number: row, cells }: Row): Submission {
    // As in the form itself, a box that nobody ticks is a no.
    const boxes = fillableIn(this.form).filter((field) => field.type === 'boolean' && field.default === undefined)
    const values = new Map<string, Json>(boxes.map(({ name }) => [name, false]))
    const problems: RowProblem[] = []
    for (const column of this.columns) {
      const { field, heading, index } = column
      const cell = cells[index] ?? EMPTY_CELL
      const read = attempt(() => readCell(field, cell, this.#habits))
      const doubt = read instanceof SheetError && doubtAbout(field, cell, this.#habits)
      if (doubt) this.doubts.add(doubt)
      const value = this.#mixesCurrencies(column, cell.text) ?? read
      if (value instanceof SheetError) problems.push({ row, column: heading, message: value.message })
      else if (value !== undefined) values.set(field.name, value)
    }
    return { row, input: Object.fromEntries(values), problems }
  }

  /** A plain number drops its sign, so amounts in two currencies would pass for one. */
  #mixesCurrencies(column: Column, text: string): SheetError | undefined {
    const [sign] = column.field.type === 'number' ? currenciesIn(text) : []
    if (!sign) return undefined
    const usual = this.#currencies.get(column) ?? sign
    this.#currencies.set(column, usual)
    return sign === usual ? undefined : new SheetError(`This is in ${sign}, and an earlier amount in ${usual}.`)
  }

  #readers(): ((notation: Notation) => unknown)[] {
    return this.columns
      .filter(({ field }) => WRITTEN_BY_HABIT.includes(field.type))
      .flatMap(({ field, index }) => {
        const written = this.#records.rows.flatMap(({ cells }) => (cells[index]?.isExact ? [] : (cells[index] ?? [])))
        // Cells with their digits in the same places tell the same, but for a date's day past the 12th.
        const shapeOf = (text: string): string =>
          field.type.startsWith('date') ? text.replace(/[ T]\d\d?:.*/, '') : text.replace(/[1-9]/g, '1')
        const samples = new Map(written.map((cell) => [shapeOf(cell.text), cell]))
        return [...samples.values()].map(
          (cell) => (notation: Notation) => readCell(field, cell, { ...notation, timeZone: 'UTC' }),
        )
      })
  }
}

function requireSize(rows: number, columns: number): void {
  const most = Math.min(limits.bulkStart.rows, Math.floor(limits.bulkStart.cells / columns))
  if (rows === 0) throw new SheetError('The file has headings, but no rows under them.')
  if (rows > most) {
    const [has, may] = [rows, most].map((count) => count.toLocaleString('en'))
    throw new SheetError(`The file has ${has} rows, and at most ${may} start at once. Split it.`)
  }
}
