import type { Rule } from '../rule'

export const syntax: Rule = {
  code: 'syntax',
  severity: 'error',
  *find(draft) {
    for (const { node, setting, syntaxError } of draft.formulas) {
      if (!syntaxError) continue
      yield { node, setting, message: `In ${draft.quote(node)}, ${setting} does not parse: ${syntaxError.message}` }
    }
  },
}
