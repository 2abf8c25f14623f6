import { limits } from '../../limits'
import { subworkflow as subworkflowKind } from '../../nodes/kinds/subworkflow'
import { own } from '../../value'
import type { Draft } from '../draft'
import type { Rule } from '../rule'

export const subworkflow: Rule = {
  code: 'subworkflow',
  severity: 'error',
  *find(draft) {
    for (const { id, config } of draft.nodesOf(subworkflowKind)) {
      const fault = faultOfCall(draft, config.workflow)
      if (fault)
        yield { node: id, setting: 'workflow', message: `${draft.quote(id)} calls "${config.workflow}", ${fault}.` }
    }
  },
}

export function faultOfCall({ file, catalog }: Draft, key: string): string | undefined {
  if (key === file.key) return 'which is this workflow itself. Use a loop instead'
  const called = own(catalog.workflows, key)
  if (!called) return 'which is not published, or is archived. Publish or unarchive it, or choose another'
  if (called.calls.includes(file.key)) return 'which calls back into this workflow. Remove one of the two calls'
  if (called.changesInput) {
    return 'in which people can change the input, so that they would approve values which this workflow never gets. Let them change the form of an Input there, and give that back as the output'
  }
  if (called.depth < limits.subworkflowDepth) return undefined
  return `which would put a sub-workflow more than ${limits.subworkflowDepth} levels down. Move the nodes of one into its caller`
}
