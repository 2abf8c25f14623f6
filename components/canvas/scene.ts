// Turns an outline into what React Flow draws. Each view adds its own `look` to the nodes and edges.
import { type Edge, type Node, Position } from '@xyflow/react'
import { useMemo, useState } from 'react'
import { isEqual, type Json } from '@/lib/value'
import type { WorkflowEdge } from '@/lib/workflow/file'
import { edgeKeys, keyOf, nodeKeys } from '@/lib/workflow/keys'
import { sendBacksOf } from '@/lib/workflow/layout'
import type { Outline, OutlineNode } from '@/lib/workflow/outline'
import { type Box, type Point, type Shape, shapesOf } from '@/lib/workflow/shape'
import { type Route, Router } from './route'

export type CardData = Pick<OutlineNode, 'kind' | 'name'> & { shape: Shape }
export type LineData = Route & { end: Point; sendBack: boolean }
export type CardNode<Look> = Node<CardData & { look: Look }, 'card'>
export type LineEdge<Look> = Edge<LineData & { look: Look }, 'line'>

export interface Scene {
  cards: { key: string; node: OutlineNode; shape: Shape }[]
  /** Edges that dangle have no line. */
  lines: { key: string; edge: WorkflowEdge; from: number; to: number; portX: number; sendBack: boolean }[]
}

/** All that stays the same while nodes are moved. */
export function sceneOf(outline: Outline): Scene {
  const shapes = shapesOf(outline)
  const cards = nodeKeys(outline.nodes).map((key, index) => ({
    key,
    node: outline.nodes[index] as OutlineNode,
    shape: shapes[index] as Shape,
  }))
  const indexOf = new Map(cards.map(({ key }, index) => [key, index]))
  const sendBacks = sendBacksOf(outline)
  const lines = edgeKeys(outline.edges).flatMap((key, index) => {
    const edge = outline.edges[index] as WorkflowEdge
    const [from, to] = [indexOf.get(keyOf(edge.from)), indexOf.get(keyOf(edge.to))]
    if (from === undefined || to === undefined) return []
    const portX = shapes[from]?.ports.find(({ name }) => name === edge.port)?.x ?? 0
    return { key, edge, from, to, portX, sendBack: sendBacks.has(edge) }
  })
  return { cards, lines }
}

export function handleOf(port: string): string {
  return `port-${keyOf(port)}`
}

export function toFlowNode<Look>(card: Scene['cards'][number], position: Point, look: Look): CardNode<Look> {
  const { key, node, shape } = card
  const { width, height } = shape
  return {
    id: key,
    type: 'card',
    position,
    width,
    height,
    measured: { width, height },
    handles: [
      { type: 'target', position: Position.Top, x: width / 2, y: 0 },
      ...shape.ports.map(({ name, x }) => ({
        type: 'source' as const,
        id: handleOf(name),
        position: Position.Bottom,
        x,
        y: height,
      })),
    ],
    ariaLabel: node.name,
    data: { kind: node.kind, name: node.name, shape, look },
  }
}

const LANE_SPREAD = 12
const LANES = 4

export function toFlowEdges<Look>(
  { cards, lines }: Scene,
  positions: Point[],
  lookOf: (line: Scene['lines'][number]) => Look,
): LineEdge<Look>[] {
  const boxes = cards.map(({ shape: { width, height } }, index) => ({ ...(positions[index] as Point), width, height }))
  const router = new Router(boxes)
  let sendBacks = 0
  return lines.map((line) => {
    const { key, edge, from, to, portX, sendBack } = line
    const [source, target] = [boxes[from] as Box, boxes[to] as Box]
    const end = { x: target.x + target.width / 2, y: target.y }
    const spread = sendBack ? (sendBacks++ % LANES) * LANE_SPREAD : 0
    const route = router.route({ x: source.x + portX, y: source.y + source.height }, end, spread)
    return {
      id: key,
      type: 'line',
      source: keyOf(edge.from),
      sourceHandle: handleOf(edge.port),
      target: keyOf(edge.to),
      ariaLabel: `${cards[from]?.node.name} (${edge.port}) to ${cards[to]?.node.name}`,
      data: { ...route, end, sendBack, look: lookOf(line) },
    }
  })
}

/** Keeps the object of each item that has not changed, which is how React Flow knows not to draw it again. */
export function useUnchanged<Item extends { id: string }>(items: Item[]): Item[] {
  const [known] = useState(() => new Map<string, Item>())
  return useMemo(() => {
    const kept = items.map((item) => {
      const before = known.get(item.id)
      return before && isEqual(before as unknown as Json, item as unknown as Json) ? before : item
    })
    known.clear()
    for (const item of kept) known.set(item.id, item)
    return kept
  }, [items, known])
}
