import { action } from '../../nodes/kinds/action'
import { query } from '../../nodes/kinds/query'
import { own } from '../../value'
import type { UsableConnection } from '../../workflow/catalog'
import type { Draft } from '../draft'
import type { Rule } from '../rule'

export const connection: Rule = {
  code: 'connection',
  severity: 'error',
  *find(draft) {
    const uses = [
      ...draft.nodesOf(action).map(({ id, config }) => ({ id, name: config.connection, kind: 'http' as const })),
      ...draft.nodesOf(query).map(({ id, config }) => ({ id, name: config.connection, kind: 'postgres' as const })),
    ]
    for (const { id, name, kind } of uses) {
      const fault = name && faultOf(draft, name, kind)
      if (fault) yield { node: id, setting: 'connection', message: `${draft.quote(id)} uses "${name}", ${fault}.` }
    }
  },
}

function faultOf({ file, catalog }: Draft, name: string, kind: UsableConnection['kind']): string | undefined {
  const found = own(catalog.connections, name)
  if (!found) return 'and there is no connection of that name. Add it under Connections, or choose another'
  if (found.kind !== kind) return 'which is another kind of connection. Choose another'
  if (!found.workflows.includes(file.key))
    return 'which is not granted to this workflow. Its owner or an admin can grant it'
  return undefined
}
