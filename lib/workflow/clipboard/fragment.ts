// Copying a part of a workflow. It travels as a fragment of the workflow file.
import { z } from 'zod'
import { limits } from '../../limits'
import { formatBytes, isObject, type Json, JsonError, type JsonObject, parseJson, writeJson } from '../../value'
import { indexesOf, type Parts } from '../edits'
import { type WorkflowFile, type WorkflowNode, workflowFileSchema } from '../file'
import { textsIn } from '../find'
import { withFramesPinned } from '../moves'
import { Nesting } from '../nesting'
import { notesOf } from '../notes'

const { format, vars, nodes, edges, notes } = workflowFileSchema.shape
/** Other keys are dropped, so a whole workflow file can be pasted too. */
const fragmentSchema = z.object({ format, vars, nodes, edges: edges.default([]), notes })

export type Fragment = z.infer<typeof fragmentSchema>

export interface Refusal {
  refusal: string
}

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
export function selfContained(fragment: Fragment): Fragment {
  const ids = new Set(fragment.nodes.map(({ id }) => id))
  const nesting = new Nesting(fragment.nodes)
  const nodes = fragment.nodes.map((node, index) => {
    const { parent: _, ...free } = node
    return nesting.parentOf(index) === undefined ? free : node
  })
  return { ...fragment, nodes, edges: fragment.edges.filter(({ from, to }) => ids.has(from) && ids.has(to)) }
}

/** The words of the settings that mention `root`. It goes by the text, since a setting may be unfinished. */
export function wordsBeside(root: 'vars' | 'steps', nodes: WorkflowNode[]): Set<string> {
  const mention = new RegExp(`\\b${root}\\b`)
  const texts = nodes.flatMap(({ config }) => textsIn(config)).filter(({ text }) => mention.test(text))
  return new Set(texts.flatMap(({ text }) => text.split(/[^\p{L}\p{N}_]+/u)))
}

export function variablesOf(nodes: WorkflowNode[], declared: JsonObject): JsonObject {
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

export function isTooLarge(json: string): boolean {
  return json.length > limits.workflowFileBytes || new TextEncoder().encode(json).length > limits.workflowFileBytes
}
