// The table that a file's records make, with what is wrong in them.
import { limits } from '../../limits'
import type { Records } from '../../sheet/headings'
import { attempt, type Cell, EMPTY_CELL, type Row, type RowProblem, SheetError } from '../../sheet/sheet'
import { currenciesIn, type Notation, refuseShortened } from '../../sheet/values'
import { plainCondition, plainResult } from './cells'
import { headingsOf, type InputType, type Table } from './config'
import type { Side } from './edits'
import { nameFrom, type Target } from './mapping'
import { notationOf } from './notation'

export interface TableImport {
  table: Table
  /** What is wrong with the choice of columns. */
  faults: string[]
  problems: RowProblem[]
  /** The table's columns that the file does not fill, and that therefore go. */
  dropped: string[]
}

/** A column of the file, by its place there. */
type Source = NonNullable<Target> & { index: number }

const TOTAL = /^((grand |sub-?)?totals?|sum|summe|gesamt):?$/i
const OPEN_END = /^(|any|\*|[-–—∞]|no limit|unlimited|none|n\/a)$/i

export function importTable(current: Table, records: Records, targets: Target[], chosen: Notation = {}): TableImport {
  const sources = targets.flatMap((target, index) => (target ? { ...target, index } : []))
  const [inputs, outputs] = [columnsOf(current, sources, 'inputs'), columnsOf(current, sources, 'outputs')]
  const readers = records.rows.flatMap(({ cells }) =>
    sources.flatMap((source) => {
      const cell = cells[source.index] ?? EMPTY_CELL
      const canTell = !cell.isExact && /\d[.,/-]\d/.test(cell.text)
      return canTell ? [(notation: Notation) => readCell(cell, source, notation)] : []
    }),
  )
  const found = notationOf(readers)
  const notation = {
    decimalMark: chosen.decimalMark ?? found.decimalMark,
    dateOrder: chosen.dateOrder ?? found.dateOrder,
  }

  const problems = [...records.problems]
  const rows = records.rows.map(({ number, cells }) =>
    [...inputs, ...outputs].map((parts) => {
      const texts = parts.map((source) => {
        const cell = cells[source.index] ?? EMPTY_CELL
        const text = attempt(() => readCell(cell, source, notation))
        if (!(text instanceof SheetError)) return text
        problems.push({ row: number, column: records.headings[source.index], message: text.message })
        return cell.text
      })
      return joinEnds(texts, parts[0] as Source)
    }),
  )
  for (const [index, row] of records.rows.entries()) {
    const message = whyNoRule(row, rows[index]?.slice(inputs.length) ?? [], sources.length)
    if (message) problems.push({ row: row.number, message })
  }

  problems.push(...sources.flatMap((source) => mixedCurrencies(records, source)))

  const table: Table = {
    ...current,
    inputs: inputs.map(([{ name, type }]) => ({
      label: name,
      type: type as InputType,
      value: current.inputs.find(({ label }) => label === name)?.value || `input.${nameFrom(name)}`,
    })),
    outputs: outputs.map(([{ name, type }]) => ({ name, type })),
    rows,
  }
  return {
    table,
    faults: faultsOf(inputs, outputs, records),
    problems: problems.sort((left, right) => left.row - right.row),
    dropped: headingsOf(current).filter((heading) => !headingsOf(table).includes(heading)),
  }
}

/** Signs are dropped, so amounts in two currencies would be compared as if they were in one. */
function mixedCurrencies({ rows, headings }: Records, { index, type }: Source): RowProblem[] {
  if (type !== 'number') return []
  const named = rows.flatMap(({ number, cells }) =>
    currenciesIn(cells[index]?.text ?? '').map((sign) => ({ number, sign })),
  )
  const usual = named[0]?.sign
  return named
    .filter(({ sign }) => sign !== usual)
    .map(({ number, sign }) => ({
      row: number,
      column: headings[index],
      message: `This is in ${sign}, and an earlier amount in ${usual}. Use one currency.`,
    }))
}

/** A note, a line between sections or a sum would otherwise become a rule. */
function whyNoRule({ cells }: Row, results: string[], width: number): string | undefined {
  const [first = '', ...others] = cells.map(({ text }) => text).filter(Boolean)
  if (TOTAL.test(first)) return `This looks like a sum. Delete the row or, if it is a rule, write "${first}" in quotes.`
  const isNote = others.length === 0 && width > 2 && results.length > 0 && results.every((text) => text === '')
  return isNote ? 'This looks like a note, as it has no result. Fill it in, or delete it.' : undefined
}

/** The sources of each column, lower end first. Columns that the table has keep their order. */
function columnsOf(current: Table, sources: Source[], side: Side): [Source, ...Source[]][] {
  const own = sources.filter((source) => source.side === side)
  const names = new Set([...headingsOf(current), ...own.map(({ name }) => name)])
  const isUpper = ({ end }: Source): number => Number(end?.startsWith('<') ?? false)
  return [...names]
    .map((name) => own.filter((source) => source.name === name).sort((left, right) => isUpper(left) - isUpper(right)))
    .filter((parts): parts is [Source, ...Source[]] => parts.length > 0)
}

function readCell({ text, isExact, flaw }: Cell, { side, type, end }: Source, written: Notation): string {
  if (flaw) throw new SheetError(flaw)
  refuseShortened(text)
  const notation: Notation = isExact ? { decimalMark: '.' } : written
  if (side === 'outputs') return plainResult(text, type, notation)
  if (!end) return plainCondition(text, type as InputType, notation)
  if (OPEN_END.test(text)) return ''
  // The cell may say for itself that its end is left out, as in `> 1000` under "Amount from".
  return plainCondition(text.startsWith(end.charAt(0)) ? text : `${end} ${text}`, type as InputType, notation)
}

function joinEnds(texts: string[], { type }: Source): string {
  const joined = texts.filter(Boolean).join(' and ')
  const plain = texts.length > 1 ? attempt(() => plainCondition(joined, type as InputType)) : joined
  return plain instanceof SheetError ? joined : plain
}

function faultsOf(inputs: Source[][], outputs: Source[][], { headings, rows }: Records): string[] {
  const { columns, rows: mostRows } = limits.table
  const isPair = ([low, high, ...more]: Source[]): boolean =>
    Boolean(low?.end?.startsWith('>') && high?.end?.startsWith('<') && low.type === high.type && more.length === 0)
  const doubled = [...inputs, ...outputs].filter((parts) => parts.length > 1 && !isPair(parts))
  return [
    rows.length === 0 && 'There are no rows under the headings.',
    rows.length > mostRows && `A table has at most ${mostRows.toLocaleString('en')} rows.`,
    inputs.length === 0 && 'Choose at least one column as a condition.',
    outputs.length === 0 && 'Choose at least one column as a result.',
    Math.max(inputs.length, outputs.length) > columns &&
      `A table has at most ${columns} conditions, and as many results.`,
    ...doubled.map(
      (parts) =>
        `${parts.map(({ index }) => `"${headings[index]}"`).join(' and ')} fill the same column. Leave one out.`,
    ),
  ].filter((fault) => fault !== false)
}
