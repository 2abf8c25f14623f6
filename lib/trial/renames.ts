// Keeps a recording usable after nodes, fields or ports of its workflow have been renamed.
import { portsOf } from '../nodes/registry'
import { isObject, type JsonObject } from '../value'
import type { Pin } from '../workflow/file'
import { findRenamedNodes } from '../workflow/match-nodes'
import type { Plan } from '../workflow/plan'
import type { KnownNode, Recording, StepRecord } from './recording'
import { renameInKey } from './step-keys'

type Renamed = ReadonlyMap<string, string>

/** From old names to new. Fields and ports are by the present id of their node. */
export interface Renames {
  nodes: Renamed
  fields: ReadonlyMap<string, Renamed>
  ports: ReadonlyMap<string, Renamed>
}

export function knownNodesOf(plan: Plan): KnownNode[] {
  return plan.file.nodes.map((written) => {
    const { id, kind, name, position } = written
    const node = plan.node(id)
    const fields = node.kind.fields?.(node.config).map(({ name, type, label }) => ({ name, type, label }))
    return { id, kind, name, position, fields, ports: kind === 'decision' ? portsOf(written) : undefined }
  })
}

export function findRenames(before: KnownNode[], after: KnownNode[]): Renames {
  const nodes = findRenamedNodes(before, after)
  const present = new Map(after.map((node) => [node.id, node]))
  const pairs = before.flatMap((old) => {
    const node = present.get(nodes.get(old.id) ?? old.id)
    return node ? { old, node } : []
  })
  return {
    nodes,
    fields: new Map(pairs.map(({ old, node }) => [node.id, renamedFields(old, node)])),
    ports: new Map(pairs.map(({ old, node }) => [node.id, renamedInPlace(old.ports, node.ports)])),
  }
}

/** A field under a new name is the same if it asks the same question: by its label or, with none, by its place. */
function renamedFields(before: KnownNode, after: KnownNode): Renamed {
  const identities = ({ fields = [] }: KnownNode): KnownNode[] =>
    fields.map(({ name, type, label }, place) => ({ id: name, kind: type, name: label ?? `at ${place}` }))
  return findRenamedNodes(identities(before), identities(after))
}

function renamedInPlace(before: string[] = [], after: string[] = []): Renamed {
  if (before.length !== after.length) return new Map()
  const pairs = before.map((old, place) => [old, after[place] as string] as const)
  return new Map(pairs.filter(([old, name]) => !after.includes(old) && !before.includes(name)))
}

/** Gives the recording in the names that `nodes` have. */
export function followRenames(
  recording: Recording,
  nodes: KnownNode[],
  renames = findRenames(recording.nodes, nodes),
): Recording {
  const trigger = nodes.find(({ kind }) => kind === 'trigger')?.id ?? ''
  const steps = Object.entries(recording.steps).map(([oldKey, record]) => {
    const key = renameInKey(oldKey, renames.nodes)
    const node = /([^:]+)#\d+$/.exec(key)?.[1] ?? ''
    return [key, renameInAnswers(record, renames.fields.get(node))]
  })
  const pins = Object.entries(recording.pins).map(([old, pin]) => {
    const id = renames.nodes.get(old) ?? old
    return [id, renameInPin(pin, renames.fields.get(id), renames.ports.get(id))]
  })
  const input = renameKeys(recording.input, renames.fields.get(trigger))
  return { ...recording, input, pins: Object.fromEntries(pins), steps: Object.fromEntries(steps), nodes }
}

function renameInPin({ output, port }: Pin, fields: Renamed | undefined, ports: Renamed | undefined): Pin {
  return { output: isObject(output) ? renameKeys(output, fields) : output, port: port && (ports?.get(port) ?? port) }
}

function renameInAnswers(record: StepRecord, fields: Renamed | undefined): StepRecord {
  if (!fields?.size || !record.replies) return record
  const replies = record.replies.map((reply) =>
    reply.type === 'answer' && reply.values ? { ...reply, values: renameKeys(reply.values, fields) } : reply,
  )
  return { ...record, replies }
}

function renameKeys(values: JsonObject, renamed: Renamed | undefined): JsonObject {
  if (!renamed?.size) return values
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [renamed.get(name) ?? name, value]))
}
