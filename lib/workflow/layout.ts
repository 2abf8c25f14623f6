import { Graph as DagreGraph, layout, type OrderConstraint } from '@dagrejs/dagre'
import { limits } from '../limits'
import type { WorkflowEdge } from './file'
import { frameAround, insideOf } from './frames'
import { Graph } from './graph'
import { type Level, Nesting } from './nesting'
import type { Outline } from './outline'
import { type Box, boundsOf, CARD, type Point, resized, type Shape, shapesOf, snap } from './shape'

export const COLUMN_GAP = 48
export const ROW_GAP = 64

/** The edges that go back to a node on the only way to their source. */
export function sendBacksOf({ nodes, edges }: Outline): Set<WorkflowEdge> {
  const graph = new Graph({ nodes: nodes.map(({ id, kind }) => ({ id, kind, config: {} })), edges })
  return new Set(edges.filter((edge) => graph.isSendBack(edge)))
}

/**
 * Where each node is drawn. Those without a position are laid out, beside any in their container that have one.
 * It works from the inside out, so that each container is one block of known size among its neighbours.
 */
export function positionsOf(outline: Outline): Point[] {
  const { nodes } = outline
  const nesting = new Nesting(nodes)
  const shapes = shapesOf(outline)
  const links = linksOf(outline)
  const boxes = shapes.map(
    ({ width, height }, index): Box => ({ x: 0, y: 0, ...nodes[index]?.position, width, height }),
  )
  const boxOf = (index: number): Box => boxes[index] as Box
  const fixed = new Set([...nodes.keys()].filter((index) => nodes[index]?.position))

  function layOutLoose(level: Level): void {
    const members = nesting.membersOf(level)
    const loose = members.filter((index) => !fixed.has(index))
    if (loose.length === 0) return
    const sized = new Map(loose.map((index) => [index, resized(shapes[index] as Shape, boxOf(index))]))
    const corners = cornersOf(blocksOf(sized, links))
    const origin = originIn(level, members.filter((index) => fixed.has(index)).map(boxOf))
    for (const [order, root] of loose.entries()) {
      const [from, to] = [boxOf(root), corners[order] as Point]
      for (const index of nesting.withContent([root])) {
        const box = boxOf(index)
        boxes[index] = { ...box, x: box.x - from.x + to.x + origin.x, y: box.y - from.y + to.y + origin.y }
      }
    }
  }

  function originIn(level: Level, taken: Box[]): Point {
    if (taken.length === 0) return level === undefined ? { x: 0, y: 0 } : insideOf(boxOf(level))
    const { x, y, width } = boundsOf(taken)
    return { x: snap(x + width + 2 * COLUMN_GAP), y: snap(y) }
  }

  for (const index of nesting.outsideIn.toReversed()) {
    const members = nesting.membersOf(index)
    if (members.length === 0) continue
    layOutLoose(index)
    boxes[index] = frameAround(members.map(boxOf))
    if (members.some((member) => fixed.has(member))) fixed.add(index)
  }
  layOutLoose(undefined)
  return boxes.map(({ x, y }) => ({ x, y }))
}

/** A top-to-bottom arrangement, in the order of the nodes. The same outline always gives the same one. */
export function layOut({ nodes, edges }: Outline): Point[] {
  return positionsOf({ nodes: nodes.map((node) => ({ ...node, position: undefined })), edges })
}

/** By the index of each node, its forward edges. */
type Links = { port: string; target: number }[][]

function linksOf(outline: Outline): Links {
  const links: Links = outline.nodes.map(() => [])
  const indexOf = new Map(outline.nodes.map(({ id }, index) => [id, index] as const).reverse())
  const sendBacks = sendBacksOf(outline)
  for (const edge of outline.edges) {
    const [source, target] = [indexOf.get(edge.from), indexOf.get(edge.to)]
    if (source === undefined || target === undefined || source === target || sendBacks.has(edge)) continue
    links[source]?.push({ port: edge.port, target })
  }
  return links
}

/** A node as the layout sees it. */
interface Block {
  index: number
  shape: Shape
  /** Its connected ports from left to right, with what they lead to over forward edges. */
  exits: { x: number; targets: Block[] }[]
  row: number
}

/** The corner of each block, measured from the top left of them all. */
function cornersOf(blocks: Block[]): Point[] {
  assignRows(blocks)
  // Dagre's time grows much faster than the graph, and it treats every row that an edge spans as a node.
  const spans = blocks.flatMap((block) => targetsOf(block).map((target) => Math.abs(target.row - block.row)))
  const size = spans.reduce((sum, span) => sum + span, blocks.length)
  const corners = size <= limits.fineLayoutSize ? withDagre(blocks) : rowByRow(blocks)
  const [left, top] = [Math.min(...corners.map(({ x }) => x)), Math.min(...corners.map(({ y }) => y))]
  return corners.map(({ x, y }) => ({ x: snap(x - left), y: snap(y - top) }))
}

/** For the nodes whose shapes are given, by index. Edges to any others are left out. */
function blocksOf(shapes: ReadonlyMap<number, Shape>, links: Links): Block[] {
  const blocks = new Map<number, Block>()
  for (const [node, shape] of shapes) blocks.set(node, { index: blocks.size, shape, exits: [], row: 0 })
  for (const [node, source] of blocks) {
    for (const link of links[node] ?? []) {
      const target = blocks.get(link.target)
      if (!target) continue
      const x = source.shape.ports.find(({ name }) => name === link.port)?.x ?? 0
      const exit = source.exits.find((known) => known.x === x)
      if (exit) exit.targets.push(target)
      else source.exits.push({ x, targets: [target] })
    }
    source.exits.sort((left, right) => left.x - right.x)
  }
  return [...blocks.values()]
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
