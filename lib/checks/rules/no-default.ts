import type { Rule } from '../rule'

export const noDefault: Rule = {
  code: 'no_default',
  severity: 'error',
  *find(draft) {
    for (const { id, kind } of draft.file.nodes) {
      if (kind !== 'decision' || draft.graph.outgoing(id, 'default').length > 0) continue
      yield { node: id, message: `${draft.quote(id)} has no path for when no rule matches. Connect its default port.` }
    }
  },
}
