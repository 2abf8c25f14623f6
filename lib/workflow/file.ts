// The workflow file. Only its outline is checked here, because an unfinished draft must still save.
import { z } from 'zod'
import { limits } from '../limits'
import { keySchema } from '../nodes/settings'
import { isObject, type Json, type JsonObject } from '../value'

export const DEFAULT_PORT = 'out'

// z.record would copy the object and drop a key named `__proto__`.
export const jsonObject = z.custom<JsonObject>(isObject, 'must be an object')
const identifier = z.string().min(1).max(64)

const point = z.strictObject({ x: z.number(), y: z.number() })

/** What a test takes as the node's result, in place of running it. */
export const pinSchema = z.strictObject({
  output: z.custom<Json>((value) => value !== undefined, 'must be given').optional(),
  port: z.string().max(64).optional(),
})

/** A remark on the canvas. */
const noteSchema = z.strictObject({
  id: identifier,
  text: z.string().max(limits.commentLength),
  position: point,
  size: z.strictObject({ width: z.number().positive(), height: z.number().positive() }).optional(),
})

export const nodeSchema = z.strictObject({
  id: identifier,
  kind: identifier,
  name: z.string().max(200).optional(),
  config: jsonObject.default({}),
  position: point.optional(),
  parent: identifier.optional(),
  /** Left out of the Progress Path for those who do not see the data of steps. */
  hidden: z.boolean().optional(),
  pin: pinSchema.optional(),
  /** What an import has left for an author. Each entry refuses publishing until it is ticked off. */
  todo: z.array(z.string().max(limits.todo.length)).max(limits.todo.perNode).optional(),
})

const edgeSchema = z.strictObject({ from: identifier, port: z.string().max(64).default(DEFAULT_PORT), to: identifier })

export const workflowFileSchema = z.strictObject({
  /** For text editors. It is dropped when the file is saved as a draft. */
  $schema: z.string().max(2000).optional(),
  format: z.literal(1),
  key: keySchema,
  name: z.string().trim().min(1).max(200),
  description: z.string().max(2000).optional(),
  settings: jsonObject.default({}),
  vars: jsonObject.default({}),
  nodes: z.array(nodeSchema).max(limits.nodesPerWorkflow),
  edges: z.array(edgeSchema).max(limits.edgesPerWorkflow),
  notes: z.array(noteSchema).max(limits.notesPerWorkflow).optional(),
})

export type WorkflowFile = z.infer<typeof workflowFileSchema>
export type WorkflowNode = z.infer<typeof nodeSchema>
export type WorkflowEdge = z.infer<typeof edgeSchema>
export type CanvasNote = z.infer<typeof noteSchema>
export type Pin = z.infer<typeof pinSchema>

/** What people call a node: its name, or its id if it has none. */
export function nameOf(node: Pick<WorkflowNode, 'id' | 'name'>): string {
  return node.name?.trim() || node.id
}

export function blankWorkflow(key: string, name: string): WorkflowFile {
  return { format: 1, key, name, settings: {}, vars: {}, nodes: [], edges: [] }
}

/** Short enough to be a workflow's name. */
export function nameOfCopy(name: string): string {
  return `${name.slice(0, 190).toWellFormed()} (copy)`
}
