// Turns an outline into what React Flow draws. Each view adds its own `look` to the nodes and edges.
import { type Edge, type Node, Position } from '@xyflow/react'
import { useMemo, useState } from 'react'
import { isEqual, type Json } from '@/lib/value'
import type { WorkflowEdge } from '@/lib/workflow/file'
import { edgeKeys, keyOf, nodeKeys } from '@/lib/workflow/keys'
import { sendBacksOf } from '@/lib/workflow/layout'
import { isContainer, type Level, Nesting } from '@/lib/workflow/nesting'
import type { Outline, OutlineNode } from '@/lib/workflow/outline'
import { type Box, CARD, type Point, type PortShape, resized, type Shape, shapesOf } from '@/lib/workflow/shape'
import { type Route, Router } from './route'

export type CardData = Pick<OutlineNode, 'kind' | 'name'> & { shape: Shape }
export type LineData = Route & { end: Point; sendBack: boolean }
export type CardNode<Look> = Node<CardData & { look: Look }, 'card' | 'frame'>
export type LineEdge<Look> = Edge<LineData & { look: Look }, 'line'>

export interface Scene {
  nesting: Nesting
  cards: { key: string; node: OutlineNode; shape: Shape; depth: number }[]
  /** Edges that dangle have no line. */
  lines: { key: string; edge: WorkflowEdge; from: number; to: number; port: PortShape; sendBack: boolean }[]
}

/** All that stays the same while nodes are moved. */
export function sceneOf(outline: Outline): Scene {
  const shapes = shapesOf(outline)
  const nesting = new Nesting(outline.nodes)
  const cards = nodeKeys(outline.nodes).map((key, index) => ({
    key,
    node: outline.nodes[index] as OutlineNode,
    shape: shapes[index] as Shape,
    depth: nesting.depthOf(index),
  }))
  const indexOf = new Map(cards.map(({ key }, index) => [key, index]))
  const sendBacks = sendBacksOf(outline)
  const lines = edgeKeys(outline.edges).flatMap((key, index) => {
    const edge = outline.edges[index] as WorkflowEdge
    const [from, to] = [indexOf.get(keyOf(edge.from)), indexOf.get(keyOf(edge.to))]
    if (from === undefined || to === undefined) return []
    const port = shapes[from]?.ports.find(({ name }) => name === edge.port) as PortShape
    return { key, edge, from, to, port, sendBack: sendBacks.has(edge) }
  })
  return { nesting, cards, lines }
}

export function handleOf(port: string): string {
  return `port-${keyOf(port)}`
}

// From the ground up: the edges of a level, its frames, the same for each level inside those, and then all cards.
const edgeLayer = (depth: number): number => 2 * depth
export const frameLayer = (depth: number): number => 2 * depth + 1
const CARD_LAYER = 100
/** Added to the layer of what is being dragged. */
export const LIFT = 200

export function toFlowNode<Look>(card: Scene['cards'][number], box: Box, look: Look): CardNode<Look> {
  const { key, node, depth } = card
  const shape = resized(card.shape, box)
  const { width, height } = shape
  const isFrame = isContainer(node)
  return {
    id: key,
    type: isFrame ? 'frame' : 'card',
    position: { x: box.x, y: box.y },
    zIndex: isFrame ? frameLayer(depth) : CARD_LAYER,
    width,
    height,
    measured: { width, height },
    handles: [
      { type: 'target', position: Position.Top, x: width / 2, y: 0 },
      ...shape.ports.map(({ name, x, inner }) => ({
        type: 'source' as const,
        id: handleOf(name),
        position: Position.Bottom,
        x,
        y: inner ? CARD.height : height,
      })),
    ],
    ariaLabel: node.name,
    data: { kind: node.kind, name: node.name, shape, look },
  }
}

const LANE_SPREAD = 12
const LANES = 4
/** A body edge lies over its frame. It starts at the rim of the port, which can then still be grabbed. */
const PORT_RADIUS = 4

/** `known` gives those of the edges, by their place among the lines, that need no new route. */
export function toFlowEdges<Look>(
  { nesting, cards, lines }: Scene,
  boxes: Box[],
  lookOf: (line: Scene['lines'][number]) => Look,
  known?: (line: Scene['lines'][number], index: number) => LineEdge<Look> | undefined,
): LineEdge<Look>[] {
  const routers = new Map<Level, Router>()
  function routerIn(level: Level): Router {
    const router =
      routers.get(level) ??
      new Router(
        nesting.membersOf(level).map((index) => boxes[index] as Box),
        level !== undefined,
      )
    routers.set(level, router)
    return router
  }

  let sendBacks = 0
  return lines.map((line, index) => {
    const { key, edge, from, to, port, sendBack } = line
    const spread = sendBack ? (sendBacks++ % LANES) * LANE_SPREAD : 0
    const kept = known?.(line, index)
    if (kept) return kept
    const [source, target] = [boxes[from] as Box, boxes[to] as Box]
    const end = { x: target.x + target.width / 2, y: target.y }
    const { ports } = resized(cards[from]?.shape as Shape, source)
    const start = {
      x: source.x + (ports.find(({ name }) => name === port.name) as PortShape).x,
      y: source.y + (port.inner ? CARD.height + PORT_RADIUS : source.height),
    }
    const route = routerIn(nesting.parentOf(to)).route(start, end, spread)
    return {
      id: key,
      type: 'line',
      zIndex: edgeLayer(nesting.depthOf(to)),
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
