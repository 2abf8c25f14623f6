// Turns the diagram so that it flows downwards, and spreads it to the size of our cards. What was in line stays in
// line, and what was above something is to its left.
import type { WorkflowEdge, WorkflowFile } from '../workflow/file'
import { frameAround } from '../workflow/frames'
import { COLUMN_GAP, layOut, ROW_GAP, sendBacksOf } from '../workflow/layout'
import { type Level, Nesting } from '../workflow/nesting'
import { outlineOf } from '../workflow/outline'
import { type Box, CARD, middleOf, type Point, shapesOf, snap } from '../workflow/shape'
import { append } from './flows'
import type { Spot } from './spots'

/** In the diagram's units: how far apart two shapes may be, and still count as being in one row or one column. */
const SAME = { row: 60, column: 30 }
const COLUMN = CARD.width + COLUMN_GAP
/** Paths are about 100 apart in a diagram. */
const SPREAD = COLUMN / 100

interface Block extends Spot {
  id: string
  index: number
  box: Box
}

/** The position of each node. */
export function arrange(file: WorkflowFile, spots: ReadonlyMap<string, Spot>): Point[] {
  const outline = outlineOf(file)
  if (spots.size === 0) return layOut(outline)

  const nesting = new Nesting(file.nodes)
  const boxes = shapesOf(outline).map(({ width, height }): Box => ({ x: 0, y: 0, width, height }))
  const sendBacks = sendBacksOf(outline)
  const forward = file.edges.filter((edge) => !sendBacks.has(edge))
  let ownLayout: Point[] | undefined

  function arrangeLevel(level: Level): void {
    const members = nesting.membersOf(level).map((index) => ({ index, id: file.nodes[index]?.id as string }))
    const isDrawn = members.some(({ id }) => spots.has(id))
    const blocks = members.map(({ id, index }): Block => {
      const box = { ...(boxes[index] as Box) }
      if (isDrawn) return { id, index, box, ...(spots.get(id) ?? { along: -Infinity, across: Number.NaN }) }
      ownLayout ??= layOut(outline)
      const { x, y } = middleOf({ ...box, ...ownLayout[index] })
      return { id, index, box, along: y, across: x / SPREAD }
    })
    const rows = rowsOf(blocks, forward)
    setHeights(rows)
    setSides(rows)
    for (const { index, box } of blocks) {
      const { x, y } = boxes[index] as Box
      for (const moved of nesting.withContent([index]).map((inner) => boxes[inner] as Box)) {
        Object.assign(moved, { x: moved.x + box.x - x, y: moved.y + box.y - y })
      }
    }
  }

  for (const index of nesting.outsideIn.toReversed()) {
    if (nesting.membersOf(index).length === 0) continue
    arrangeLevel(index)
    boxes[index] = frameAround(nesting.membersOf(index).map((member) => boxes[member] as Box))
  }
  arrangeLevel(undefined)
  return boxes.map(({ x, y }) => ({ x, y }))
}

/** In the diagram's order, except that each block is below all that lead to it, since edges run downwards. */
function rowsOf(blocks: Block[], edges: WorkflowEdge[]): Block[][] {
  const byId = new Map(blocks.map((block) => [block.id, block]))
  const sources = new Map<Block, Block[]>()
  for (const { from, to } of edges) {
    const [source, target] = [byId.get(from), byId.get(to)]
    if (source && target && source !== target) append(sources, target, source)
  }

  const rows: Block[][] = []
  const waiting = new Set(blocks.toSorted((one, other) => one.along - other.along || one.across - other.across))
  const isReady = (block: Block): boolean => !sources.get(block)?.some((source) => waiting.has(source))
  while (waiting.size > 0) {
    const ready = [...waiting].filter(isReady)
    // In a cycle with two ways in, none is ready.
    const [first = [...waiting][0] as Block] = ready
    const row: Block[] = []
    for (const block of new Set([first, ...ready])) {
      if (block.along - first.along > SAME.row) break
      if (Number.isNaN(block.across)) block.across = acrossOfNeighbour(sources.get(block) ?? blocks)
      if (row.every(({ across }) => Math.abs(across - block.across) > SAME.column)) row.push(block)
    }
    for (const block of row) waiting.delete(block)
    rows.push(row)
  }
  return rows
}

/** For a node that the diagram does not draw. */
function acrossOfNeighbour(neighbours: Block[]): number {
  return neighbours.find(({ across }) => !Number.isNaN(across))?.across ?? 0
}

function setHeights(rows: Block[][]): void {
  let y = 0
  for (const row of rows) {
    for (const { box } of row) box.y = y
    y += snap(Math.max(...row.map(({ box }) => box.height))) + ROW_GAP
  }
}

function setSides(rows: Block[][]): void {
  const placed = rows.flatMap((row) => row.map((block) => ({ block, row })))
  const columns: (typeof placed)[] = []
  for (const entry of placed.sort((one, other) => one.block.across - other.block.across)) {
    const column = columns.at(-1)
    if (column?.[0] && entry.block.across - column[0].block.across <= SAME.column) column.push(entry)
    else columns.push([entry])
  }

  const freeFrom = new Map<Block[], number>()
  let previous: { across: number; middle: number } | undefined
  for (const column of columns) {
    const across = column[0]?.block.across ?? 0
    const wanted = previous ? previous.middle + Math.min(COLUMN, (across - previous.across) * SPREAD) : 0
    const clear = column.map(({ block, row }) => (freeFrom.get(row) ?? -Infinity) + block.box.width / 2)
    const middle = snap(Math.max(wanted, ...clear))
    for (const { block, row } of column) {
      block.box.x = snap(middle - block.box.width / 2)
      freeFrom.set(row, block.box.x + block.box.width + COLUMN_GAP)
    }
    previous = { across, middle }
  }
}
