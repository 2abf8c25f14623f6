// What differs between two states of a workflow. Positions, notes and pins are no differences.
import { looksLikeRead } from '../../nodes/call/sql'
import { isRepeatable } from '../../nodes/kinds/action'
import { kindOf } from '../../nodes/registry'
import { type Json, type JsonObject, own, writeJson } from '../../value'
import { DEFAULT_PORT, nameOf, type WorkflowEdge, type WorkflowFile, type WorkflowNode } from '../file'
import { edgeKeys, keyOf, nodeKeys } from '../keys'
import { findRenamedNodes } from '../match-nodes'
import type { FrozenWorkflow } from '../plan'
import { settingsSchema } from '../settings'
import { diffEntries, diffSettings, diffText, isReordered, type SettingChange } from './settings'
import { diffTable } from './table'

export type Change = 'added' | 'removed' | 'changed'

export interface NodeChange {
  change: Change
  /** Its id and its place among the nodes: in the earlier file if it was removed, and else in the later. */
  id: string
  index: number
  /** The id that it had, if that has changed. */
  formerId?: string
  kind: string
  name: string
  /** Of a node that was added or removed, those that are not defaults. */
  settings: SettingChange[]
}

/** Its ids and its place among the edges are those of the file that has it. */
export interface EdgeChange extends WorkflowEdge {
  change: 'added' | 'removed'
  index: number
  fromName: string
  toName: string
}

export interface WorkflowDiff {
  /** The name, description, settings and variables. */
  workflow: SettingChange[]
  nodes: NodeChange[]
  edges: EdgeChange[]
  /** The sub-workflows, modules and operations that both use, and that differ. */
  parts: SettingChange[]
}

/** Both files, with the way from one to the other. */
interface Sides {
  before: WorkflowFile
  after: WorkflowFile
  /** The id that a node of the earlier file has in the later. */
  idNow(id: string): string
  nameBefore(id: string): string
  nameAfter(id: string): string
}

export function diffWorkflows(earlier: FrozenWorkflow, later: FrozenWorkflow): WorkflowDiff {
  const [before, after] = [earlier.file, later.file]
  const renamed = findRenamedNodes(before.nodes, after.nodes)
  const sides: Sides = {
    before,
    after,
    idNow: (id) => renamed.get(id) ?? id,
    nameBefore: namesIn(before),
    nameAfter: namesIn(after),
  }
  return {
    workflow: [
      ...diffText('Name', before.name, after.name),
      ...diffText('Description', before.description || null, after.description || null),
      ...diffSettings('workflow', settingsSchema, before.settings, after.settings),
      ...diffEntries('Variable', before.vars, after.vars, (value: Json) => writeJson(value, { pretty: true })),
    ],
    nodes: diffNodes(sides),
    edges: diffEdges(sides),
    parts: diffParts(earlier, later),
  }
}

export function isEmptyDiff({ workflow, nodes, edges, parts }: WorkflowDiff): boolean {
  return workflow.length + nodes.length + edges.length + parts.length === 0
}

function namesIn({ nodes }: WorkflowFile): (id: string) => string {
  const names = new Map(nodes.map((node) => [node.id, nameOf(node)]))
  return (id) => names.get(id) ?? id
}

function diffNodes(sides: Sides): NodeChange[] {
  const { before, after, idNow } = sides
  const keysBefore = nodeKeys(before.nodes.map(({ id }) => ({ id: idNow(id) })))
  const unmatched = new Map(keysBefore.map((key, index) => [key, index]))
  const orders = diffPathOrders(sides)
  const changes: NodeChange[] = []

  for (const [index, key] of nodeKeys(after.nodes).entries()) {
    const node = after.nodes[index] as WorkflowNode
    const former = before.nodes[unmatched.get(key) ?? -1]
    // A node of another kind is another node, even under the same id.
    if (former?.kind !== node.kind) {
      changes.push(changeOf('added', node, index, diffConfig(node.kind, undefined, node.config)))
      continue
    }
    unmatched.delete(key)
    const settings = [...diffNode(sides, former, node), ...(orders.get(key) ?? [])]
    const renaming = former.id !== node.id && { formerId: former.id }
    if (settings.length > 0) changes.push({ ...changeOf('changed', node, index, settings), ...renaming })
  }
  for (const index of unmatched.values()) {
    const node = before.nodes[index] as WorkflowNode
    changes.push(changeOf('removed', node, index, diffConfig(node.kind, node.config, undefined)))
  }
  return changes
}

function changeOf(change: Change, node: WorkflowNode, index: number, settings: SettingChange[]): NodeChange {
  return { change, id: node.id, index, kind: node.kind, name: nameOf(node), settings }
}

function diffNode({ idNow, nameBefore, nameAfter }: Sides, before: WorkflowNode, after: WorkflowNode): SettingChange[] {
  const isNamed = nameOf(before) !== before.id || nameOf(after) !== after.id
  const move: SettingChange = {
    label: 'Inside',
    before: before.parent ? nameBefore(before.parent) : 'No container',
    after: after.parent ? nameAfter(after.parent) : 'No container',
    form: 'plain',
  }
  const visibility: SettingChange = {
    label: 'In the Progress Path',
    before: before.hidden ? 'Hidden' : 'Shown',
    after: after.hidden ? 'Hidden' : 'Shown',
    form: 'plain',
  }
  return [
    ...diffText('Id', before.id, after.id, 'formula'),
    ...(isNamed ? diffText('Name', nameOf(before), nameOf(after)) : []),
    ...((before.parent && idNow(before.parent)) === after.parent ? [] : [move]),
    ...(visibility.before === visibility.after ? [] : [visibility]),
    ...diffConfig(after.kind, withImplied(before), withImplied(after)),
  ]
}

function diffConfig(kind: string, before: JsonObject | undefined, after: JsonObject | undefined): SettingChange[] {
  if (kind === 'table') return diffTable(before, after)
  return diffSettings(kind, kindOf(kind)?.config, before, after)
}

/** Whether a call is safe to repeat follows from its method or its statement, unless it is set. */
function withImplied({ kind, config }: WorkflowNode): JsonObject {
  if (kind === 'query') return { repeatable: looksLikeRead(String(config.sql)), ...config }
  return kind === 'action' && !config.operation ? { repeatable: isRepeatable(config, {}), ...config } : config
}

function edgesUnderNewIds({ before, idNow }: Sides): WorkflowEdge[] {
  return before.edges.map(({ from, port, to }) => ({ from: idNow(from), port, to: idNow(to) }))
}

function diffEdges(sides: Sides): EdgeChange[] {
  const [keysBefore, keysAfter] = [edgeKeys(edgesUnderNewIds(sides)), edgeKeys(sides.after.edges)]
  const [had, has] = [new Set(keysBefore), new Set(keysAfter)]
  const describe = (edge: WorkflowEdge, index: number, change: EdgeChange['change']): EdgeChange => {
    const name = change === 'added' ? sides.nameAfter : sides.nameBefore
    return { change, ...edge, index, fromName: name(edge.from), toName: name(edge.to) }
  }
  return [
    ...sides.after.edges.flatMap((edge, index) =>
      had.has(keysAfter[index] as string) ? [] : describe(edge, index, 'added'),
    ),
    ...sides.before.edges.flatMap((edge, index) =>
      has.has(keysBefore[index] as string) ? [] : describe(edge, index, 'removed'),
    ),
  ]
}

/** The paths from one port start in the order of their edges. Gives the changes by the key of their node. */
function diffPathOrders(sides: Sides): Map<string, SettingChange[]> {
  const earlier = edgesByPort(edgesUnderNewIds(sides))
  const changes = new Map<string, SettingChange[]>()
  for (const [outlet, edges] of edgesByPort(sides.after.edges)) {
    const former = earlier.get(outlet) ?? []
    if (!isReordered(edgeKeys(former), edgeKeys(edges))) continue
    const { from, port } = edges[0] as WorkflowEdge
    const label = port === DEFAULT_PORT ? 'Order of paths' : `Order of paths from "${port}"`
    const targets = (list: WorkflowEdge[]): string => list.map(({ to }) => sides.nameAfter(to)).join(', ')
    const change: SettingChange = { label, before: targets(former), after: targets(edges), form: 'plain' }
    changes.set(keyOf(from), [...(changes.get(keyOf(from)) ?? []), change])
  }
  return changes
}

function edgesByPort(edges: WorkflowEdge[]): Map<string, WorkflowEdge[]> {
  const groups = new Map<string, WorkflowEdge[]>()
  for (const edge of edges) {
    const outlet = `${keyOf(edge.from)}:${edge.port}`
    if (!groups.get(outlet)?.push(edge)) groups.set(outlet, [edge])
  }
  return groups
}

/** A part that only one side uses shows as a change of the node or module that uses it. */
function diffParts(earlier: FrozenWorkflow, later: FrozenWorkflow): SettingChange[] {
  const calls = Object.entries(later.calls).flatMap(([key, { version, hash }]) => {
    const former = own(earlier.calls, key)
    if (!former || former.hash === hash) return []
    return diffText(`Sub-workflow "${key}"`, `Version ${former.version}`, `Version ${version}`)
  })
  const modules = Object.entries(later.modules).flatMap(([name, code]) =>
    diffText(`Module "${name}"`, own(earlier.modules, name) ?? code, code, 'script'),
  )
  const asText = (operation: unknown): string => writeJson(operation, { pretty: true })
  const operations = Object.entries(later.operations).flatMap(([key, operation]) =>
    diffText(`Operation "${key}"`, asText(own(earlier.operations, key) ?? operation), asText(operation), 'script'),
  )
  return [...calls, ...modules, ...operations]
}
