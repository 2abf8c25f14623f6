// What an expression can read at a node.
import { canHaveRun } from '@/lib/checks/ordering'
import { FAILURE_PORT } from '@/lib/nodes/ports'
import { kindOf } from '@/lib/nodes/registry'
import { requestFields } from '@/lib/nodes/request-facts'
import { typeOf } from '@/lib/value'
import { nameOf, type WorkflowFile, type WorkflowNode } from '@/lib/workflow/file'
import { Graph } from '@/lib/workflow/graph'
import { readAt } from '@/lib/workflow/setting-path'
import { listOf, textOf } from './scope'

export interface Readable {
  group: string
  source: string
  detail?: string
}

export function member(owner: string, name: string): string {
  return /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name) ? `${owner}.${name}` : `${owner}[${JSON.stringify(name)}]`
}

export function readableAt(file: WorkflowFile, reader: string): Readable[] {
  const graph = new Graph(file)
  // The nearest first.
  const sources = [...new Set([...graph.upstream(reader), ...graph.nodes.keys()])]
    .filter((id) => id !== graph.start && canHaveRun(graph, id, reader))
    .flatMap((id) => graph.nodes.get(id) ?? [])
  const requestPaths = requestFields.flatMap((field) =>
    field === 'requester' ? ['requester.name', 'requester.email'] : field,
  )
  return [
    ...formFields(graph.nodes.get(graph.start ?? '')),
    ...Object.entries(file.vars).map(([name, value]) => ({
      group: 'Variables',
      source: member('vars', name),
      detail: typeOf(value),
    })),
    ...sources.flatMap((node) => outputs(node, graph)),
    ...requestPaths.map((path) => ({ group: 'Request', source: `request.${path}` })),
  ]
}

function formFields(trigger: WorkflowNode | undefined): Readable[] {
  const fields = listOf(trigger?.config.fields).flatMap((field) => {
    const name = textOf(readAt(field, ['name']))
    const detail = readAt(field, ['required']) === true ? textOf(readAt(field, ['label'])) : 'may be missing'
    return name ? { group: 'Form', source: member('input', name), detail } : []
  })
  return fields.length > 0 ? fields : [{ group: 'Form', source: 'input' }]
}

function outputs(node: WorkflowNode, graph: Graph): Readable[] {
  const kind = kindOf(node.kind)
  // Only the Trigger's output depends on its settings, so a node that is still being set up has its fields too.
  const fields = node.kind === 'trigger' ? undefined : kind?.output?.(kind.config.safeParse(node.config).data)
  const step = member('steps', node.id)
  const sources = fields === 'any' ? [step] : (fields ?? []).map((field) => member(step, field))
  if (graph.outgoing(node.id, FAILURE_PORT).length > 0) sources.push(`${step}.error`)
  return sources.map((source) => ({ group: 'Earlier steps', source, detail: nameOf(node) }))
}
