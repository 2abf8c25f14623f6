// Which steps can, or must, have ended by the time an expression is evaluated.
import { whileKind } from '../nodes/kinds/while'
import { BODY_PORT, isUnhappyPort } from '../nodes/ports'
import type { WorkflowEdge } from '../workflow/file'
import type { Graph } from '../workflow/graph'
import type { Draft } from './draft'

/** Where an expression stands. */
export interface Reader {
  node: string
  seesIteration?: boolean
}

/** Two nodes, each stood in for by itself or by the container around it that is in their common scope. */
interface SideBySide {
  left: string
  right: string
  /** The containers that were left on the way up from the left node, innermost first. */
  leftThrough: string[]
}

/** Undefined where one node is, or is inside, the other. */
function inCommonScope(graph: Graph, leftId: string, rightId: string): SideBySide | undefined {
  const [lefts, rights] = [
    [leftId, ...graph.containersOf(leftId)],
    [rightId, ...graph.containersOf(rightId)],
  ]
  while (lefts.length > 0 && lefts.at(-1) === rights.at(-1)) {
    lefts.pop()
    rights.pop()
  }
  const [left, right] = [lefts.at(-1), rights.at(-1)]
  return left === undefined || right === undefined ? undefined : { left, right, leftThrough: lefts.slice(1) }
}

/** Whether one of the two always ends before the other starts. */
export function areInSequence(graph: Graph, one: string, other: string): boolean {
  const pair = inCommonScope(graph, one, other)
  return !pair || graph.upstream(pair.right).has(pair.left) || graph.upstream(pair.left).has(pair.right)
}

/** The containers from `source` up to the loop whose iteration the reader sees, if it is in there. */
function containersInIteration(graph: Graph, source: string, { node, seesIteration }: Reader): string[] | undefined {
  const containers = graph.containersOf(source)
  return seesIteration && containers.includes(node) ? containers.slice(0, containers.indexOf(node)) : undefined
}

/** The loop that keeps an output of `source` to itself. A sync block hands its outputs on. */
export function loopThatHides(graph: Graph, source: string, reader: Reader): string | undefined {
  const around = graph.containersOf(reader.node)
  const passed =
    containersInIteration(graph, source, reader) ?? graph.containersOf(source).filter((id) => !around.includes(id))
  return passed.find((id) => graph.containerKind(id) === 'loop')
}

/** Whether the reader can ever see an output of `source`: it leads there, or it sends back to there. */
export function canHaveRun(graph: Graph, source: string, reader: Reader): boolean {
  if (loopThatHides(graph, source, reader)) return false
  if (containersInIteration(graph, source, reader)) return true

  const sendsBackToReader = (edge: WorkflowEdge): boolean =>
    graph.isSendBack(edge) && graph.downstream(edge.to).has(reader.node)
  const pair = inCommonScope(graph, source, reader.node)
  return (
    (pair !== undefined && graph.upstream(pair.right).has(pair.left)) || graph.outgoing(source).some(sendsBackToReader)
  )
}

/** Whether `source` has run whenever the reader does. */
export function mustHaveRun(draft: Draft, source: string, reader: Reader): boolean {
  const { graph } = draft
  const inIteration = containersInIteration(graph, source, reader)
  if (inIteration) {
    const isAlsoReadFirst = draft.configOf(reader.node, whileKind)?.check === 'before'
    return !isAlsoReadFirst && [source, ...inIteration].every((id) => alwaysRunsInItsContainer(graph, id))
  }
  const pair = inCommonScope(graph, source, reader.node)
  if (!pair || !isAlwaysBefore(draft, pair.left, pair.right)) return false
  return [source, ...pair.leftThrough].slice(0, -1).every((id) => alwaysRunsInItsContainer(graph, id))
}

function alwaysRunsInItsContainer(graph: Graph, id: string): boolean {
  const before = graph.upstream(id)
  const bringsItAbout = new Set([id])
  for (const node of graph.dominators.order.filter((other) => before.has(other)).reverse()) {
    const ways = graph.exits(node).filter((port) => !graph.outgoing(node, port).some((edge) => graph.isSendBack(edge)))
    if (ways.every((port) => graph.outgoing(node, port).some(({ to }) => bringsItAbout.has(to))))
      bringsItAbout.add(node)
  }
  const container = graph.nodes.get(id)?.parent ?? ''
  return graph.outgoing(container, BODY_PORT).some(({ to }) => bringsItAbout.has(to))
}

/** In one scope: `source` is on the only way to `reader`, or on a path that is always joined before it. */
function isAlwaysBefore(draft: Draft, source: string, reader: string): boolean {
  const { graph } = draft
  if (!graph.upstream(reader).has(source)) return false
  if (graph.dominators.dominates(source, reader)) return true
  if (isRaced(draft, source, reader)) return false

  const causes = new Set([source])
  for (const id of causes) {
    if (graph.dominators.dominates(id, reader)) return true
    for (const edge of graph.incoming(id)) if (isAlwaysTaken(draft, edge, reader)) causes.add(edge.from)
  }
  return false
}

function isAlwaysTaken({ graph, sound }: Draft, edge: WorkflowEdge, reader: string): boolean {
  if (graph.isSendBack(edge)) return false
  const leadsToReader = ({ to }: WorkflowEdge): boolean => to === reader || graph.upstream(reader).has(to)
  const hasOtherWay = graph
    .outgoing(edge.from)
    .some((other) => other.port !== edge.port && !graph.isSendBack(other) && leadsToReader(other))
  if (hasOtherWay) return false
  if (graph.dominators.dominates(edge.from, reader)) return true
  // Off the main way, a rule that does not match skips the path, while a refusal vetoes the reader as well.
  return graph.nodes.get(edge.from)?.kind !== 'decision' && sound.has(edge.from) && !isUnhappyPort(edge.port)
}

/** Whether a join between the two goes on without waiting. */
function isRaced({ graph, sound }: Draft, source: string, reader: string): boolean {
  return [...graph.downstream(source)].some((id) => {
    const node = sound.get(id)
    const isBetween = id !== source && (id === reader || graph.upstream(reader).has(id))
    return isBetween && (node?.kind.joining?.(node.config) ?? 'all') !== 'all'
  })
}
