import { limits } from '../../limits'
import type { WorkflowEdge, WorkflowNode } from '../../workflow/file'
import type { Draft } from '../draft'
import type { Rule } from '../rule'

export const crossesBoundary: Rule = {
  code: 'crosses_boundary',
  severity: 'error',
  *find(draft) {
    for (const node of draft.graph.nodes.values()) {
      const fault = faultOfPlace(draft, node)
      if (fault) yield { node: node.id, message: `${draft.quote(node.id)} ${fault}.` }
    }
    for (const edge of draft.graph.edges) {
      const fault = faultOfEdge(draft, edge)
      if (fault)
        yield {
          node: edge.from,
          message: `The edge from ${draft.quote(edge.from)} to ${draft.quote(edge.to)} ${fault}.`,
        }
    }
  },
}

function faultOfPlace({ graph }: Draft, { id, kind, parent }: WorkflowNode): string | undefined {
  if (parent === undefined) return undefined
  if (!graph.containerKind(parent)) return `has the parent "${parent}", which is no loop or sync block. Move it out`
  if (kind === 'trigger') return 'is inside a container. Move it out'

  const containers = graph.containersOf(id)
  if (containers.includes(id)) return 'is inside itself. Move it out'
  const isFirstTooDeep = graph.containerKind(id) && containers.length === limits.containerDepth
  return isFirstTooDeep ? `is nested more than ${limits.containerDepth} deep. Move it into a sub-workflow` : undefined
}

function faultOfEdge(draft: Draft, edge: WorkflowEdge): string | undefined {
  const { graph } = draft
  const source = graph.isEntry(edge) ? edge.from : graph.nodes.get(edge.from)?.parent
  const target = graph.nodes.get(edge.to)?.parent
  if (source === target) return undefined

  if (source !== undefined && !graph.containersOf(edge.to).includes(source)) {
    return `leaves ${draft.quote(source)} sideways. Move its target inside, or connect it to the container's out port`
  }
  return `enters ${draft.quote(target ?? '')} sideways. Connect to the container, and from its body port to the first node inside`
}
