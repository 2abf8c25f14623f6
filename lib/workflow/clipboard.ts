// Copying a part of a workflow, and pasting it into any workflow. The part travels as a fragment of the workflow file.
import { z } from 'zod'
import { limits } from '../limits'
import { formatBytes, isObject, type Json, JsonError, type JsonObject, parseJson, writeJson } from '../value'
import { moveInto } from './container-edits'
import { refuseMove, refuseNotes } from './edit-rules'
import { freeName, indexesOf, type Parts, withPositions } from './edits'
import { blankWorkflow, nameOf, type WorkflowFile, type WorkflowNode, workflowFileSchema } from './file'
import { textsIn } from './find'
import { nodeKeys } from './keys'
import { shifted, withFramesPinned } from './moves'
import { type Level, Nesting } from './nesting'
import { boxOfNote, noteKeys, notesOf, withNotes } from './notes'
import { boxesOf, clearOf } from './placement'
import { rewriteReads } from './rename-reads'
import { type Box, boundsOf, type Point, snap } from './shape'

const { format, vars, nodes, edges, notes } = workflowFileSchema.shape
/** Other keys are dropped, so a whole workflow file can be pasted too. */
const fragmentSchema = z.object({ format, vars, nodes, edges: edges.default([]), notes })

export type Fragment = z.infer<typeof fragmentSchema>

export interface Refusal {
  refusal: string
}

export interface Pasted {
  file: WorkflowFile
  /** What was added, to be selected. */
  parts: Parts
  /** What the author should know of it. */
  remarks: string[]
}

const MOST_NAMED = 3

/** The nodes with their content, the edges among them, the variables that they use, and the notes. */
export function copyParts(file: WorkflowFile, parts: Parts): Fragment | undefined {
  const copied = new Set(new Nesting(file.nodes).withContent(indexesOf(file, parts.nodes)))
  const nodes = withFramesPinned(file).nodes.filter((_, index) => copied.has(index))
  const notes = notesOf(file, parts.notes)
  if (nodes.length + notes.length === 0) return undefined
  return selfContained({
    format: 1,
    vars: variablesOf(nodes, file.vars),
    nodes,
    edges: file.edges,
    ...(notes.length > 0 && { notes }),
  })
}

/** Without the edges and parents that lead out of it. */
function selfContained(fragment: Fragment): Fragment {
  const ids = new Set(fragment.nodes.map(({ id }) => id))
  const nesting = new Nesting(fragment.nodes)
  const nodes = fragment.nodes.map((node, index) => {
    const { parent: _, ...free } = node
    return nesting.parentOf(index) === undefined ? free : node
  })
  return { ...fragment, nodes, edges: fragment.edges.filter(({ from, to }) => ids.has(from) && ids.has(to)) }
}

/** The words of the settings that mention `root`. It goes by the text, since a setting may be unfinished. */
function wordsBeside(root: 'vars' | 'steps', nodes: WorkflowNode[]): Set<string> {
  const mention = new RegExp(`\\b${root}\\b`)
  const texts = nodes.flatMap(({ config }) => textsIn(config)).filter(({ text }) => mention.test(text))
  return new Set(texts.flatMap(({ text }) => text.split(/[^\p{L}\p{N}_]+/u)))
}

function variablesOf(nodes: WorkflowNode[], declared: JsonObject): JsonObject {
  const used = wordsBeside('vars', nodes)
  for (const { kind, config } of nodes) {
    const changes = kind === 'update' && Array.isArray(config.set) ? config.set : []
    for (const change of changes) if (isObject(change) && typeof change.name === 'string') used.add(change.name)
  }
  return Object.fromEntries(Object.entries(declared).filter(([name]) => used.has(name)))
}

export function writeFragment(fragment: Fragment): string {
  return writeJson(fragment)
}

/** Gives undefined for text that is plainly something else. */
export function readFragment(text: string): Fragment | Refusal | undefined {
  if (!/^\s*\{/.test(text) || !text.includes('"nodes"')) return undefined
  if (isTooLarge(text)) return { refusal: `The clipboard holds more than ${formatBytes(limits.workflowFileBytes)}.` }
  let value: Json
  try {
    value = parseJson(text)
  } catch (error) {
    if (!(error instanceof JsonError)) throw error
    return { refusal: `The clipboard's JSON is broken or cut short. ${error.message}` }
  }
  const parsed = fragmentSchema.safeParse(value)
  if (parsed.success) return parsed.data
  const [issue] = parsed.error.issues
  return {
    refusal: `The clipboard holds no part of a Throughline workflow. At ${issue?.path.join('.')}: ${issue?.message}.`,
  }
}

function isTooLarge(json: string): boolean {
  return json.length > limits.workflowFileBytes || new TextEncoder().encode(json).length > limits.workflowFileBytes
}

/** Adds a fragment with its middle at `at`, or beside what is in the way there, in the container `level`. */
export function paste(file: WorkflowFile, fragment: Fragment, at: Point, level: Level): Pasted | Refusal {
  const trigger = file.nodes.find(({ kind }) => kind === 'trigger')
  const kept = trigger ? undefined : fragment.nodes.find(({ kind }) => kind === 'trigger')
  const nodes = fragment.nodes.filter((node) => node.kind !== 'trigger' || node === kept)
  const part = selfContained({ ...fragment, nodes })
  const isTriggerLeftOut = nodes.length < fragment.nodes.length
  if (nodes.length + (part.notes?.length ?? 0) === 0) {
    return { refusal: isTriggerLeftOut ? 'A workflow has only one Trigger.' : 'There is nothing to paste.' }
  }
  const crowded = refuseCounts(file, part)
  if (crowded) return { refusal: crowded }

  // What read the Trigger that is left out reads this workflow's own.
  const standIns = fragment.nodes.flatMap(({ id, kind }) =>
    trigger && kind === 'trigger' ? [[id, trigger.id] as const] : [],
  )
  const { unsure, ...renewed } = withNewIds(file, part, new Map(standIns))
  const copy = withPositions({ ...blankWorkflow(file.key, file.name), ...renewed })
  const newVariables = Object.entries(variablesOf(nodes, part.vars)).filter(([name]) => !Object.hasOwn(file.vars, name))
  const added = {
    ...file,
    vars: newVariables.length > 0 ? { ...file.vars, ...Object.fromEntries(newVariables) } : file.vars,
    nodes: [...file.nodes, ...copy.nodes],
    edges: [...file.edges, ...copy.edges],
  }
  const roots = new Nesting(copy.nodes).membersOf(undefined).map((index) => file.nodes.length + index)
  const misplaced = roots.length > 0 ? refuseMove(added, roots, level) : undefined
  if (misplaced) return { refusal: misplaced }

  const pasted = landed(file, added, copy, { roots, at, level })
  const tooMany = refuseCounts(pasted, { nodes: [], edges: [] })
  if (tooMany) return { refusal: tooMany }
  if (isTooLarge(writeJson(pasted)))
    return { refusal: `The draft would be larger than ${formatBytes(limits.workflowFileBytes)}.` }

  const keys = nodeKeys(pasted.nodes)
  const names = newVariables.map(([name]) => name)
  return {
    file: pasted,
    parts: {
      nodes: roots.map((index) => keys[index] as string),
      edges: [],
      notes: noteKeys(pasted).slice(file.notes?.length ?? 0),
    },
    remarks: [
      ...(isTriggerLeftOut ? ['The Trigger was left out, since a workflow has only one.'] : []),
      ...(names.length > 0 ? [`Added the ${names.length === 1 ? 'variable' : 'variables'} ${names.join(', ')}.`] : []),
      ...unsure
        .slice(0, MOST_NAMED)
        .map((node) => `Check "${nameOf(node)}": it may still read the nodes that were copied, not their copies.`),
    ],
  }
}

function refuseCounts(file: WorkflowFile, part: Pick<Fragment, 'nodes' | 'edges' | 'notes'>): string | undefined {
  if (file.nodes.length + part.nodes.length > limits.nodesPerWorkflow)
    return `A workflow has at most ${limits.nodesPerWorkflow} nodes.`
  if (file.edges.length + part.edges.length > limits.edgesPerWorkflow)
    return `A workflow has at most ${limits.edgesPerWorkflow} edges.`
  return refuseNotes(file, part.notes?.length ?? 0)
}

interface Renewed extends Fragment {
  /** The nodes whose reads could not all be rewritten, as when a setting does not parse. */
  unsure: WorkflowNode[]
}

/** Leaves room in an id or a name for the number that is put after it. */
const LONGEST_STEM = { id: 56, name: 190 }

/** An id that the workflow does not have yet is kept, so what read a node before it was cut reads it again. */
function withNewIds(file: WorkflowFile, part: Fragment, standIns: ReadonlyMap<string, string>): Renewed {
  const inUse = new Set([
    ...file.nodes.flatMap(({ id, parent }) => [id, parent ?? id]),
    ...file.edges.flatMap(({ from, to }) => [from, to]),
  ])
  // Nor may a new id catch a read of a node that was not copied.
  const avoided = new Set([...inUse, ...part.nodes.map(({ id }) => id), ...wordsBeside('steps', part.nodes)])
  const names = new Set(file.nodes.map(({ name }) => name))
  const newIds = new Map<string, string>()

  const renamed = part.nodes.map((node) => {
    const id = inUse.has(node.id) ? nextFree(node.id.slice(0, LONGEST_STEM.id), '_', avoided) : node.id
    inUse.add(id)
    avoided.add(id)
    if (!newIds.has(node.id)) newIds.set(node.id, id)
    if (!node.name || !names.has(node.name)) return { ...node, id }
    const name = nextFree(node.name.slice(0, LONGEST_STEM.name), ' ', names)
    names.add(name)
    return { ...node, id, name }
  })

  const renames = [...standIns, ...newIds]
    .filter(([old, id]) => old !== id)
    .flatMap(([old, to]) => ['steps', 'callbacks'].map((root) => ({ path: [root, old], to })))
  const follow = (id: string): string => newIds.get(id) ?? id
  const noteIds = file.notes?.map(({ id }) => id) ?? []
  const rewritten = renamed.map((node) =>
    rewriteReads(node.parent === undefined ? node : { ...node, parent: follow(node.parent) }, renames),
  )
  return {
    ...part,
    nodes: rewritten.map(({ node }) => node),
    unsure: rewritten.flatMap(({ node, leftovers }) => (leftovers.length > 0 ? node : [])),
    edges: part.edges.map((edge) => ({ ...edge, from: follow(edge.from), to: follow(edge.to) })),
    notes: part.notes?.map((note) => {
      const id = freeName('note', noteIds)
      noteIds.push(id)
      return { ...note, id }
    }),
  }
}

/** The copy of `check_2` is `check_3`, and not `check_2_2`. */
function nextFree(text: string, separator: '_' | ' ', taken: ReadonlySet<string | undefined>): string {
  const stem = text.replace(new RegExp(`${separator}\\d{1,3}$`), '')
  let count = 2
  while (taken.has(stem + separator + count)) count++
  return stem + separator + count
}

interface Landing {
  /** The indexes of the copy's outermost nodes in the file that it was added to. */
  roots: number[]
  at: Point
  level: Level
}

/** Takes the copy from where it stood in its own workflow to its place in this one. */
function landed(
  file: WorkflowFile,
  added: WorkflowFile,
  copy: WorkflowFile,
  { roots, at, level }: Landing,
): WorkflowFile {
  const notes = copy.notes ?? []
  const bounds = boundsOf([...boxesOf(copy), ...notes.map(boxOfNote)])
  const wanted = { ...bounds, x: snap(at.x - bounds.width / 2), y: snap(at.y - bounds.height / 2) }
  const neighbours = new Nesting(file.nodes).membersOf(level).map((index) => boxesOf(file)[index] as Box)
  const corner = clearOf([...neighbours, ...(file.notes ?? []).map(boxOfNote)], wanted)
  let shift = { x: corner.x - bounds.x, y: corner.y - bounds.y }
  let result = shifted(added, roots, shift)

  const [first] = roots
  if (first !== undefined && level !== undefined) {
    result = moveInto(result, roots, level, new Map())
    const [from, to] = [boxesOf(added)[first] as Box, boxesOf(result)[first] as Box]
    shift = { x: to.x - from.x, y: to.y - from.y }
  }
  const moved = notes.map((note) => ({
    ...note,
    position: { x: note.position.x + shift.x, y: note.position.y + shift.y },
  }))
  return withNotes(result, [...(file.notes ?? []), ...moved])
}
