// The JSON Schema of the workflow file, for text editors and validators. `npm run kinds:write` writes it to public/.
import { z } from 'zod'
import { PLACEHOLDER } from '../nodes/placeholder'
import { kinds } from '../nodes/registry'
import { fieldName } from '../nodes/settings'
import { partsSchema, subworkflowSchema } from './export/format'
import { nodeSchema, workflowFileSchema } from './file'
import { settingsSchema } from './settings'

/**
 * A draft saves with any settings, but here they are held to what publishing takes. A node's config is chosen by
 * `if`, and not by `oneOf`, so that a validator complains of the node's own kind and not of all the others.
 */
export function workflowJsonSchema(): object {
  const names = z.registry<{ id: string }>()
  const define = <Schema extends z.ZodType>(id: string, schema: Schema): Schema => {
    names.add(schema as z.ZodType, { id })
    return schema
  }
  const refTo = (id: string): string => `#/definitions/${id}`

  const byKind = Object.entries(kinds).map(([name, { config, description }]) => {
    define(`${name}_config`, config)
    const needsConfig = !config.safeParse({}).success
    return {
      if: { properties: { kind: { const: name } }, required: ['kind'] },
      // biome-ignore lint/suspicious/noThenProperty: it is a keyword of JSON Schema
      then: {
        description,
        properties: { config: { $ref: refTo(`${name}_config`) } },
        ...(needsConfig && { required: ['config'] }),
      },
    }
  })
  const node = define(
    'node',
    nodeSchema.extend({ kind: z.enum([...Object.keys(kinds), PLACEHOLDER]) }).meta({ allOf: byKind }),
  )
  const content = {
    settings: define('settings', settingsSchema).optional(),
    vars: z.record(fieldName, z.unknown()).optional(),
    nodes: z.array(node),
  }
  define('edges', workflowFileSchema.shape.edges)
  const workflows = z.record(z.string(), subworkflowSchema.extend(content)).optional()
  define('file', workflowFileSchema.extend({ ...content, parts: partsSchema.extend({ workflows }).optional() }))

  const { schemas } = z.toJSONSchema(names, { target: 'draft-7', io: 'input', unrepresentable: 'any', uri: refTo })
  const { file, __shared: shared, ...named } = schemas
  const bare = ({ $schema: _, $id: __, ...schema }: Record<string, unknown> = {}): object => schema
  const whole = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Throughline workflow file',
    ...bare(file),
    definitions: {
      ...Object.fromEntries(Object.entries(named).map(([id, schema]) => [id, bare(schema)])),
      ...(shared?.definitions as object),
    },
  }
  // zod keeps what refers to itself in a document of its own, which is here part of the one.
  return JSON.parse(JSON.stringify(whole).replaceAll(refTo('__shared'), ''))
}
