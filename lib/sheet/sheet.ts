// What is read from a CSV or xlsx file, before anybody says what its columns mean.
import { limits } from '../limits'

export interface Cell {
  text: string
  /** The file held a number or a date, so the text has a decimal point or is ISO 8601, whatever the locale. */
  isExact?: true
  /** Why what the author meant is not in the file. Continues "Row 3, Amount: ". */
  flaw?: string
}

export interface Row {
  /** As a spreadsheet program shows it. */
  number: number
  cells: Cell[]
}

export interface Sheet {
  /** Empty for a CSV file. */
  name: string
  /** Without the empty ones. */
  rows: Row[]
}

export interface RowProblem {
  row: number
  column?: string
  message: string
}

/** A file or a value that cannot be read. Its message is fit to show. */
export class SheetError extends Error {}

export const EMPTY_CELL: Cell = { text: '' }

export function toCell(text: string): Cell {
  return {
    text: text
      .replace(/[\u200b\ufeff]/g, '')
      .replace(/\r\n?/g, '\n')
      .trim(),
  }
}

/** Adds a row unless it is empty, and refuses a sheet that grows past the limits. */
export function addRow(rows: Row[], number: number, cells: Cell[]): void {
  const width = cells.findLastIndex(({ text, flaw }) => text !== '' || flaw) + 1
  if (width === 0) return
  const { columns, rows: mostRows } = limits.sheet
  if (width > columns) throw new SheetError(`Row ${number} has more than ${columns} columns.`)
  if (rows.length >= mostRows) throw new SheetError(`The file has more than ${mostRows.toLocaleString('en')} rows.`)
  rows.push({ number, cells: cells.slice(0, width) })
}

/** The value, or why there is none. */
export function attempt<Value>(read: () => Value): Value | SheetError {
  try {
    return read()
  } catch (error) {
    if (error instanceof SheetError) return error
    throw error
  }
}
