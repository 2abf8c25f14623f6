// Where a new node goes.
import type { WorkflowFile, WorkflowNode } from './file'
import { COLUMN_GAP, ROW_GAP } from './layout'
import { outlineOf } from './outline'
import { type Box, GRID, type Point, type Size, shapesOf, snap } from './shape'

export function boxesOf(file: WorkflowFile): Box[] {
  return shapesOf(outlineOf(file)).map(({ width, height }, index) => ({
    ...(file.nodes[index]?.position ?? { x: 0, y: 0 }),
    width,
    height,
  }))
}

/** With its middle at `middle`, or to the right of whatever is in the way. */
export function placeAround(file: WorkflowFile, node: WorkflowNode, middle: Point): Point {
  const { width, height } = sizeOf(file, node)
  return firstFree(boxesOf(file), { x: middle.x - width / 2, y: middle.y - height / 2, width, height })
}

/** In the row under the node with the id `above`. */
export function placeUnder(file: WorkflowFile, node: WorkflowNode, above: string): Point {
  const boxes = boxesOf(file)
  const source = boxes[file.nodes.findIndex(({ id }) => id === above)] as Box
  const { width, height } = sizeOf(file, node)
  return firstFree(boxes, {
    x: source.x + (source.width - width) / 2,
    y: source.y + source.height + ROW_GAP,
    width,
    height,
  })
}

function sizeOf(file: WorkflowFile, node: WorkflowNode): Size {
  return boxesOf({ ...file, nodes: [node], edges: [] })[0] as Box
}

function firstFree(boxes: Box[], wanted: Box): Point {
  const y = snap(wanted.y)
  const inRow = boxes.filter((box) => box.y < y + wanted.height + GRID && y < box.y + box.height + GRID)
  let x = snap(wanted.x)
  for (const box of inRow.sort((left, right) => left.x - right.x)) {
    if (box.x < x + wanted.width + GRID && x < box.x + box.width + GRID) x = snap(box.x + box.width + COLUMN_GAP)
  }
  return { x, y }
}
