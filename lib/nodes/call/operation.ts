// One operation of an imported API description, with every reference resolved. A version freezes those that it calls.
import { z } from 'zod'
import { ANY, type Shape } from '../../expression/shape'
import { type JsonObject, own } from '../../value'
import { httpMethods } from '../work'

/** OpenAPI's styles, with Swagger's `tsv`, and `json` for a parameter that is described by its `content`. */
const styles = [
  'simple',
  'label',
  'matrix',
  'form',
  'spaceDelimited',
  'pipeDelimited',
  'tabDelimited',
  'deepObject',
  'json',
] as const

export interface Writing {
  style: (typeof styles)[number]
  explode: boolean
  /** In a query, characters such as `/` and `:` are not encoded. */
  allowReserved?: boolean
}

export interface ValueType {
  type: 'any' | 'text' | 'number' | 'boolean' | 'list' | 'object' | 'file'
  description?: string
  /** The only values that it takes, as text. */
  choices?: string[]
  /** What the service takes it to be when it is left out, as text. */
  fallback?: string
  item?: ValueType
  fields?: Member[]
}

/** A field of an object. In a form or multipart body, it may say how it is written. */
export interface Member extends ValueType, Partial<Writing> {
  name: string
  required?: boolean
  /** It is a credential, which the connection supplies. */
  isSupplied?: boolean
  mediaType?: string
}

const typeSettings = {
  type: z.enum(['any', 'text', 'number', 'boolean', 'list', 'object', 'file']),
  description: z.string().optional(),
  choices: z.array(z.string()).optional(),
  fallback: z.string().optional(),
  item: z.lazy((): z.ZodType<ValueType> => valueType).optional(),
  fields: z.array(z.lazy((): z.ZodType<Member> => member)).optional(),
}
const writing = z.strictObject({ style: z.enum(styles), explode: z.boolean(), allowReserved: z.boolean().optional() })
const naming = { name: z.string(), required: z.boolean().optional(), isSupplied: z.boolean().optional() }
const valueType = z.strictObject(typeSettings)
const member = writing.partial().extend({ ...typeSettings, ...naming, mediaType: z.string().optional() })
const parameter = writing.extend({ ...typeSettings, ...naming, in: z.enum(['path', 'query', 'header', 'cookie']) })

export const bodyTypes = ['json', 'form', 'multipart', 'text', 'file'] as const

export const operationSchema = z.strictObject({
  id: z.string().min(1).max(200),
  summary: z.string(),
  description: z.string().optional(),
  /** Its first tag. */
  group: z.string().optional(),
  isDeprecated: z.boolean().optional(),
  method: z.enum(httpMethods),
  /** Under the connection's base URL, with `{name}` for each parameter. */
  path: z.string(),
  parameters: z.array(parameter),
  /** Without a media type, a file is sent under its own. */
  body: valueType.extend({ as: z.enum(bodyTypes), mediaType: z.string().optional(), required: z.boolean() }).optional(),
  /** The media type that is asked for, and what a good reply's body holds. */
  accept: z.string().optional(),
  reply: valueType.optional(),
})

export type Operation = z.infer<typeof operationSchema>
export type OperationSummary = Pick<Operation, 'id' | 'summary' | 'group' | 'isDeprecated' | 'method' | 'path'>
export type Parameter = z.infer<typeof parameter>
export type BodyType = (typeof bodyTypes)[number]

/** By `operationKey`. */
export type Operations = Record<string, Operation>

/** No connection has a slash in its name. */
export function operationKey(connection: string, id: string): string {
  return `${connection}/${id}`
}

/** Takes an Action's config, as it is written or checked. */
export function operationKeyOf({ connection, operation }: Partial<Record<string, unknown>>): string | undefined {
  return typeof connection === 'string' && typeof operation === 'string'
    ? operationKey(connection, operation)
    : undefined
}

export function operationOf(config: Partial<Record<string, unknown>>, operations: Operations): Operation | undefined {
  const key = operationKeyOf(config)
  return key === undefined ? undefined : own(operations, key)
}

export function operationKeysIn(nodes: { kind: string; config: JsonObject }[]): string[] {
  const keys = nodes.flatMap(({ kind, config }) => (kind === 'action' && operationKeyOf(config)) || [])
  return [...new Set(keys)].sort()
}

/** Its key in an Action's `parameters`: its name or, where two share one, such as `query:id`. */
export function settingOf(parameter: Parameter, { parameters }: Operation): string {
  const isShared = parameters.some((other) => other.name === parameter.name && other.in !== parameter.in)
  return isShared ? `${parameter.in}:${parameter.name}` : parameter.name
}

/** Every object stays open, since services send more than they describe. */
export function shapeOfType({ type, item, fields, choices }: ValueType): Shape {
  if (type === 'file' || type === 'any') return ANY
  if (type === 'list') return { type, item: item && shapeOfType(item) }
  if (type !== 'object') return { type, choices: type === 'text' ? choices : undefined }
  return { type, isOpen: true, fields: fields && new Map(fields.map((field) => [field.name, shapeOfType(field)])) }
}

export function summaryOf({ id, summary, group, isDeprecated, method, path }: Operation): OperationSummary {
  return { id, summary, group, isDeprecated, method, path }
}

/** What a search looks in. */
export function wordsOf({ id, summary, group = '', method, path }: OperationSummary): string {
  return [id, summary, group, method, path].join(' ').toLowerCase()
}

/** An operation is found if it has them all. */
export function wordsSought(search: string): string[] {
  return search.toLowerCase().split(/\s+/).filter(Boolean)
}
