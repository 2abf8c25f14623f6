// Only a warning, since many descriptions reuse one schema for creating a thing and for changing a part of it.
import { missingFields, readStructure } from '../../nodes/call/entries'
import { operationOf } from '../../nodes/call/operation'
import { action } from '../../nodes/kinds/action'
import type { Rule } from '../rule'

export const bodyFields: Rule = {
  code: 'body_fields',
  severity: 'warning',
  *find(draft) {
    for (const { id, config } of draft.nodesOf(action)) {
      const type = operationOf(config, draft.catalog.operations)?.body
      const entry = type && config.body !== undefined ? readStructure(config.body, type) : undefined
      const missing = type && entry ? missingFields(entry, type) : []
      if (missing.length === 0) continue
      const message = `${draft.quote(id)} sends a body without ${missing.join(', ')}, which its operation requires.`
      yield { node: id, setting: 'body', message }
    }
  },
}
