import { update } from '../../nodes/kinds/update'
import { faultOfRead } from '../reads'
import type { Rule } from '../rule'

export const reference: Rule = {
  code: 'reference',
  severity: 'error',
  *find(draft) {
    for (const formula of draft.formulas) {
      const { node, setting, references } = formula
      for (const read of references) {
        const fault = faultOfRead(draft, formula, read)
        if (!fault) continue
        const written = [read.root, ...read.path].join('.')
        yield { node, setting, message: `${draft.quote(node)} reads ${written}, but ${fault}.` }
      }
    }
    for (const { id, config } of draft.nodesOf(update)) {
      for (const [index, { name }] of config.set.entries()) {
        if (Object.hasOwn(draft.file.vars, name)) continue
        const message = `${draft.quote(id)} changes the unknown variable "${name}". Add it to the workflow's variables.`
        yield { node: id, setting: `set.${index}.name`, message }
      }
    }
  },
}
