// Finds the row of headings in a sheet, and the records under it.
import { type Cell, EMPTY_CELL, type Row, type RowProblem, type Sheet } from './sheet'

const ROWS_SEARCHED = 30

export interface Records {
  /** Of the columns that hold anything. */
  headings: string[]
  /** Each has one cell for each heading. */
  rows: Row[]
  problems: RowProblem[]
  /** How many of the headings are known. */
  known: number
}

/** `E-Mail Address` and `email_address` are one heading. */
export function headingKey(heading: string): string {
  return heading
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
}

/** The headings are the row with the most known ones or, with none known, the first that is not a title. */
export function recordsOf({ rows }: Sheet, isKnown: (heading: string) => boolean): Records {
  // A merged title repeats its text in every cell, so texts are counted once.
  const candidates = rows.slice(0, ROWS_SEARCHED).map(({ cells }) => {
    const texts = [...new Set(cells.map(({ text }) => text).filter(Boolean))]
    return { known: texts.filter(isKnown).length, width: texts.length }
  })
  const known = Math.max(0, ...candidates.map((candidate) => candidate.known))
  const widest = Math.max(0, ...candidates.map(({ width }) => width))
  const leastWidth = known > 0 ? 1 : Math.max(Math.min(widest, 2), widest - 1, Math.min(widest, 3))
  const at = candidates.findIndex((candidate) => candidate.known === known && candidate.width >= leastWidth)
  const header = rows[at]
  if (!header) return { headings: [], rows: [], problems: [], known }

  const body = rows.slice(at + 1).filter((row) => !repeats(header, row))
  const columns = header.cells.flatMap(({ text }, index) =>
    text || body.some(({ cells }) => cells[index]?.text) ? { index, heading: text || `Column ${index + 1}` } : [],
  )
  const message = 'This row has more cells than there are headings. Add a heading, or quote the value that was split.'
  return {
    headings: columns.map(({ heading }) => heading.replace(/\s+/g, ' ')),
    rows: body.map(({ number, cells }) => ({
      number,
      cells: columns.map(({ index }): Cell => cells[index] ?? EMPTY_CELL),
    })),
    problems: body.flatMap(({ number, cells }) => (cells.length > header.cells.length ? { row: number, message } : [])),
    known,
  }
}

/** Reports repeat their headings on every page. */
function repeats(header: Row, { cells }: Row): boolean {
  return cells.length === header.cells.length && cells.every(({ text }, index) => text === header.cells[index]?.text)
}

/** The sheet that has the most known headings, and the first of those. */
export function likeliestSheet(sheets: Sheet[], isKnown: (heading: string) => boolean): number {
  const scores = sheets.map(({ name, rows }) => recordsOf({ name, rows: rows.slice(0, ROWS_SEARCHED) }, isKnown).known)
  return scores.indexOf(Math.max(...scores))
}
