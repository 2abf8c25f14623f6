// Keeps a recording usable after nodes or fields of its workflow have been renamed.
import type { JsonObject } from '../value'
import { findRenamedNodes } from '../workflow/match-nodes'
import type { Plan } from '../workflow/plan'
import type { KnownNode, Recording, StepRecord } from './recording'
import { renameInKey } from './step-keys'

type Renamed = ReadonlyMap<string, string>

export function knownNodesOf(plan: Plan): KnownNode[] {
  return plan.file.nodes.map(({ id, kind, name, position }) => {
    const node = plan.node(id)
    const fields = node.kind.fields?.(node.config).map(({ name, type, label }) => ({ name, type, label }))
    return { id, kind, name, position, fields }
  })
}

/** Gives the recording in the names that `nodes` have, and the ids that changed. */
export function followRenames(recording: Recording, nodes: KnownNode[]): { recording: Recording; renamed: Renamed } {
  const renamed = findRenamedNodes(recording.nodes, nodes)
  const idOf = (id: string): string => renamed.get(id) ?? id
  const present = new Map(nodes.map((node) => [node.id, node]))
  const fieldsByNode = new Map(
    recording.nodes.map((old) => [idOf(old.id), renamedFields(old, present.get(idOf(old.id)))]),
  )
  const trigger = nodes.find(({ kind }) => kind === 'trigger')?.id ?? ''

  const steps = Object.entries(recording.steps).map(([oldKey, record]) => {
    const key = renameInKey(oldKey, renamed)
    const node = /([^:]+)#\d+$/.exec(key)?.[1] ?? ''
    return [key, renameInAnswers(record, fieldsByNode.get(node))]
  })
  return {
    renamed,
    recording: {
      ...recording,
      input: renameKeys(recording.input, fieldsByNode.get(trigger)),
      pins: Object.fromEntries(Object.entries(recording.pins).map(([id, pin]) => [idOf(id), pin])),
      steps: Object.fromEntries(steps),
      nodes,
    },
  }
}

/** A field under a new name is the same if it asks the same question: its label and type are as they were. */
function renamedFields(before: KnownNode, after: KnownNode | undefined): Renamed {
  const identities = (node: KnownNode | undefined): KnownNode[] =>
    (node?.fields ?? []).map(({ name, type, label }) => ({ id: name, kind: type, name: label }))
  return findRenamedNodes(identities(before), identities(after))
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
