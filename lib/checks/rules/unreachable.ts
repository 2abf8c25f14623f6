import type { Rule } from '../rule'

export const unreachable: Rule = {
  code: 'unreachable',
  severity: 'error',
  *find(draft) {
    if (draft.graph.start === undefined) return
    for (const { id, kind } of draft.file.nodes) {
      if (kind === 'trigger' || draft.graph.isReachable(id)) continue
      yield { node: id, message: `No path leads from the Trigger to ${draft.quote(id)}. Connect it, or delete it.` }
    }
  },
}
