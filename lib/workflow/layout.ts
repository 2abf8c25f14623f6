import { Graph as DagreGraph, layout, type OrderConstraint } from '@dagrejs/dagre'
import { limits } from '../limits'
import type { WorkflowEdge } from './file'
import { Graph } from './graph'
import type { Outline } from './outline'
import { CARD, type Point, type Shape, shapesOf, snap } from './shape'

export const COLUMN_GAP = 48
export const ROW_GAP = 64

/** The edges that go back to a node on the only way to their source. */
export function sendBacksOf({ nodes, edges }: Outline): Set<WorkflowEdge> {
  const graph = new Graph({ nodes: nodes.map(({ id, kind }) => ({ id, kind, config: {} })), edges })
  return new Set(edges.filter((edge) => graph.isSendBack(edge)))
}

/** Where each node is drawn. Those without a position are laid out, beside any that have one. */
export function positionsOf(outline: Outline): Point[] {
  const { nodes, edges } = outline
  const loose = nodes.filter(({ position }) => !position)
  const laidOut = layOut({ nodes: loose, edges })
  const shapes = shapesOf(outline)
  const rightEdges = nodes.flatMap(({ position }, index) =>
    position ? position.x + (shapes[index] as Shape).width : [],
  )
  const shift = rightEdges.length > 0 ? snap(Math.max(...rightEdges) + 2 * COLUMN_GAP) : 0

  let next = 0
  return nodes.map(({ position }) => {
    if (position) return position
    const { x, y } = laidOut[next++] as Point
    return { x: x + shift, y }
  })
}

/** A node as the layout sees it. */
interface Block {
  index: number
  shape: Shape
  /** Its connected ports from left to right, with what they lead to over forward edges. */
  exits: { x: number; targets: Block[] }[]
  row: number
}

/** A top-to-bottom arrangement, in the order of the nodes. The same outline always gives the same one. */
export function layOut(outline: Outline): Point[] {
  if (outline.nodes.length === 0) return []
  const blocks = blocksOf(outline)
  assignRows(blocks)
  // Dagre's time grows much faster than the graph, and it treats every row that an edge spans as a node.
  const spans = blocks.flatMap((block) => targetsOf(block).map((target) => Math.abs(target.row - block.row)))
  const size = spans.reduce((sum, span) => sum + span, blocks.length)
  const corners = size <= limits.fineLayoutSize ? withDagre(blocks) : rowByRow(blocks)
  return corners.map(({ x, y }) => ({ x: snap(x), y: snap(y) }))
}

function blocksOf(outline: Outline): Block[] {
  const blocks = shapesOf(outline).map((shape, index): Block => ({ index, shape, exits: [], row: 0 }))
  const byId = new Map(outline.nodes.map(({ id }, index) => [id, blocks[index]] as const).reverse())
  const sendBacks = sendBacksOf(outline)
  for (const edge of outline.edges) {
    const [source, target] = [byId.get(edge.from), byId.get(edge.to)]
    if (!source || !target || source === target || sendBacks.has(edge)) continue
    const x = source.shape.ports.find(({ name }) => name === edge.port)?.x ?? 0
    const exit = source.exits.find((known) => known.x === x)
    if (exit) exit.targets.push(target)
    else source.exits.push({ x, targets: [target] })
  }
  for (const { exits } of blocks) exits.sort((left, right) => left.x - right.x)
  return blocks
}

function targetsOf(block: Block): Block[] {
  return block.exits.flatMap(({ targets }) => targets)
}

/** Puts each block below all that lead to it. A cycle is entered at its first block. */
function assignRows(blocks: Block[]): void {
  const waitingFor = new Map(blocks.map((block) => [block, 0]))
  for (const target of blocks.flatMap(targetsOf)) waitingFor.set(target, (waitingFor.get(target) ?? 0) + 1)

  for (const entry of [...blocks.filter((block) => waitingFor.get(block) === 0), ...blocks]) {
    const ready = waitingFor.delete(entry) ? [entry] : []
    for (const block of ready) {
      for (const target of targetsOf(block)) {
        const waiting = waitingFor.get(target)
        if (waiting === undefined) continue
        target.row = Math.max(target.row, block.row + 1)
        waitingFor.set(target, waiting - 1)
        if (waiting === 1 && waitingFor.delete(target)) ready.push(target)
      }
    }
  }
}

/**
 * Dagre knows nothing of ports. So those of a fork become flat nodes under it, which are held in their order.
 * A row is therefore two of dagre's ranks.
 */
function withDagre(blocks: Block[]): Point[] {
  const graph = new DagreGraph()
  graph.setGraph({ rankdir: 'TB', nodesep: COLUMN_GAP, edgesep: COLUMN_GAP / 2, ranksep: ROW_GAP / 2 })
  for (const { index, shape } of blocks) graph.setNode(`${index}`, { width: shape.width, height: shape.height })

  const reached = new Set<Block>()
  const joins = new Set<Block>()
  for (const target of blocks.flatMap(targetsOf)) (reached.has(target) ? joins : reached).add(target)

  const constraints: OrderConstraint[] = []
  for (const block of blocks) {
    const { index, exits } = block
    // A join goes a row below a dead end beside it, so that other edges can reach it around the dead end.
    const hasDeadEnd = targetsOf(block).some((target) => target.exits.length === 0 && !joins.has(target))
    const isFork = exits.length > 1
    for (const [order, { targets }] of exits.entries()) {
      const source = isFork ? `${index}:${order}` : `${index}`
      if (isFork) {
        graph.setNode(source, { width: CARD.width, height: 0 })
        graph.setEdge(`${index}`, source, { weight: targets.length + 1 })
      }
      if (order > 0) constraints.push({ left: `${index}:${order - 1}`, right: source })
      for (const target of targets) {
        const ranksDown = hasDeadEnd && joins.has(target) ? 4 : 2
        graph.setEdge(source, `${target.index}`, { minlen: isFork ? ranksDown - 1 : ranksDown })
      }
    }
  }

  layout(graph, { constraints, useDynamic: false })
  return blocks.map(({ index, shape }) => {
    const { x, y } = graph.node(`${index}`)
    return { x: x - shape.width / 2, y: y - shape.height / 2 }
  })
}

/** Each block goes under the first port that leads to it, or as near to its right as there is room. */
function rowByRow(blocks: Block[]): Point[] {
  const rows: Block[][] = []
  for (const block of blocks) if (!rows[block.row]?.push(block)) rows[block.row] = [block]

  const corners: Point[] = []
  const wishes = new Map<Block, { x: number; portX: number }>()
  const wishOf = (block: Block): { x: number; portX: number } => wishes.get(block) ?? { x: 0, portX: 0 }
  let y = 0
  for (const row of rows) {
    let free = -Infinity
    for (const block of row.sort((left, right) => wishOf(left).portX - wishOf(right).portX)) {
      const x = Math.max(free, wishOf(block).x - block.shape.width / 2)
      corners[block.index] = { x, y }
      free = x + block.shape.width + COLUMN_GAP
      for (const exit of block.exits) {
        const wish = { x: x + block.shape.width / 2, portX: x + exit.x }
        for (const target of exit.targets) if (!wishes.has(target)) wishes.set(target, wish)
      }
    }
    y += Math.max(...row.map(({ shape }) => shape.height)) + ROW_GAP
  }
  return corners
}
