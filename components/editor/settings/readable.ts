// What an expression can read. Everything is put forward, and the publish checks say what stays.
import { Draft } from '@/lib/checks/draft'
import type { Reader } from '@/lib/checks/ordering'
import { faultOfRead } from '@/lib/checks/reads'
import type { Reference } from '@/lib/expression'
import { FAILURE_PORT } from '@/lib/nodes/ports'
import { kindOf } from '@/lib/nodes/registry'
import { requestFields } from '@/lib/nodes/request-facts'
import { typeOf } from '@/lib/value'
import { emptyCatalog } from '@/lib/workflow/catalog'
import { nameOf, type WorkflowFile, type WorkflowNode } from '@/lib/workflow/file'
import type { Graph } from '@/lib/workflow/graph'
import { readAt } from '@/lib/workflow/setting-path'
import { listOf, textOf } from './scope'

export interface Readable extends Pick<Reference, 'root' | 'path'> {
  group: string
  source: string
  detail?: string
}

export function member(owner: string, name: string): string {
  return /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name) ? `${owner}.${name}` : `${owner}[${JSON.stringify(name)}]`
}

export function readableAt(file: WorkflowFile, reader: Reader): Readable[] {
  const draft = new Draft(file, emptyCatalog)
  const { graph } = draft
  // The checks let a node that is not connected yet read any step, which is no help in choosing one.
  const earlier = graph.isReachable(reader.node)
    ? [...graph.upstream(reader.node), ...graph.nodes.keys()]
    : graph.upstream(reader.node)
  const nearestFirst = [...new Set(earlier)]
    .filter((id) => id !== graph.start)
    .flatMap((id) => graph.nodes.get(id) ?? [])
  const candidates = [
    offer('Loop', ['item'], 'The present item'),
    offer('Loop', ['index'], 'Counts from 0'),
    ...formFields(file),
    ...Object.entries(file.vars).map(([name, value]) => offer('Variables', ['vars', name], typeOf(value))),
    ...nearestFirst.flatMap((node) => outputs(node, graph)),
    ...file.nodes
      .filter(({ kind }) => kind === 'callback')
      .map((node) => offer('Callback URLs', ['callbacks', node.id], nameOf(node))),
    ...requestFacts(),
  ]
  return candidates.filter((read) => !faultOfRead(draft, reader, read))
}

export function readableInScript(file: WorkflowFile, node: string): Readable[] {
  return readableAt(file, { node }).filter(({ root }) => root !== 'request' && root !== 'callbacks')
}

/** A request is admitted before it has any step. */
export function readableAtAdmission(file: WorkflowFile): Readable[] {
  return [...formFields(file), ...requestFacts()]
}

function offer(group: string, [root, ...path]: [Reference['root'], ...string[]], detail?: string): Readable {
  return { group, root, path, source: path.reduce(member, root), detail }
}

function requestFacts(): Readable[] {
  return requestFields.flatMap((field) =>
    field === 'requester'
      ? ['name', 'email'].map((part) => offer('Request', ['request', field, part]))
      : offer('Request', ['request', field]),
  )
}

function formFields({ nodes }: WorkflowFile): Readable[] {
  const fields = listOf(nodes.find(({ kind }) => kind === 'trigger')?.config.fields).flatMap((field) => {
    const name = textOf(readAt(field, ['name']))
    const detail = readAt(field, ['required']) === true ? textOf(readAt(field, ['label'])) : 'may be missing'
    return name ? offer('Form', ['input', name], detail) : []
  })
  return fields.length > 0 ? fields : [offer('Form', ['input'])]
}

function outputs(node: WorkflowNode, graph: Graph): Readable[] {
  const fields = outputOf(node)
  const paths = fields === 'any' ? [[]] : fields.map((field) => [field])
  if (graph.outgoing(node.id, FAILURE_PORT).length > 0) paths.push(['error'])
  return paths.map((path) => offer('Earlier steps', ['steps', node.id, ...path], nameOf(node)))
}

/** Only a form's output depends on its settings, so other nodes have their fields while they are still being set up. */
function outputOf({ kind: name, config }: WorkflowNode): string[] | 'any' {
  const kind = kindOf(name)
  const parsed = kind?.config.safeParse(config).data
  return kind?.fields && parsed === undefined ? 'any' : (kind?.output?.(parsed) ?? [])
}
