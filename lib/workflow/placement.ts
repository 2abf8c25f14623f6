// Where nodes are, and where a new one goes.
import type { WorkflowFile, WorkflowNode } from './file'
import { framedBoxes, underBodyPort } from './frames'
import { COLUMN_GAP, ROW_GAP } from './layout'
import { isContainer, type Level, Nesting } from './nesting'
import { outlineOf } from './outline'
import { type Box, contains, GRID, middleOf, overlaps, type Point, type Size, shapesOf, snap } from './shape'

const ORIGIN: Point = { x: 0, y: 0 }

const knownBoxes = new WeakMap<WorkflowFile, Box[]>()

/** One gesture asks many times, so the answer is kept for each file. Do not change it. */
export function boxesOf(file: WorkflowFile): Box[] {
  const known = knownBoxes.get(file)
  if (known) return known
  const positions = file.nodes.map(({ position }) => position ?? ORIGIN)
  const boxes = framedBoxes(new Nesting(file.nodes), shapesOf(outlineOf(file)), positions)
  knownBoxes.set(file, boxes)
  return boxes
}

/** Gives a way to find the innermost container at a point. The `carried` nodes and their content do not count. */
export function containerFinder(file: WorkflowFile, carried: readonly number[] = []): (point: Point) => Level {
  const boxes = boxesOf(file)
  const nesting = new Nesting(file.nodes)
  const ignored = new Set(nesting.withContent(carried))
  const frames = nesting.outsideIn.filter(
    (index) => isContainer(file.nodes[index] as WorkflowNode) && !ignored.has(index),
  )
  return (point) => frames.findLast((index) => contains(boxes[index] as Box, point))
}

/** With its middle at `middle`, or beside whatever is in the way. */
export function placeAround(file: WorkflowFile, node: WorkflowNode, middle: Point): Point {
  const { size, level, neighbours } = surroundingsOf(file, node)
  if (level !== undefined && neighbours.length === 0) return underBodyPort(boxesOf(file)[level] as Box, size)
  return clearOf(neighbours, { x: middle.x - size.width / 2, y: middle.y - size.height / 2, ...size })
}

/** In the row under the node with the id `above`, or in the first row of it if that is the node's container. */
export function placeUnder(file: WorkflowFile, node: WorkflowNode, above: string): Point {
  const { size, neighbours } = surroundingsOf(file, node)
  const source = boxesOf(file)[file.nodes.findIndex(({ id }) => id === above)] as Box
  const wanted =
    above === node.parent
      ? underBodyPort(source, size)
      : { x: source.x + (source.width - size.width) / 2, y: source.y + source.height + ROW_GAP }
  return firstFree(neighbours, { ...wanted, ...size })
}

function surroundingsOf(file: WorkflowFile, node: WorkflowNode): { size: Size; level: Level; neighbours: Box[] } {
  const { width, height } = boxesOf({ ...file, nodes: [node], edges: [] })[0] as Box
  const level = new Nesting([...file.nodes, node]).parentOf(file.nodes.length)
  const boxes = boxesOf(file)
  const neighbours = new Nesting(file.nodes).membersOf(level).map((index) => boxes[index] as Box)
  return { size: { width, height }, level, neighbours }
}

/** Steps off a box that is in the way, to the side on which its middle lies. */
export function clearOf(boxes: Box[], wanted: Box): Point {
  const hit = boxes.find((box) => overlaps(box, wanted, 3 * GRID))
  if (!hit) return firstFree(boxes, wanted)
  const [middle, centre] = [middleOf(wanted), middleOf(hit)]
  const [across, down] = [(middle.x - centre.x) / hit.width, (middle.y - centre.y) / hit.height]
  if (Math.abs(across) > Math.abs(down)) {
    const x = across < 0 ? hit.x - wanted.width - COLUMN_GAP : hit.x + hit.width + COLUMN_GAP
    return firstFree(boxes, { ...wanted, x })
  }
  const isInColumn = Math.abs(middle.x - centre.x) < wanted.width / 2
  const x = isInColumn ? centre.x - wanted.width / 2 : wanted.x
  const y = down < 0 ? hit.y - wanted.height - ROW_GAP : hit.y + hit.height + ROW_GAP
  return firstFree(boxes, { ...wanted, x, y })
}

/** Where it is wanted, or to the right of whatever is in the way. */
export function firstFree(boxes: Box[], wanted: Box): Point {
  const y = snap(wanted.y)
  const inRow = boxes.filter((box) => box.y < y + wanted.height + GRID && y < box.y + box.height + GRID)
  let x = snap(wanted.x)
  for (const box of inRow.sort((left, right) => left.x - right.x)) {
    if (box.x < x + wanted.width + GRID && x < box.x + box.width + GRID) x = snap(box.x + box.width + COLUMN_GAP)
  }
  return { x, y }
}
