// A node's size and ports follow from the file alone, so layout and drawing agree without measuring anything.
import { BODY_PORT, FAILURE_PORT } from '../nodes/ports'
import { kindOf } from '../nodes/registry'
import { DEFAULT_PORT } from './file'
import { isContainer } from './nesting'
import type { Outline } from './outline'

export interface Point {
  x: number
  y: number
}

export interface Size {
  width: number
  height: number
}

export type Box = Point & Size

export interface PortShape {
  name: string
  /** From the node's left edge. */
  x: number
  /** A container's body port, which lies under the header and not on the bottom edge. */
  inner: boolean
  connected: boolean
  /** An edge leaves by it, but the node has no such port. */
  stray: boolean
}

export interface Shape extends Size {
  ports: PortShape[]
  /** Whether a row of port names runs along the bottom. */
  labelled: boolean
}

export const GRID = 8
export const CARD: Size = { width: 240, height: 56 }
/** From a frame's edges to its content. The header, as high as a card, is part of the top. */
export const FRAME_PADDING = { top: CARD.height + 48, side: 48, bottom: 48 }
const EMPTY_FRAME: Size = {
  width: CARD.width + 2 * FRAME_PADDING.side,
  height: CARD.height + FRAME_PADDING.top + FRAME_PADDING.bottom,
}
const LABEL_ROW_HEIGHT = 24
const LABEL_WIDTH = 72
const FAILURE_INSET = 14

export function snap(length: number): number {
  return Math.round(length / GRID) * GRID + 0
}

/** The shape of each node, in the order of the nodes. A container has that of an empty one. */
export function shapesOf({ nodes, edges }: Outline): Shape[] {
  const used = new Map(nodes.map(({ id }) => [id, new Set<string>()]))
  for (const { from, port, to } of edges) if (used.has(to)) used.get(from)?.add(port)
  return nodes.map((node) => {
    const connected = used.get(node.id) ?? new Set<string>()
    used.delete(node.id)
    if (isContainer(node)) return frameShapeOf(node.ports, connected)
    return shapeOf(kindOf(node.kind) ? node.ports : [...connected], connected)
  })
}

function shapeOf(declared: string[], connected: ReadonlySet<string>): Shape {
  const names = [...new Set([...declared, ...connected])]
  const inRow = names.filter((name) => name !== FAILURE_PORT)
  const labelled = inRow.some((name) => name !== DEFAULT_PORT || !declared.includes(name))
  // A multiple of two cells, so that the middle lies on the grid.
  const width = Math.max(CARD.width, 2 * snap((inRow.length * LABEL_WIDTH) / 2))
  const xOf = (name: string): number =>
    name === FAILURE_PORT ? width - FAILURE_INSET : (width * (inRow.indexOf(name) + 0.5)) / inRow.length
  const ports = names
    .map((name) => ({
      name,
      x: xOf(name),
      inner: false,
      connected: connected.has(name),
      stray: !declared.includes(name),
    }))
    .sort((left, right) => left.x - right.x)
  return { width, height: CARD.height + (labelled ? LABEL_ROW_HEIGHT : 0), ports, labelled }
}

function frameShapeOf(declared: string[], connected: ReadonlySet<string>): Shape {
  const isOuter = (name: string): boolean => name !== BODY_PORT
  const outer = shapeOf(declared.filter(isOuter), new Set([...connected].filter(isOuter)))
  const body = { name: BODY_PORT, x: outer.width / 2, inner: true, connected: connected.has(BODY_PORT), stray: false }
  return resized({ ...outer, ports: [body, ...outer.ports] }, EMPTY_FRAME)
}

/** The shape of a container whose frame has this size. */
export function resized(shape: Shape, { width, height }: Size): Shape {
  if (width === shape.width && height === shape.height) return shape
  const ports = shape.ports.map((port) => ({
    ...port,
    x: port.name === FAILURE_PORT ? width - FAILURE_INSET : (port.x * width) / shape.width,
  }))
  return { ...shape, width, height, ports }
}

export function middleOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 }
}

/** The smallest box around one or more boxes. */
export function boundsOf(boxes: readonly Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))]
  const right = Math.max(...boxes.map((box) => box.x + box.width))
  const bottom = Math.max(...boxes.map((box) => box.y + box.height))
  return { x, y, width: right - x, height: bottom - y }
}

/** Whether the boxes overlap, or are less than `margin` apart. */
export function overlaps(one: Box, other: Box, margin = 0): boolean {
  return (
    one.x < other.x + other.width + margin &&
    other.x < one.x + one.width + margin &&
    one.y < other.y + other.height + margin &&
    other.y < one.y + one.height + margin
  )
}

export function contains(box: Box, { x, y }: Point, margin = 0): boolean {
  return (
    x >= box.x - margin && x <= box.x + box.width + margin && y >= box.y - margin && y <= box.y + box.height + margin
  )
}

/** The shortest way from one box to the other. It is 0 if they touch or overlap. */
export function gapBetween(one: Box, other: Box): number {
  const across = Math.max(0, one.x - other.x - other.width, other.x - one.x - one.width)
  const down = Math.max(0, one.y - other.y - other.height, other.y - one.y - one.height)
  return Math.hypot(across, down)
}
