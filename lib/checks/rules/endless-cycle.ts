import { FAILURE_PORT } from '../../nodes/ports'
import type { Graph } from '../../workflow/graph'
import type { Rule } from '../rule'

export const endlessCycle: Rule = {
  code: 'endless_cycle',
  severity: 'error',
  *find(draft) {
    const { graph } = draft
    const ending = nodesThatCanEnd(graph)
    for (const edge of graph.edges) {
      if (!graph.isSendBack(edge) || ending.has(edge.from) || ending.has(edge.to)) continue
      const cycle = `The cycle from ${draft.quote(edge.from)} back to ${draft.quote(edge.to)}`
      yield { node: edge.from, message: `${cycle} has no way out. Add a Decision with a path that leaves it.` }
    }
  },
}

/** A node can end if it has a port all of whose edges lead to nodes that can end. */
function nodesThatCanEnd(graph: Graph): Set<string> {
  const ending = new Set<string>()
  const canEnd = (id: string): boolean => {
    const ports = graph.exits(id)
    const isLast = ports.every((port) => port === FAILURE_PORT)
    return isLast || ports.some((port) => graph.outgoing(id, port).every(({ to }) => ending.has(to)))
  }
  const candidates = [...graph.nodes.keys()]
  for (let id = candidates.pop(); id !== undefined; id = candidates.pop()) {
    if (ending.has(id) || !canEnd(id)) continue
    ending.add(id)
    for (const { from } of graph.incoming(id)) candidates.push(from)
  }
  return ending
}
