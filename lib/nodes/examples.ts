import type { Json, JsonObject } from '../value'
import { type Field, holdsValue, settleForm } from './fields'

const LONGEST_EXAMPLE = 10_000
const EXAMPLE_CONTEXT = { now: Date.UTC(2030, 0, 1), request: {} }

/** Made-up values that the form would take, to show what an expression gives before there is any real data. */
export function exampleValues(fields: Field[]): JsonObject {
  const made = madeUp(fields)
  // A field that these values do not show keeps its example, since there is more to learn from one than from none.
  return { ...made, ...settleForm(fields, made, EXAMPLE_CONTEXT).values }
}

/** The computed fields that have a value in a full form, but none once every optional field and cell is left empty. */
export function computedFromOptional(fields: Field[]): Set<string> {
  const computed = fields.filter(({ compute, required }) => compute !== undefined && !required)
  if (computed.length === 0) return new Set()
  const full = settleForm(fields, madeUp(fields), EXAMPLE_CONTEXT).values
  const bare = settleForm(fields, leastOf(fields), EXAMPLE_CONTEXT).values
  return new Set(computed.map(({ name }) => name).filter((name) => name in full && !(name in bare)))
}

/** Line items keep a row, so that its cells can be the empty ones. */
function leastOf(fields: Field[]): JsonObject {
  const given = fields.filter((field) => holdsValue(field) && (field.required || field.fields))
  return Object.fromEntries(
    given.map((field) => [field.name, field.fields ? [leastOf(field.fields)] : exampleOf(field)]),
  )
}

function madeUp(fields: Field[]): JsonObject {
  return Object.fromEntries(fields.filter(holdsValue).map((field) => [field.name, exampleOf(field)]))
}

function exampleOf(field: Field): Json {
  const { min = -Infinity, max = Infinity, minLength = 0, maxLength, options = [] } = field
  const count = Math.min(Math.max(1, min), max)
  switch (field.type) {
    case 'number':
    case 'money':
      return Math.min(Math.max(100, min), max)
    case 'boolean':
      return true
    case 'date':
      return '2030-01-15'
    case 'datetime':
      return '2030-01-15T09:30:00Z'
    case 'email':
    case 'person':
      return 'someone@example.com'
    case 'choice':
      return options[0] ?? ''
    case 'choices':
      return options.slice(0, count)
    case 'file': {
      const file = { id: '', name: `example${field.accept?.[0] ?? '.pdf'}`, size: 1024, type: 'application/pdf' }
      return field.multiple ? Array.from({ length: count }, () => file) : file
    }
    case 'lines':
      return Array.from({ length: count }, () => madeUp(field.fields ?? []))
    case 'text':
    case 'long_text':
      return 'Example'.padEnd(Math.min(minLength, LONGEST_EXAMPLE), '.').slice(0, maxLength)
    case 'section':
      return null
  }
}
