// Between the flat `parts` of an export, and workflows that each hold what they use.
import { operationKeysIn } from '../../nodes/call/operation'
import { isEqual, type Json, own } from '../../value'
import { withTheirImports } from '../catalog'
import type { WorkflowFile } from '../file'
import type { FrozenWorkflow } from '../plan'
import { calledFirst, usesOf } from '../uses'
import { connectionIn, type Export, NO_PARTS, type Parts, type Subworkflow } from './format'
import { withoutPrivate } from './private'

/** One version is one object, however many call it. */
export interface Linked extends Omit<FrozenWorkflow, 'calls'> {
  calls: Record<string, Linked>
}

/** Of several versions of one part, the one nearest to the root gets the plain name. */
export function pack(root: Linked, connections: Parts['connections']): Export {
  const family = new Set([root])
  for (const { calls } of family) for (const called of Object.values(calls)) family.add(called)
  const members = [...family]

  const labels = new Map<Linked, string>()
  for (const member of members) {
    const { key } = member.file
    const earlier = [...labels.keys()].filter(({ file }) => file.key === key).length
    labels.set(member, earlier === 0 ? key : `${key}@${earlier + 1}`)
  }
  const modules = sorted(members.toReversed().flatMap((member) => Object.entries(member.modules)))
  const operations = sorted(members.toReversed().flatMap((member) => Object.entries(member.operations)))

  const workflows = members.slice(1).map((member): [string, Subworkflow] => {
    const calls = Object.entries(member.calls).map(([key, called]) => [key, labels.get(called) as string] as const)
    const froze = {
      workflows: unlessEmpty(calls.filter(([key, label]) => key !== label)),
      modules: differing(member.modules, modules),
      operations: differing(member.operations, operations),
    }
    const differs = Object.values(froze).some(Boolean)
    return [labels.get(member) as string, { ...withoutPrivate(member.file), ...(differs && { froze }) }]
  })
  const needed = new Set(members.flatMap(({ file }) => usesOf(file).connections))
  const parts = {
    workflows: sorted(workflows),
    modules,
    connections: sorted(Object.entries(connections).filter(([name]) => needed.has(name))),
    operations,
  }
  const hasParts = Object.values(parts).some((kind) => Object.keys(kind).length > 0)
  return { ...withoutPrivate(root.file), ...(hasParts && { parts }) }
}

export interface Unpacked extends Omit<FrozenWorkflow, 'calls'> {
  label: string
  /** The labels of those that are in the export, by key. */
  calls: Record<string, string>
  froze: Subworkflow['froze']
}

/** Each comes after those that it calls. */
export function unpack(parts: Parts): Unpacked[] {
  const all = new Map<string, Unpacked>()
  for (const [label, { froze, ...file }] of Object.entries(parts.workflows)) {
    const uses = usesOf(file)
    const modules = { ...parts.modules, ...froze?.modules }
    const held = uses.workflows.filter((key) => own(parts.workflows, key))
    all.set(label, {
      label,
      file,
      froze,
      calls: Object.fromEntries(held.map((key) => [key, own(froze?.workflows ?? {}, key) ?? key])),
      modules: pick(modules, [...withTheirImports(uses.modules, modules)]),
      operations: pick({ ...parts.operations, ...froze?.operations }, operationKeysIn(file.nodes)),
    })
  }
  return calledFirst(all.values(), ({ calls }) => Object.values(calls).flatMap((label) => all.get(label) ?? []))
}

/** The workflow and its parts, with connections under the names that `names` gives them. */
export function withConnectionsNamed(
  { parts = NO_PARTS, ...file }: Export,
  names: Record<string, string>,
): { file: WorkflowFile; parts: Parts } {
  const nameOf = (name: string): string => own(names, name) ?? name
  const inFile = <File extends WorkflowFile>(written: File): File => ({
    ...written,
    nodes: written.nodes.map((node) => {
      const { connection } = node.config
      return typeof connection === 'string'
        ? { ...node, config: { ...node.config, connection: nameOf(connection) } }
        : node
    }),
  })
  const inOperations = (operations: Parts['operations'] = {}): Parts['operations'] =>
    sorted(Object.entries(operations).map(([key, value]) => [`${nameOf(connectionIn(key))}/${value.id}`, value]))
  const workflows = Object.entries(parts.workflows).map(([label, { froze, ...called }]) => [
    label,
    { ...inFile(called), ...(froze && { froze: { ...froze, operations: inOperations(froze.operations) } }) },
  ])
  return {
    file: inFile(file),
    parts: { ...parts, workflows: Object.fromEntries(workflows), operations: inOperations(parts.operations) },
  }
}

type Entries<Value> = (readonly [string, Value])[]

function sorted<Value>(entries: Entries<Value>): Record<string, Value> {
  return Object.fromEntries([...new Map(entries)].sort(([left], [right]) => (left < right ? -1 : 1)))
}

function unlessEmpty<Value>(entries: Entries<Value>): Record<string, Value> | undefined {
  return entries.length > 0 ? sorted(entries) : undefined
}

function differing<Value>(
  mine: Record<string, Value>,
  usual: Record<string, Value>,
): Record<string, Value> | undefined {
  return unlessEmpty(Object.entries(mine).filter(([name, value]) => !isEqual(value as Json, usual[name] as Json)))
}

function pick<Value>(record: Record<string, Value>, names: string[]): Record<string, Value> {
  return sorted(names.flatMap((name) => (Object.hasOwn(record, name) ? [[name, record[name] as Value] as const] : [])))
}
