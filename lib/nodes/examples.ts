import type { Json, JsonObject } from '../value'
import type { Field } from './fields'

/** Made-up values that the form would take, to show what an expression gives before there is any real data. */
export function exampleValues(fields: Field[]): JsonObject {
  return Object.fromEntries(fields.map((field) => [field.name, exampleOf(field)]))
}

function exampleOf({ type, min = -Infinity, max = Infinity, options }: Field): Json {
  switch (type) {
    case 'number':
      return Math.min(Math.max(100, min), max)
    case 'boolean':
      return true
    case 'date':
      return '2030-01-15'
    case 'email':
      return 'someone@example.com'
    case 'choice':
      return options?.[0] ?? ''
    case 'text':
    case 'long_text':
      return 'Example'
  }
}
