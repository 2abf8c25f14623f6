// Changes to a table that keep its cells under their columns.
import { limits } from '../../limits'
import { attempt, SheetError } from '../../sheet/sheet'
import type { Notation } from '../../sheet/values'
import { plainCondition, plainResult } from './cells'
import { headingsOf, type Table } from './config'
import { notationOf } from './notation'

export type Side = 'inputs' | 'outputs'

export interface Place {
  row: number
  column: number
}

export function widthOf({ inputs, outputs }: Table): number {
  return inputs.length + outputs.length
}

function offsetOf(table: Table, side: Side): number {
  return side === 'inputs' ? 0 : table.inputs.length
}

function filled(row: string[], width: number): string[] {
  return Array.from({ length: width }, (_, column) => row[column] ?? '')
}

function moved<Item>(items: Item[], from: number, count: number, to: number): Item[] {
  return items.toSpliced(from, count).toSpliced(to, 0, ...items.slice(from, from + count))
}

export function addColumn(table: Table, side: Side): Table {
  const [stem, taken] = [side === 'inputs' ? 'Condition ' : 'result', headingsOf(table)]
  let number = table[side].length + 1
  while (taken.includes(`${stem}${number}`)) number++
  const name = `${stem}${number}`
  const column = side === 'inputs' ? { label: name, type: 'text', value: '' } : { name, type: 'text' }
  const at = offsetOf(table, side) + table[side].length
  const rows = table.rows.map((row) => filled(row, widthOf(table)).toSpliced(at, 0, ''))
  return { ...table, [side]: [...table[side], column], rows }
}

export function removeColumn(table: Table, side: Side, index: number): Table {
  const rows = table.rows.map((row) => row.toSpliced(offsetOf(table, side) + index, 1))
  return { ...table, [side]: table[side].toSpliced(index, 1), rows }
}

export function moveColumn(table: Table, side: Side, from: number, to: number): Table {
  const offset = offsetOf(table, side)
  const rows = table.rows.map((row) => moved(filled(row, widthOf(table)), offset + from, 1, offset + to))
  return { ...table, [side]: moved<object>(table[side], from, 1, to), rows }
}

export function addRow(table: Table, at: number): Table {
  return { ...table, rows: table.rows.toSpliced(at, 0, filled([], widthOf(table))) }
}

export function removeRows(table: Table, from: number, count: number): Table {
  return { ...table, rows: table.rows.toSpliced(from, count) }
}

export function moveRows(table: Table, from: number, count: number, to: number): Table {
  return { ...table, rows: moved(table.rows, from, count, to) }
}

/** The cell as the table keeps it. Throws if it is wrong for its column. */
function plainCell({ inputs, outputs }: Table, column: number, text: string, notation?: Notation): string {
  const input = inputs[column]
  if (input) return plainCondition(text, input.type, notation)
  return plainResult(text, outputs[column - inputs.length]?.type ?? 'text', notation)
}

/** Writes a block of cells, and adds the rows that it needs. A wrong cell is kept as it is, to be marked. */
export function writeCells(table: Table, corner: Place, block: string[][]): Table {
  const width = widthOf(table)
  const widest = block.reduce((most, texts) => Math.max(most, texts.findLastIndex(Boolean) + 1), 0)
  if (corner.column + widest > width) {
    throw new SheetError(`These cells take ${widest} columns, and from here the table has ${width - corner.column}.`)
  }
  if (corner.row + block.length > limits.table.rows) {
    throw new SheetError(`A table has at most ${limits.table.rows.toLocaleString('en')} rows.`)
  }
  const readerOf = (text: string, offset: number) => (notation: Notation) =>
    plainCell(table, corner.column + offset, text, notation)
  const notation = notationOf(block.flatMap((texts) => texts.map(readerOf)))

  const rows = [...table.rows]
  for (const [index, texts] of block.entries()) {
    const row = filled(rows[corner.row + index] ?? [], width)
    for (const [offset, text] of texts.slice(0, width - corner.column).entries()) {
      const plain = attempt(() => readerOf(text, offset)(notation))
      row[corner.column + offset] = plain instanceof SheetError ? text : plain
    }
    rows[corner.row + index] = row
  }
  return { ...table, rows }
}
