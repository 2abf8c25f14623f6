// What can be done in the grid, whether by a key, a button or the clipboard.
import { useState } from 'react'
import { toast } from 'sonner'
import { limits } from '@/lib/limits'
import { headingsOf } from '@/lib/nodes/table/config'
import { addRow, moveRows, type Place, removeRows, widthOf, writeCells } from '@/lib/nodes/table/edits'
import { readCopiedBlock } from '@/lib/sheet/csv'
import { headingKey } from '@/lib/sheet/headings'
import { attempt, SheetError } from '@/lib/sheet/sheet'
import { writeCopiedBlock } from '@/lib/sheet/write-csv'
import { type Block, blockOf, clamped, only, type Selection } from './selection'
import type { TableEditing } from './use-table'

export interface Grid extends TableEditing {
  active: Place
  block: Block
  select(selection: Selection): void
  goTo(place: Place, extend?: boolean): void
  write(place: Place, text: string): void
  fill(text: string): void
  copy(): string
  paste(text: string): void
  addRow(): void
  removeRows(): void
  moveRows(by: 1 | -1): void
}

export function useGrid({ table, change }: TableEditing, start: Place): Grid {
  const [held, select] = useState(only(start))
  // An undo may take away the rows that were selected.
  const inside = (place: Place): Place => clamped(place, table.rows.length, widthOf(table))
  const [active, anchor] = [inside(held.active), inside(held.anchor)]
  const block = blockOf({ active, anchor })
  const fill = (text: string): void =>
    change(writeCells(table, block, Array(block.rows).fill(Array(block.columns).fill(text))))

  function paste(text: string): void {
    const copied = readCopiedBlock(text)
    const headings = headingsOf(table).slice(block.column).map(headingKey)
    const hasHeadings = copied.length > 1 && copied[0]?.every((cell, column) => headingKey(cell) === headings[column])
    const cells = copied.slice(hasHeadings ? 1 : 0)
    const [first] = cells
    if (!first) return
    if (cells.length === 1 && first.length === 1) return void fill(first[0] ?? '')
    change(writeCells(table, block, cells))
    select({ active: block, anchor: { row: block.row + cells.length - 1, column: block.column + first.length - 1 } })
  }

  return {
    table,
    change,
    active,
    block,
    select,
    fill,
    goTo: (place, extend) => select({ active: inside(place), anchor: extend ? anchor : inside(place) }),
    write: (place, text) => {
      if (text !== table.rows[place.row]?.[place.column]) change(writeCells(table, place, [[text]]))
    },
    copy: () => {
      const rows = table.rows.slice(block.row, block.row + block.rows)
      return writeCopiedBlock(rows.map((row) => row.slice(block.column, block.column + block.columns)))
    },
    paste: (text) => {
      const refusal = attempt(() => paste(text))
      if (refusal instanceof SheetError) toast.error('Nothing was pasted', { description: refusal.message })
    },
    addRow: () => {
      if (table.rows.length >= limits.table.rows) return
      const row = Math.min(block.row + block.rows, table.rows.length)
      change(addRow(table, row))
      select(only({ row, column: 0 }))
    },
    removeRows: () => {
      const rest = removeRows(table, block.row, block.rows)
      change(rest.rows.length > 0 ? rest : addRow(rest, 0))
      select(only({ row: block.row, column: active.column }))
    },
    moveRows: (by) => {
      if (block.row + by < 0 || block.row + block.rows + by > table.rows.length) return
      change(moveRows(table, block.row, block.rows, block.row + by))
      select({ active: { ...active, row: active.row + by }, anchor: { ...anchor, row: anchor.row + by } })
    },
  }
}
