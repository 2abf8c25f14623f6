// The workflow file. Only its outline is checked here, because an unfinished draft must still save.
import { z } from 'zod'
import { limits } from '../limits'
import { isObject, type JsonObject } from '../value'

export const DEFAULT_PORT = 'out'

// z.record would copy the object and drop a key named `__proto__`.
const jsonObject = z.custom<JsonObject>(isObject, 'must be an object')
const identifier = z.string().min(1).max(64)

export const workflowKeySchema = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9_-]{0,63}$/,
    'must be 1 to 64 small letters, digits, "-" or "_", starting with a letter or digit',
  )

const nodeSchema = z.strictObject({
  id: identifier,
  kind: identifier,
  name: z.string().max(200).optional(),
  config: jsonObject.default({}),
  position: z.strictObject({ x: z.number(), y: z.number() }).optional(),
  parent: identifier.optional(),
})

const edgeSchema = z.strictObject({ from: identifier, port: z.string().max(64).default(DEFAULT_PORT), to: identifier })

export const workflowFileSchema = z.strictObject({
  format: z.literal(1),
  key: workflowKeySchema,
  name: z.string().trim().min(1).max(200),
  description: z.string().max(2000).optional(),
  settings: jsonObject.default({}),
  vars: jsonObject.default({}),
  nodes: z.array(nodeSchema).max(limits.nodesPerWorkflow),
  edges: z.array(edgeSchema).max(limits.edgesPerWorkflow),
})

export type WorkflowFile = z.infer<typeof workflowFileSchema>
export type WorkflowNode = z.infer<typeof nodeSchema>
export type WorkflowEdge = z.infer<typeof edgeSchema>

/** What people call a node: its name, or its id if it has none. */
export function nameOf(node: Pick<WorkflowNode, 'id' | 'name'>): string {
  return node.name?.trim() || node.id
}

export function blankWorkflow(key: string, name: string): WorkflowFile {
  return { format: 1, key, name, settings: {}, vars: {}, nodes: [], edges: [] }
}
