// Reads a JSON Schema as the reference shows it: a type in a few words, and the fields under it.
import type { JsonSchema } from '@/lib/server/api/description/document'

export type Schemas = Record<string, JsonSchema>

export interface Member {
  name: string
  schema: JsonSchema
  isRequired: boolean
  description?: string
}

const nameOf = ($ref: string): string => $ref.slice($ref.lastIndexOf('/') + 1)
const asSchema = (value: unknown): JsonSchema | undefined =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as JsonSchema) : undefined

function resolve(schema: JsonSchema, schemas: Schemas): JsonSchema {
  const named = schema.$ref && schemas[nameOf(schema.$ref)]
  return named ? resolve(named, schemas) : schema
}

export function typeInWords(given: JsonSchema, schemas: Schemas): string {
  const schema = resolve(given, schemas)
  const choices = schema.anyOf ?? schema.oneOf
  if (choices) return [...new Set(choices.map((choice) => typeInWords(choice, schemas)))].join(' | ')
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const])
  if (values) return values.map((value) => JSON.stringify(value)).join(' | ')
  const item = asSchema(schema.items)
  if (item) return `list of ${typeInWords(item, schemas)}`
  return [schema.type ?? 'any JSON']
    .flat()
    .map((type) => (type === 'string' && schema.format) || type)
    .join(' | ')
}

export function limitsInWords({ minimum, maximum, maxLength, maxItems, default: usual }: JsonSchema): string {
  const isNarrow = maximum !== undefined && maximum < 2 ** 31 - 1
  const limits = [
    isNarrow && (minimum === undefined ? `up to ${maximum}` : `${minimum} to ${maximum}`),
    maxLength && `up to ${maxLength} characters`,
    maxItems && `up to ${maxItems}`,
    usual !== undefined && `default ${JSON.stringify(usual)}`,
  ]
  return limits.filter(Boolean).join(', ')
}

/** The fields of an object, or of the objects that it lists or maps to: one list for each form that it can take. */
export function formsOf(given: JsonSchema, schemas: Schemas): Member[][] {
  const schema = resolve(given, schemas)
  if (schema.properties) {
    const members = Object.entries(schema.properties).map(([name, property]) => {
      const inner = asSchema(property) ?? {}
      return {
        name,
        schema: inner,
        isRequired: schema.required?.includes(name) ?? false,
        description: inner.description,
      }
    })
    return [members]
  }
  const inner = schema.anyOf ?? schema.oneOf ?? [asSchema(schema.items) ?? asSchema(schema.additionalProperties)]
  return inner.flatMap((each) => (each ? formsOf(each, schemas) : []))
}
