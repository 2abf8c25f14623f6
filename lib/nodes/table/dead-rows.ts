// The rows that no request can ever match.
import { limits } from '../../limits'
import type { Condition } from './cells'
import type { Table } from './config'
import { rulesOf } from './rules'
import { type Span, spansOf } from './spans'

export interface DeadRow {
  row: number
  /** The column whose cell no value meets, if that is the cause. */
  column?: number
  /** Otherwise the earlier rows that, together, take all that it would match. */
  coveredBy: number[]
}

export interface DeadRows {
  dead: DeadRow[]
  /** The row at which the search ran out of work. Those from it on may be dead as well. */
  uncheckedFrom?: number
}

/** What a row matches: some spans in each column. */
interface Box {
  row: number
  sides: Span[][]
}

const ROWS_NAMED = 5
const known = new WeakMap<Table, DeadRows>()

export function deadRowsOf(table: Table): DeadRows {
  const found = known.get(table) ?? search(table)
  known.set(table, found)
  return found
}

/** Continues "Row 3 can never match: ". */
export function causeOfDeath({ column, coveredBy }: DeadRow, { inputs }: Table): string {
  if (column !== undefined) return `no value meets its cell for "${inputs[column]?.label}".`
  const numbers = coveredBy.slice(0, ROWS_NAMED).map((row) => String(row + 1))
  if (coveredBy.length === 1) return `row ${numbers[0]} comes first, and matches all that it does.`
  if (coveredBy.length > ROWS_NAMED) numbers.push(`${coveredBy.length - ROWS_NAMED} more`)
  return `rows ${new Intl.ListFormat('en-GB').format(numbers)} come first, and together match all that it does.`
}

function search(table: Table): DeadRows {
  const { rules } = rulesOf(table)
  const columns = table.inputs.map(({ type }, column) =>
    spansOf(
      rules.map(({ conditions }) => conditions[column] as Condition),
      type,
    ),
  )
  const living = new Boxes(rules.length, columns.length)
  const budget = { work: limits.table.coverageWork as number }
  const found: DeadRows = { dead: [] }
  for (const [index, { row }] of rules.entries()) {
    const box = { row, sides: columns.map((spans) => spans[index] as Span[]) }
    const column = box.sides.findIndex((spans) => spans.length === 0)
    if (column >= 0) found.dead.push({ row, column, coveredBy: [] })
    if (column >= 0 || table.mode === 'all' || found.uncheckedFrom !== undefined) continue

    const used = new Set<number>()
    if (living.holdCorners(box) && isCovered(box, living.near(box), 0, used, budget)) {
      found.dead.push({ row, coveredBy: [...used].sort((left, right) => left - right) })
    } else if (budget.work < 0) found.uncheckedFrom = row
    else living.add(box)
  }
  return found
}

/** Goes along one column, stretch by stretch, and asks the same of the next with the rows that hold there. */
function isCovered(box: Box, earlier: Box[], column: number, used: Set<number>, budget: { work: number }): boolean {
  const whole = earlier.find(({ sides }) =>
    box.sides.every((spans, index) => index < column || contains(sides[index] as Span[], spans)),
  )
  if (whole) used.add(whole.row)
  if (whole || earlier.length === 0) return whole !== undefined

  for (const [from, to] of box.sides[column] as Span[]) {
    for (let at = from; at < to; ) {
      budget.work -= earlier.length
      if (budget.work < 0) return false
      const holding: Box[] = []
      // Rows that begin further on can only add cover, so the next place to ask is where one of these ends.
      let next = to
      for (const other of earlier) {
        const span = other.sides[column]?.find(([start, end]) => start <= at && at < end)
        if (!span) continue
        holding.push(other)
        next = Math.min(next, span[1])
      }
      if (!isCovered(box, holding, column + 1, used, budget)) return false
      at = next
    }
  }
  return true
}

function contains(outer: Span[], inner: Span[]): boolean {
  return inner.every(([from, to]) => outer.some(([start, end]) => start <= from && to <= end))
}

/** Every row is held against every earlier one, so their outlines are kept in flat arrays. */
class Boxes {
  readonly #boxes: Box[] = []
  readonly #starts: Int32Array
  readonly #ends: Int32Array

  constructor(
    capacity: number,
    readonly width: number,
  ) {
    this.#starts = new Int32Array(capacity * width)
    this.#ends = new Int32Array(capacity * width)
  }

  add(box: Box): void {
    const { starts, ends } = outlineOf(box)
    this.#starts.set(starts, this.#boxes.length * this.width)
    this.#ends.set(ends, this.#boxes.length * this.width)
    this.#boxes.push(box)
  }

  /** Most rows show at their lowest or highest values that they can match, which spares the full search. */
  holdCorners(box: Box): boolean {
    const { starts, ends } = outlineOf(box)
    return [starts, ends.map((end) => end - 1)].every((corner) => {
      const past = corner.map((at) => at + 1)
      for (let index = this.#next(0, corner, past); index >= 0; index = this.#next(index + 1, corner, past)) {
        const { sides } = this.#boxes[index] as Box
        if (corner.every((at, column) => contains(sides[column] as Span[], [[at, at + 1]]))) return true
      }
      return false
    })
  }

  /** Those whose outline meets this one's. */
  near(box: Box): Box[] {
    const { starts, ends } = outlineOf(box)
    const found: Box[] = []
    for (let index = this.#next(0, starts, ends); index >= 0; index = this.#next(index + 1, starts, ends)) {
      found.push(this.#boxes[index] as Box)
    }
    return found
  }

  /** The first box from `from` on whose outline meets the given one, or -1. */
  #next(from: number, starts: number[], ends: number[]): number {
    const [width, count, ownStarts, ownEnds] = [this.width, this.#boxes.length, this.#starts, this.#ends]
    for (let index = from; index < count; index++) {
      let column = 0
      for (let at = index * width; column < width; column++, at++) {
        if ((ownEnds[at] as number) <= (starts[column] as number)) break
        if ((ownStarts[at] as number) >= (ends[column] as number)) break
      }
      if (column === width) return index
    }
    return -1
  }
}

function outlineOf({ sides }: Box): { starts: number[]; ends: number[] } {
  return { starts: sides.map((spans) => spans[0]?.[0] ?? 0), ends: sides.map((spans) => spans.at(-1)?.[1] ?? 0) }
}
