import { faultOfRead } from '../reads'
import type { Rule } from '../rule'

/** In a script a misspelt name is silently undefined, so it is caught here. A script may test whether a node has run. */
export const scriptReads: Rule = {
  code: 'reference',
  severity: 'error',
  *find(draft) {
    for (const { node, setting, reads } of draft.formulas) {
      for (const root of ['input', 'vars', 'steps'] as const) {
        const names = reads?.[root]
        for (const name of Array.isArray(names) ? names : []) {
          if (name in Object.prototype || (root === 'steps' && draft.graph.nodes.has(name))) continue
          const fault = faultOfRead(draft, { node }, { root, path: [name] })
          if (fault) yield { node, setting, message: `${draft.quote(node)} reads ${root}.${name}, but ${fault}.` }
        }
      }
    }
  },
}
