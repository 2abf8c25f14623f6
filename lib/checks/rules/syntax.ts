import type { Rule } from '../rule'
import { nameOfSetting } from '../setting-names'

export const syntax: Rule = {
  code: 'syntax',
  severity: 'error',
  *find(draft) {
    for (const { node, setting, syntaxError } of draft.formulas) {
      if (!syntaxError) continue
      const what = nameOfSetting(draft.graph.nodes.get(node)?.config, setting)
      yield { node, setting, message: `In ${draft.quote(node)}, ${what} does not parse: ${syntaxError.message}` }
    }
  },
}
