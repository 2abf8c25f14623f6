import { kindOf, portsOf } from '../../nodes/registry'
import type { WorkflowEdge } from '../../workflow/file'
import type { Draft } from '../draft'
import type { Finding, Rule } from '../rule'

export const edge: Rule = {
  code: 'edge',
  severity: 'error',
  *find(draft) {
    const seen = new Set<string>()
    for (const edge of draft.file.edges) {
      const key = JSON.stringify([edge.from, edge.port, edge.to])
      const finding = seen.has(key) ? doubled(draft, edge) : faultOf(draft, edge)
      if (finding) yield finding
      seen.add(key)
    }
  },
}

function doubled(draft: Draft, { from, to }: WorkflowEdge): Finding {
  return { node: from, message: `The edge from ${draft.quote(from)} to ${draft.quote(to)} is there twice. Remove one.` }
}

function faultOf(draft: Draft, { from, port, to }: WorkflowEdge): Finding | undefined {
  const source = draft.graph.nodes.get(from)
  const target = draft.graph.nodes.get(to)
  if (!source || !target) {
    const message = `The edge from "${from}" to "${to}" dangles: there is no node "${source ? to : from}". Remove it.`
    return { node: (source ?? target)?.id ?? null, message }
  }
  if (target === source && target.kind === 'trigger')
    return { node: from, message: 'The Trigger leads to itself. Remove that edge.' }
  const ports = portsOf(source)
  if (!kindOf(source.kind) || ports.includes(port)) return undefined
  const fix = ports.length > 0 ? `Use one of: ${ports.join(', ')}.` : 'Nothing can follow it, so remove the edge.'
  return { node: from, message: `${draft.quote(from)} has no port "${port}". ${fix}` }
}
