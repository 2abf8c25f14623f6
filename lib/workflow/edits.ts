// The changes that an author makes to a draft. Each gives a new file that shares all it did not touch.
// Nodes are named by their index or key, since a draft may hold one id twice.
import { kindOf, portsOf } from '../nodes/registry'
import type { Json } from '../value'
import type { WorkflowEdge, WorkflowFile, WorkflowNode } from './file'
import { edgeKeys, nodeKeys } from './keys'
import { layOut, positionsOf } from './layout'
import { byIndex, carry, makeRoom, placed, withFramesPinned } from './moves'
import { Nesting } from './nesting'
import { moveNotes, removeNotes, withNotesFollowing } from './notes'
import { outlineOf } from './outline'
import { boxesOf } from './placement'
import { readAt, type SettingPath, writeAt } from './setting-path'
import type { Point } from './shape'

/** Nodes, edges and notes, by their keys. */
export interface Parts {
  nodes: string[]
  edges: string[]
  notes?: string[]
}

/** `stem`, or else `stem_2`, `stem_3` and so on. */
export function freeName(stem: string, taken: Iterable<string>): string {
  const names = new Set(taken)
  let name = stem
  for (let count = 2; names.has(name); count++) name = `${stem}_${count}`
  return name
}

/** A node fresh from the palette. Its id is none that a dangling edge or parent still names. */
export function newNode({ nodes, edges }: WorkflowFile, kind: string): WorkflowNode {
  const { title = kind, blank = {} } = kindOf(kind) ?? {}
  const stem = kind === 'trigger' ? 'start' : kind
  const id = freeName(stem, [
    ...nodes.flatMap((node) => [node.id, node.parent ?? node.id]),
    ...edges.flatMap(({ from, to }) => [from, to]),
  ])
  // Requesters see the name as their first step, and know no "Trigger".
  const name = kind === 'trigger' ? 'Request form' : title
  return { id, kind, name: name + id.slice(stem.length).replace('_', ' '), config: blank }
}

export function addNode(file: WorkflowFile, node: WorkflowNode): WorkflowFile {
  return { ...file, nodes: [...file.nodes, node] }
}

export function addEdge(file: WorkflowFile, edge: WorkflowEdge): WorkflowFile {
  return { ...file, edges: [...file.edges, edge] }
}

/** A node takes its content with it, and its edges unless another with its id is left. */
export function removeParts(file: WorkflowFile, parts: Partial<Parts>): WorkflowFile {
  const removed = new Set(new Nesting(file.nodes).withContent(indexesOf(file, parts.nodes ?? [])))
  const nodes = withFramesPinned(file).nodes.filter((_, index) => !removed.has(index))
  const gone = new Set(file.nodes.map(({ id }) => id))
  for (const { id } of nodes) gone.delete(id)
  const unwanted = new Set(parts.edges)
  const keys = edgeKeys(file.edges)
  const edges = file.edges.filter(
    ({ from, to }, index) => !unwanted.has(keys[index] as string) && !gone.has(from) && !gone.has(to),
  )
  const isSame = nodes.length === file.nodes.length && edges.length === file.edges.length
  return removeNotes(isSame ? file : { ...file, nodes, edges }, parts.notes)
}

export function indexesOf({ nodes }: WorkflowFile, keys: Iterable<string>): number[] {
  const wanted = new Set(keys)
  return nodeKeys(nodes).flatMap((key, index) => (wanted.has(key) ? index : []))
}

export function updateNode(file: WorkflowFile, index: number, change: Partial<WorkflowNode>): WorkflowFile {
  return { ...file, nodes: file.nodes.map((node, place) => (place === index ? { ...node, ...change } : node)) }
}

/** Its edges follow, unless another node keeps the old id. */
export function changeId(file: WorkflowFile, index: number, id: string): WorkflowFile {
  const old = file.nodes[index]?.id
  const changed = updateNode(file, index, { id })
  if (changed.nodes.some((node) => node.id === old)) return changed
  const follow = (end: string): string => (end === old ? id : end)
  return {
    ...changed,
    nodes: changed.nodes.map((node) => (node.parent === old ? { ...node, parent: id } : node)),
    edges: file.edges.map((edge) => ({ ...edge, from: follow(edge.from), to: follow(edge.to) })),
  }
}

/** Changes a setting, or removes it if `value` is undefined. A port that goes with it takes its edges along. */
export function configure(file: WorkflowFile, index: number, path: SettingPath, value: Json | undefined): WorkflowFile {
  const node = file.nodes[index]
  if (!node) return file
  const config = writeAt(node.config, path, value)
  const ports = portsOf({ ...node, config })
  const lost = portsOf(node).filter((port) => !ports.includes(port))
  const updated = updateNode(file, index, { config })
  // More ports can make a node wider, and with it the frames around it.
  const changed = ports.length > portsOf(node).length ? makeRoom(file, updated, [index]) : updated
  if (lost.length === 0) return changed
  return { ...changed, edges: file.edges.filter(({ from, port }) => from !== node.id || !lost.includes(port)) }
}

/** Changes the setting that names a port, such as a Decision's rule. The port keeps its edges. */
export function renamePort(file: WorkflowFile, index: number, path: SettingPath, name: string): WorkflowFile {
  const node = file.nodes[index]
  if (!node) return file
  const old = readAt(node.config, path)
  if (old === name) return file
  const config = writeAt(node.config, path, name)
  const isShared = portsOf({ ...node, config }).some((port) => port === old)
  const edges = file.edges.flatMap((edge) => {
    if (edge.from !== node.id || edge.port !== old) return [edge]
    return isShared ? [edge, { ...edge, port: name }] : [{ ...edge, port: name }]
  })
  const pin = node.pin && node.pin.port === old && !isShared ? { pin: { ...node.pin, port: name } } : {}
  return { ...updateNode(file, index, { config, ...pin }), edges }
}

/** Takes the keys of notes too. Each node stays in its container, whose frame follows. */
export function moveNodes(file: WorkflowFile, byKey: ReadonlyMap<string, Point>): WorkflowFile {
  const nesting = new Nesting(file.nodes)
  const corners = byIndex(file, byKey)
  const moved = placed(file, carry(nesting, boxesOf(file), corners))
  return moveNotes(makeRoom(file, moved, nesting.outermost([...corners.keys()])), byKey)
}

export function tidy(file: WorkflowFile): WorkflowFile {
  return withNotesFollowing(file, placed(file, layOut(outlineOf(file))))
}

/** Gives a position to each node that has none. */
export function withPositions(file: WorkflowFile): WorkflowFile {
  if (file.nodes.every(({ position }) => position)) return withFramesPinned(file)
  return placed(file, positionsOf(outlineOf(file)))
}
