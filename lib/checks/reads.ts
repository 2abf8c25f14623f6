// Whether an expression can read what it names.
import type { Reference } from '../expression'
import { FAILURE_PORT } from '../nodes/ports'
import { requestFields } from '../nodes/request-facts'
import type { Draft } from './draft'
import { canHaveRun, loopThatHides, type Reader } from './ordering'

/** Continues "… reads it, but ". */
export function faultOfRead(
  draft: Draft,
  reader: Reader,
  { root, path: [first, second] }: Pick<Reference, 'root' | 'path'>,
): string | undefined {
  if (root === 'item' || root === 'index') return faultOfLoopRead(draft, reader, root)
  if (root === 'form') return "only a form's own rules can, and none that reads the request's data too"
  if (root === 'tick') return "only a schedule's input can. Have that pass it on"
  if (first === undefined) return undefined
  switch (root) {
    case 'input':
      return unknownName('the form has no field', first, outputFields(draft, draft.graph.start ?? ''))
    case 'vars':
      return unknownName('there is no variable', first, Object.keys(draft.file.vars))
    case 'request':
      return unknownName('a request has no field', first, requestFields)
    case 'callbacks':
      return faultOfCallbackRead(draft, reader, first)
    case 'steps':
      return faultOfStepRead(draft, reader, first, second)
  }
}

function faultOfLoopRead(
  { graph }: Draft,
  { node, seesIteration }: Reader,
  root: 'item' | 'index',
): string | undefined {
  const around = [...(seesIteration ? [node] : []), ...graph.containersOf(node)]
  if (root === 'index')
    return around.some((id) => graph.containerKind(id) === 'loop') ? undefined : 'it is not inside a loop'
  return around.some((id) => graph.nodes.get(id)?.kind === 'for_each') ? undefined : 'it is not inside a For Each'
}

function faultOfCallbackRead(draft: Draft, reader: Reader, id: string): string | undefined {
  const { graph } = draft
  if (graph.nodes.get(id)?.kind !== 'callback') return `there is no Callback node with the id "${id}"`
  const [loop] = graph.containersOf(id)
  if (loop === undefined || graph.containersOf(reader.node).includes(loop)) return undefined
  return `${draft.quote(id)} has another URL in each iteration of ${draft.quote(loop)}. Read it inside that loop`
}

function faultOfStepRead(draft: Draft, reader: Reader, id: string, field: string | undefined): string | undefined {
  const { graph } = draft
  if (!graph.nodes.has(id)) return `there is no node with the id "${id}"`
  const loop = loopThatHides(graph, id, reader)
  if (loop)
    return `${draft.quote(id)} runs inside the loop ${draft.quote(loop)}. Pass its output on with collect or a variable`
  if (graph.isReachable(reader.node) && !canHaveRun(graph, id, reader)) {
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
