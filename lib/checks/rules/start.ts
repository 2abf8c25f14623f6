import type { Rule } from '../rule'

export const start: Rule = {
  code: 'start',
  severity: 'error',
  *find(draft) {
    const [first, ...others] = draft.file.nodes.filter((node) => node.kind === 'trigger')
    if (!first) yield { node: null, message: 'The workflow has no Trigger. Add one, to say how a request starts.' }
    for (const { id } of others) {
      yield { node: id, message: `${draft.quote(id)} is a second Trigger. A workflow has exactly one, so remove it.` }
    }
  },
}
