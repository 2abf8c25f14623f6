// A container is drawn as a frame around its content. Its own position counts only while it is empty.
import type { Nesting } from './nesting'
import { type Box, boundsOf, FRAME_PADDING, type Point, type Size, snap } from './shape'

export function frameAround(content: readonly Box[]): Box {
  const { x, y, width, height } = boundsOf(content)
  const { top, side, bottom } = FRAME_PADDING
  return { x: x - side, y: y - top, width: width + 2 * side, height: height + top + bottom }
}

/** Where the content starts in a frame with this corner. */
export function insideOf({ x, y }: Point): Point {
  return { x: x + FRAME_PADDING.side, y: y + FRAME_PADDING.top }
}

/** The corner for something in the first row of a frame, under its body port. */
export function underBodyPort(frame: Box, { width }: Size): Point {
  return { x: snap(frame.x + (frame.width - width) / 2), y: insideOf(frame).y }
}

/** The box of each node, in the order of the nodes. */
export function framedBoxes(nesting: Nesting, sizes: readonly Size[], positions: readonly Point[]): Box[] {
  const boxes = sizes.map(({ width, height }, index) => ({ ...(positions[index] as Point), width, height }))
  for (const index of nesting.outsideIn.toReversed()) {
    const content = nesting.membersOf(index).map((member) => boxes[member] as Box)
    if (content.length > 0) boxes[index] = frameAround(content)
  }
  return boxes
}
