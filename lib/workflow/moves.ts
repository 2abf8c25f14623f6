// Changes of position. A container takes its content along, and pushes its neighbours aside as it grows.
import type { WorkflowFile } from './file'
import { nodeKeys } from './keys'
import { COLUMN_GAP, ROW_GAP } from './layout'
import { Nesting } from './nesting'
import { boxesOf } from './placement'
import { type Box, boundsOf, GRID, overlaps, type Point, snap } from './shape'

export function placed(file: WorkflowFile, positions: readonly (Point | undefined)[]): WorkflowFile {
  const nodes = file.nodes.map((node, index) => {
    const position = positions[index]
    const stays = !position || (position.x === node.position?.x && position.y === node.position.y)
    return stays ? node : { ...node, position: { x: position.x, y: position.y } }
  })
  return nodes.some((node, index) => node !== file.nodes[index]) ? { ...file, nodes } : file
}

/** Writes down where each frame is drawn, so that it stays there when its last node goes. */
export function withFramesPinned(file: WorkflowFile): WorkflowFile {
  const nesting = new Nesting(file.nodes)
  return placed(
    file,
    boxesOf(file).map((box, index) => (nesting.membersOf(index).length > 0 ? box : undefined)),
  )
}

/** The boxes after some nodes have gone to new corners with their content. The frames around those stay as they were. */
export function carry(nesting: Nesting, boxes: readonly Box[], corners: ReadonlyMap<number, Point>): Box[] {
  const moved = [...boxes]
  for (const root of nesting.outermost([...corners.keys()])) {
    const [from, to] = [boxes[root] as Box, corners.get(root) as Point]
    for (const index of nesting.withContent([root])) {
      const box = boxes[index] as Box
      moved[index] = { ...box, x: to.x + (box.x - from.x), y: to.y + (box.y - from.y) }
    }
  }
  return moved
}

export function shifted(file: WorkflowFile, indexes: readonly number[], by: Point): WorkflowFile {
  const moving = new Set(new Nesting(file.nodes).withContent(indexes))
  return placed(
    file,
    boxesOf(file).map(({ x, y }, index) => (moving.has(index) ? { x: x + by.x, y: y + by.y } : undefined)),
  )
}

/** What is given by the nodes' keys, by their indexes. */
export function byIndex<Value>({ nodes }: WorkflowFile, byKey: ReadonlyMap<string, Value>): Map<number, Value> {
  return new Map(nodeKeys(nodes).flatMap((key, index) => (byKey.has(key) ? [[index, byKey.get(key) as Value]] : [])))
}

interface Side {
  /** How far a box begins beyond this side of a frame. */
  distance(frame: Box, box: Box): number
  outward: Point
  gap: number
}

const sides: Side[] = [
  { distance: (frame, box) => box.y - frame.y - frame.height, outward: { x: 0, y: 1 }, gap: ROW_GAP },
  { distance: (frame, box) => frame.y - box.y - box.height, outward: { x: 0, y: -1 }, gap: ROW_GAP },
  { distance: (frame, box) => box.x - frame.x - frame.width, outward: { x: 1, y: 0 }, gap: COLUMN_GAP },
  { distance: (frame, box) => frame.x - box.x - box.width, outward: { x: -1, y: 0 }, gap: COLUMN_GAP },
]
const TOO_NEAR = 4 * GRID

/**
 * Follows an edit that moved, added or widened the `changed` nodes, and left every node at its index. Where a frame
 * around them has grown into a neighbour, all that stood on that side of it moves away together, so rows stay rows.
 */
export function makeRoom(before: WorkflowFile, after: WorkflowFile, changed: readonly number[]): WorkflowFile {
  const nesting = new Nesting(after.nodes)
  const around = new Set(changed.flatMap((index) => nesting.outwardFrom(nesting.parentOf(index))))
  const oldBoxes = boxesOf(before)
  let file = after
  let boxes = boxesOf(file)
  for (const frame of nesting.outsideIn.filter((index) => around.has(index)).reverse()) {
    const neighbours = nesting.membersOf(nesting.parentOf(frame)).filter((index) => index !== frame)
    for (const { distance, outward, gap } of sides) {
      const [old, grown] = [oldBoxes[frame] as Box, boxes[frame] as Box]
      const beyond = neighbours.filter((index) => distance(old, boxes[index] as Box) >= 0)
      const reach = boundsOf([old, grown])
      const crowded = beyond
        .map((index) => boxes[index] as Box)
        .filter((box) => overlaps(reach, box, TOO_NEAR) && distance(grown, box) < distance(old, box))
      const nearest = Math.min(...crowded.map((box) => distance(grown, box)))
      if (nearest >= TOO_NEAR) continue
      const push = snap(gap - nearest)
      file = shifted(file, beyond, { x: outward.x * push, y: outward.y * push })
      boxes = boxesOf(file)
    }
  }
  return withFramesPinned(file)
}
