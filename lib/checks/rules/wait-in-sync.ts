import { subworkflow } from '../../nodes/kinds/subworkflow'
import { kindOf } from '../../nodes/registry'
import { own } from '../../value'
import type { Rule } from '../rule'

export const waitInSync: Rule = {
  code: 'wait_in_sync',
  severity: 'error',
  *find(draft) {
    for (const { id, kind } of draft.graph.nodes.values()) {
      const block = draft.syncBlockAround(id)
      if (block === undefined) continue
      const called = own(draft.catalog.workflows, draft.configOf(id, subworkflow)?.workflow ?? '')
      if (!kindOf(kind)?.waits && !called?.waits) continue

      const waiter = called ? `${draft.quote(id)} calls a workflow that waits` : `${draft.quote(id)} waits`
      yield {
        node: id,
        message: `${waiter}, but ${draft.quote(block)} must run straight through. Move it out of the block.`,
      }
    }
  },
}
