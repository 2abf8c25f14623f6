// A node's size and ports follow from the file alone, so layout and drawing agree without measuring anything.
import { FAILURE_PORT } from '../nodes/ports'
import { kindOf } from '../nodes/registry'
import { DEFAULT_PORT } from './file'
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
const LABEL_ROW_HEIGHT = 24
const LABEL_WIDTH = 72
const FAILURE_INSET = 14

export function snap(length: number): number {
  return Math.round(length / GRID) * GRID + 0
}

/** The shape of each node, in the order of the nodes. */
export function shapesOf({ nodes, edges }: Outline): Shape[] {
  const used = new Map(nodes.map(({ id }) => [id, new Set<string>()]))
  for (const { from, port, to } of edges) if (used.has(to)) used.get(from)?.add(port)
  return nodes.map((node) => {
    const connected = used.get(node.id) ?? new Set<string>()
    used.delete(node.id)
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
    .map((name) => ({ name, x: xOf(name), connected: connected.has(name), stray: !declared.includes(name) }))
    .sort((left, right) => left.x - right.x)
  return { width, height: CARD.height + (labelled ? LABEL_ROW_HEIGHT : 0), ports, labelled }
}

export function contains(box: Box, { x, y }: Point, margin = 0): boolean {
  return (
    x >= box.x - margin && x <= box.x + box.width + margin && y >= box.y - margin && y <= box.y + box.height + margin
  )
}
