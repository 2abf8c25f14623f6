import type { Reference } from '../../expression'
import { update } from '../../nodes/kinds/update'
import { FAILURE_PORT } from '../../nodes/ports'
import { requestFields } from '../../nodes/request-facts'
import type { Draft } from '../draft'
import { canHaveRun } from '../ordering'
import type { Rule } from '../rule'

export const reference: Rule = {
  code: 'reference',
  severity: 'error',
  *find(draft) {
    for (const { node, setting, references } of draft.formulas) {
      for (const read of references) {
        const fault = faultOf(draft, node, read)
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

function faultOf(draft: Draft, reader: string, { root, path: [first, second] }: Reference): string | undefined {
  if (root === 'item' || root === 'index') return 'it is not inside a loop'
  if (first === undefined) return undefined
  switch (root) {
    case 'input':
      return unknownName('the form has no field', first, outputFields(draft, draft.graph.start ?? ''))
    case 'vars':
      return unknownName('there is no variable', first, Object.keys(draft.file.vars))
    case 'request':
      return unknownName('a request has no field', first, requestFields)
    case 'callbacks':
      return `there is no Callback node "${first}"`
    case 'steps':
      return faultOfStepRead(draft, reader, first, second)
  }
}

function faultOfStepRead(draft: Draft, reader: string, id: string, field: string | undefined): string | undefined {
  const { graph } = draft
  if (!graph.nodes.has(id)) return `there is no node with the id "${id}"`
  if (graph.isReachable(reader) && !canHaveRun(graph, id, reader)) {
    return `${draft.quote(id)} cannot have run before it. Read a node that leads to this one`
  }
  const fields = outputFields(draft, id)
  if (fields !== 'any' && fields.length === 0) return `${draft.quote(id)} has no output`
  return field === undefined ? undefined : unknownName(`${draft.quote(id)} gives no field`, field, fields)
}

function outputFields(draft: Draft, id: string): readonly string[] | 'any' {
  const node = draft.sound.get(id)
  if (!node) return 'any'
  const fields = node.kind.output?.(node.config) ?? []
  const handlesFailure = draft.graph.outgoing(id, FAILURE_PORT).length > 0
  return fields !== 'any' && handlesFailure ? [...fields, 'error'] : fields
}

function unknownName(lead: string, name: string, known: readonly string[] | 'any'): string | undefined {
  if (known === 'any' || known.includes(name)) return undefined
  return `${lead} "${name}". ${known.length > 0 ? `Use one of: ${known.join(', ')}` : 'Add it first'}`
}
