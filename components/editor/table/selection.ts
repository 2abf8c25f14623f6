// A block of cells, and how keys move it.
import type { Place } from '@/lib/nodes/table/edits'

export interface Selection {
  /** The cell that typing goes to. */
  active: Place
  /** The block's opposite corner. */
  anchor: Place
}

export interface Block extends Place {
  rows: number
  columns: number
}

const PAGE_ROWS = 15

export function only(place: Place): Selection {
  return { active: place, anchor: place }
}

export function clamped({ row, column }: Place, rows: number, columns: number): Place {
  return { row: Math.max(0, Math.min(row, rows - 1)), column: Math.max(0, Math.min(column, columns - 1)) }
}

export function blockOf({ active, anchor }: Selection): Block {
  return {
    row: Math.min(active.row, anchor.row),
    column: Math.min(active.column, anchor.column),
    rows: Math.abs(active.row - anchor.row) + 1,
    columns: Math.abs(active.column - anchor.column) + 1,
  }
}

export function isIn(block: Block, { row, column }: Place): boolean {
  const [down, across] = [row - block.row, column - block.column]
  return down >= 0 && down < block.rows && across >= 0 && across < block.columns
}

/** Where a key leads, which may be past the table's edge. Undefined for a key that does not move. */
export function placeAfter({ row, column }: Place, key: string, isFar: boolean): Place | undefined {
  const step = isFar ? Infinity : 1
  const moves: Record<string, [down: number, across: number]> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-PAGE_ROWS, 0],
    PageDown: [PAGE_ROWS, 0],
    Home: [isFar ? -Infinity : 0, -Infinity],
    End: [isFar ? Infinity : 0, Infinity],
  }
  const move = moves[key]
  return move && { row: row + move[0], column: column + move[1] }
}
