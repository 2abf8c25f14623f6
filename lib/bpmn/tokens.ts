// BPMN counts tokens, and our joins ask what can still arrive. This finds the places where the two would part ways.
import { isUnhappyPort } from '../nodes/ports'
import { Dominators } from '../workflow/dominators'
import type { WorkflowEdge, WorkflowNode } from '../workflow/file'
import type { Graph } from '../workflow/graph'
import { append } from './flows'
import { causeOf, type Element, is } from './model'
import { addTodo, quote, type Sketch } from './sketch'

/** Edges that one step takes at once. */
interface Fork {
  node: WorkflowNode
  edges: WorkflowEdge[]
}

export function compareWithTokens(sketch: Sketch, graph: Graph): void {
  const forks = sketch.nodes.flatMap((node) =>
    waysOutOf(graph, node).flatMap((edges) => (edges.length > 1 && !isRace(sketch, node) ? { node, edges } : [])),
  )
  const meetings = new Set(forks.flatMap((fork) => meetingsAfter(graph, fork)))

  for (const [element, node] of sketch.nodeOf) {
    if (is(element, 'ParallelGateway')) checkParallelJoin(graph, node)
    else if (is(element, 'InclusiveGateway')) checkInclusiveJoin(graph, node, meetings)
    else if (causeOf(element) === 'terminate') checkTerminate(sketch, element, node, { forks, meetings })
    else if (meetings.has(node.id) && node.kind !== 'stop' && node.kind !== 'end') {
      const difference = 'In the diagram it runs once for each; here it waits for all of them, and runs once'
      addTodo(node, `Paths that run side by side meet here. ${difference}.`)
    }
  }
  for (const edge of graph.sendBacks) checkSendBack(graph, edge, forks)
}

function isRace({ nodeOf }: Sketch, node: WorkflowNode): boolean {
  return (
    node.kind === 'branch' && [...nodeOf].some(([element, own]) => own === node && is(element, 'EventBasedGateway'))
  )
}

function byPort(graph: Graph, id: string, merged?: (port: string) => boolean): WorkflowEdge[][] {
  const groups = new Map<string | null, WorkflowEdge[]>()
  for (const edge of graph.outgoing(id)) append(groups, merged?.(edge.port) ? null : edge.port, edge)
  return [...groups.values()]
}

function waysOutOf(graph: Graph, { id, config }: WorkflowNode): WorkflowEdge[][] {
  return byPort(graph, id, (port) => config.mode === 'all' && port !== 'default')
}

/** The nodes that two of the fork's paths reach without having met before. */
function meetingsAfter(graph: Graph, { node, edges }: Fork): string[] {
  const counts = (edge: WorkflowEdge): boolean =>
    !graph.isSendBack(edge) && (edge.from !== node.id || edges.includes(edge))
  const sourcesOf = (id: string): string[] => graph.incoming(id).flatMap((edge) => (counts(edge) ? edge.from : []))
  const tree = new Dominators(
    node.id,
    (id) => graph.outgoing(id).flatMap((edge) => (counts(edge) ? edge.to : [])),
    sourcesOf,
  )
  return tree.order.filter(
    (id) =>
      graph.joins.has(id) &&
      tree.nearestOf(id) === node.id &&
      sourcesOf(id).filter((source) => tree.rankOf(source) !== undefined).length > 1,
  )
}

function feeds(graph: Graph, edges: WorkflowEdge[], arrival: WorkflowEdge): boolean {
  const before = graph.upstream(arrival.from)
  return edges.some(
    (edge) => edge === arrival || (!graph.isSendBack(edge) && (edge.to === arrival.from || before.has(edge.to))),
  )
}

/** BPMN's waits for every flow, for ever if need be. Ours would go on without a path that has turned away. */
function checkParallelJoin(graph: Graph, join: WorkflowNode): void {
  const arrivals = graph.incoming(join.id).filter((edge) => !graph.isSendBack(edge))
  if (arrivals.length < graph.incoming(join.id).length) {
    addTodo(join, 'In the diagram this gateway also waits for the flow that comes back to it. Here it does not.')
  }
  if (arrivals.length < 2) return
  const start = graph.dominators.nearestOf(join.id)

  for (const id of graph.upstream(join.id)) {
    const ways = byPort(graph, id).filter(([edge]) => edge && !graph.isEntry(edge))
    if (ways.length < 2 || (id !== start && graph.dominators.dominates(id, join.id))) continue
    const due = arrivals.filter((arrival) => ways.some((edges) => feeds(graph, edges, arrival)))
    const leavesOut = (edges: WorkflowEdge[]): boolean => {
      const fed = due.filter((arrival) => feeds(graph, edges, arrival)).length
      return fed === 0 ? id !== start && !edges.some((edge) => holdsBack(graph, edge)) : fed < due.length
    }
    if (!ways.some(leavesOut)) continue
    const name = quote(graph.nodes.get(id)?.name ?? id)
    addTodo(
      join,
      `After ${name}, a path may never get here. The diagram would then wait for ever; this goes on without it.`,
    )
    return
  }
}

/** Whether a path that takes this edge keeps the join from running: by a veto, a new pass or the end of the request. */
function holdsBack(graph: Graph, edge: WorkflowEdge): boolean {
  if (isUnhappyPort(edge.port) || graph.isSendBack(edge)) return true
  const after = [...graph.downstream(edge.to)]
  const goesBack = (id: string): boolean => graph.outgoing(id).some((next) => graph.isSendBack(next))
  // An End that comes only after further steps would leave the join time to run.
  const endsAtOnce = graph.nodes.get(edge.to)?.kind === 'end'
  return endsAtOnce || (after.some(goesBack) && after.every((id) => graph.outgoing(id).length > 0))
}

/** BPMN's goes on without a path that has left by a boundary event. Ours is vetoed. */
function checkInclusiveJoin(graph: Graph, join: WorkflowNode, meetings: Set<string>): void {
  if (!meetings.has(join.id)) return
  for (const id of graph.happyFeeders(join.id)) {
    if (graph.dominators.dominates(id, join.id)) continue
    const refusal = graph.outgoing(id).find((edge) => isUnhappyPort(edge.port) && !graph.leadsTo(edge, join.id))
    if (!refusal || graph.nodes.get(id)?.parent !== join.parent) continue
    const name = quote(graph.nodes.get(id)?.name ?? id)
    addTodo(
      join,
      `When ${name} leaves by ${refusal.port}, this is skipped. In the diagram it goes on with the other paths.`,
    )
  }
}

function checkTerminate(
  sketch: Sketch,
  event: Element,
  node: WorkflowNode,
  { forks, meetings }: { forks: Fork[]; meetings: Set<string> },
): void {
  if (node.kind === 'stop') {
    if (!forks.some((fork) => fork.node.parent === node.parent || fork.node.id === node.parent)) return
    addTodo(
      node,
      'In the diagram this also cancels the other paths of its sub-process. A Stop does not: use a first-wins Merge.',
    )
    sketch.account(event, 'unmatched', 'A Stop that refuses publishing', node)
  } else if (meetings.has(node.id)) {
    // An End that completes would wait for the other paths.
    const first = sketch.addAfter(node, 'first', 'Whichever is first', { kind: 'merge', config: { mode: 'first' } })
    for (const [index, edge] of sketch.edges.entries()) {
      if (edge.to === node.id) sketch.edges[index] = { ...edge, to: first.id }
    }
    sketch.connect(first, node)
  }
}

/** Going back cancels all that is open from the target on. In BPMN, the other paths go on. */
function checkSendBack(graph: Graph, { from, to }: WorkflowEdge, forks: Fork[]): void {
  const before = graph.upstream(from)
  const leadsHere = (edge: WorkflowEdge): boolean => edge.to === from || before.has(edge.to)
  const open = forks.find(
    ({ node, edges }) => graph.downstream(to).has(node.id) && edges.some(leadsHere) && !edges.every(leadsHere),
  )
  if (!open) return
  const others = `the other paths that ${quote(open.node.name ?? '')} started`
  addTodo(graph.nodes.get(from) as WorkflowNode, `Going back from here cancels ${others}. In the diagram they go on.`)
}
