// Which steps can, or must, have ended by the time another starts.
import { isUnhappyPort } from '../nodes/ports'
import type { WorkflowEdge } from '../workflow/file'
import type { Graph } from '../workflow/graph'
import type { Draft } from './draft'

/** Whether `reader` can ever see an output of `source`: it leads there, or it sends back to there. */
export function canHaveRun(graph: Graph, source: string, reader: string): boolean {
  return (
    graph.upstream(reader).has(source) ||
    graph.outgoing(source).some((edge) => graph.isSendBack(edge) && graph.downstream(edge.to).has(reader))
  )
}

/** Whether `source` has run whenever `reader` starts: it is on the only way there, or on a path that is always joined. */
export function mustHaveRun(draft: Draft, source: string, reader: string): boolean {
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
