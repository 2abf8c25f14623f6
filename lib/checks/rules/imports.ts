import { own } from '../../value'
import { withTheirImports } from '../../workflow/catalog'
import type { Rule } from '../rule'

/** Modules are checked for syntax when they are saved, so only their presence is left to check. */
export const imports: Rule = {
  code: 'reference',
  severity: 'error',
  *find(draft) {
    const { modules } = draft.catalog
    for (const { node, setting, imports } of draft.formulas) {
      for (const name of withTheirImports(imports, modules)) {
        if (own(modules, name) !== undefined) continue
        const how = imports.includes(name) ? 'imports' : 'uses a module that imports'
        const message = `${draft.quote(node)} ${how} "${name}", but there is no such shared module. Add it under Modules.`
        yield { node, setting, message }
      }
    }
  },
}
