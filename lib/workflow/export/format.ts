// An export is a workflow file with one more key, `parts`, which holds what the workflow uses.
import { z } from 'zod'
import { limits } from '../../limits'
import { connectionSettingsSchema } from '../../nodes/call/connection'
import { operationKey, operationSchema } from '../../nodes/call/operation'
import { keySchema } from '../../nodes/settings'
import { workflowFileSchema } from '../file'

function named<Value extends z.ZodType>(name: z.ZodString, value: Value): z.ZodRecord<z.ZodString, Value> {
  const isFew = (record: object): boolean => Object.keys(record).length <= limits.partsPerExport
  return z.record(name, value).refine(isFew, `must hold at most ${limits.partsPerExport}`)
}

/** A sub-workflow's key. Where an export holds several versions of it, the others are `key@2` and so on. */
const label = z.string().regex(/^[a-z0-9][a-z0-9_-]{0,63}(@\d{1,3})?$/, 'must be the key of a workflow')

const modules = named(keySchema, z.string().max(limits.scriptLength))

const operations = z.record(z.string(), operationSchema).superRefine((written, context) => {
  for (const [key, { id }] of Object.entries(written)) {
    if (key === operationKey(connectionIn(key), id)) continue
    context.addIssue({ code: 'custom', path: [key], message: 'must be named by its connection, a slash and its id' })
  }
})

export const subworkflowSchema = workflowFileSchema.extend({
  /** What it froze, where that is not what the rest of the export uses. */
  froze: z
    .strictObject({
      workflows: z.record(keySchema, label).optional(),
      modules: modules.optional(),
      operations: operations.optional(),
    })
    .optional(),
})

export const partsSchema = z.strictObject({
  workflows: named(label, subworkflowSchema).default({}),
  modules: modules.default({}),
  connections: named(
    keySchema,
    z.strictObject({ title: z.string().max(200), settings: connectionSettingsSchema }),
  ).default({}),
  operations: operations.default({}),
})

export const exportSchema = workflowFileSchema
  .extend({ parts: partsSchema.optional() })
  .superRefine(({ key: ownKey, parts }, context) => {
    const workflows = parts?.workflows ?? {}
    for (const [name, { key, froze }] of Object.entries(workflows)) {
      const refuse = (path: string[], message: string): void =>
        context.addIssue({ code: 'custom', path: ['parts', 'workflows', name, ...path], message })
      if (key === ownKey) refuse(['key'], 'is the key of the exported workflow itself')
      else if (key !== name.split('@')[0]) refuse(['key'], `must be the key that it is listed under`)
      else if (!Object.hasOwn(workflows, key)) refuse([], `is another version of "${key}", which is not in the file`)
      for (const [called, label] of Object.entries(froze?.workflows ?? {})) {
        if (workflows[label]?.key !== called)
          refuse(['froze', 'workflows', called], 'names no version of it in the file')
      }
    }
  })

export type Export = z.infer<typeof exportSchema>
export type Parts = z.infer<typeof partsSchema>
export type Subworkflow = z.infer<typeof subworkflowSchema>

export const NO_PARTS: Parts = { workflows: {}, modules: {}, connections: {}, operations: {} }

export function connectionIn(operationKey: string): string {
  return operationKey.split('/')[0] as string
}
