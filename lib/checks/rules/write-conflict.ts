import { forEach } from '../../nodes/kinds/for-each'
import { update } from '../../nodes/kinds/update'
import type { WorkflowEdge } from '../../workflow/file'
import type { Graph } from '../../workflow/graph'
import type { Draft } from '../draft'
import { areInSequence } from '../ordering'
import type { Rule } from '../rule'

interface Write {
  node: string
  setting: string
  variable: string
  replaces: boolean
}

export const writeConflict: Rule = {
  code: 'write_conflict',
  severity: 'error',
  *find(draft) {
    const { graph } = draft
    const writes = writesIn(draft)
    const unchecked = new Set(writes.filter((write) => write.replaces))
    const forks = graph.dominators.order
      .flatMap((id) => draft.edgesTakenTogether(id))
      .filter(({ length }) => length > 1)

    for (const write of unchecked) {
      const loop = graph.containersOf(write.node).find((id) => (draft.configOf(id, forEach)?.concurrency ?? 1) > 1)
      if (loop === undefined) continue
      unchecked.delete(write)
      const race = `${draft.quote(write.node)} sets "${write.variable}" while ${draft.quote(loop)} runs several items at once`
      const fix = 'Use an operation such as add or append, or run one item at a time.'
      yield { node: write.node, setting: write.setting, message: `${race}. ${fix}` }
    }

    for (const fork of forks) {
      if (unchecked.size === 0) return
      const pathOf = pathsAfter(graph, fork)
      const forked = writes.filter((write) => pathOf.has(write.node))
      for (const write of forked.filter((write) => unchecked.has(write))) {
        const rival = forked.find(
          (other) =>
            other.variable === write.variable &&
            pathOf.get(other.node) !== pathOf.get(write.node) &&
            !areInSequence(graph, write.node, other.node),
        )
        if (!rival) continue
        unchecked.delete(write)
        const race = `${draft.quote(write.node)} sets "${write.variable}" while ${draft.quote(rival.node)} can change it too`
        const fix = 'Use an operation such as add or append in both, or put one after the other.'
        yield { node: write.node, setting: write.setting, message: `${race}. ${fix}` }
      }
    }
  },
}

function writesIn(draft: Draft): Write[] {
  return draft.nodesOf(update).flatMap(({ id, config }) =>
    config.set.map(({ name, op }, index) => ({
      node: id,
      setting: `set.${index}.op`,
      variable: name,
      replaces: op === 'set',
    })),
  )
}

/** For each node after a fork, the node where its path begins. A node where paths meet begins a new one. */
function pathsAfter(graph: Graph, fork: WorkflowEdge[]): Map<string, string> {
  const pathOf = new Map(fork.filter((edge) => !graph.isSendBack(edge)).map(({ to }) => [to, to]))
  for (const id of graph.dominators.order) {
    const path = pathOf.get(id)
    if (path === undefined) continue
    for (const edge of graph.outgoing(id)) {
      if (graph.isSendBack(edge)) continue
      const known = pathOf.get(edge.to)
      pathOf.set(edge.to, known === undefined || known === path ? path : edge.to)
    }
  }
  return pathOf
}
