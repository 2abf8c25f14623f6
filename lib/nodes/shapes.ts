// The shapes of what several kinds of node give.
import { ANY, BOOLEAN, DATE, NUMBER, objectOf, type Shape, TEXT } from '../expression/shape'
import type { Json } from '../value'
import { type Field, fieldsSchema } from './fields'

export const PERSON = objectOf({ id: TEXT, email: TEXT, name: TEXT })

/** What a step gives as `error` when it leaves by its failure port. */
export const FAULT = objectOf({ code: TEXT, message: TEXT, detail: ANY })

/** The one place that says what each type of field holds. */
function heldBy(field: Field): Shape {
  switch (field.type) {
    case 'text':
    case 'long_text':
    case 'email':
      return TEXT
    case 'number':
      return NUMBER
    case 'boolean':
      return BOOLEAN
    case 'date':
      return DATE
    case 'choice':
      return { ...TEXT, choices: field.options }
  }
}

export function shapeOfField(field: Field): Shape {
  // A form in the browser always sends a yes or a no.
  return { ...heldBy(field), label: field.label, isOptional: !field.required && field.type !== 'boolean' }
}

/** Takes the fields as written, and leaves out those that are still wrong. A form with none takes any object. */
export function shapeOfForm(written: Json | undefined): Shape {
  const entries = Array.isArray(written) ? written : []
  const fields = entries.flatMap((field) => fieldsSchema.safeParse([field]).data ?? [])
  return {
    type: 'object',
    fields: new Map(fields.map((field) => [field.name, shapeOfField(field)])),
    isOpen: fields.length === 0 || fields.length < entries.length,
  }
}
