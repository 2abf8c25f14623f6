// The shapes of what several kinds of node give.
import { ANY, BOOLEAN, DATE, listOf, NUMBER, objectOf, type Shape, TEXT } from '../expression/shape'
import type { Json } from '../value'
import { type Field, fieldsSchema, holdsValue, isAlwaysGiven } from './fields'

export const PERSON = objectOf({ id: TEXT, email: TEXT, name: TEXT })

/** What a step gives as `error` when it leaves by its failure port. */
export const FAULT = objectOf({ code: TEXT, message: TEXT, detail: ANY })

const FILE = objectOf({ id: TEXT, name: TEXT, size: NUMBER, type: TEXT })

/** The one place that says what each type of field holds. */
function heldBy(field: Field): Shape {
  switch (field.type) {
    case 'text':
    case 'long_text':
    case 'email':
    case 'person':
      return TEXT
    case 'number':
    case 'money':
      return NUMBER
    case 'boolean':
      return BOOLEAN
    case 'date':
      return DATE
    // Not a DATE: its offset varies, so `<` on its text would give wrong answers.
    case 'datetime':
      return TEXT
    case 'choice':
      return { ...TEXT, choices: field.options }
    case 'choices':
      return listOf({ ...TEXT, choices: field.options })
    case 'file':
      return field.multiple ? listOf(FILE) : FILE
    case 'lines':
      return listOf(shapeOfFields(field.fields ?? []))
    case 'section':
      return ANY
  }
}

function shapeOfField(field: Field, form: Field[]): Shape {
  return { ...heldBy(field), label: field.label, isOptional: !isAlwaysGiven(field, form) }
}

export function shapeOfFields(fields: Field[]): Shape {
  const held = fields.filter(holdsValue)
  return { type: 'object', fields: new Map(held.map((field) => [field.name, shapeOfField(field, fields)])) }
}

/** Takes the fields as written, and leaves out those that are still wrong. */
export function soundFields(written: Json | undefined): Field[] {
  return (Array.isArray(written) ? written : []).flatMap((field) => fieldsSchema.safeParse([field]).data ?? [])
}

/** A form with no fields takes any object. */
export function shapeOfForm(written: Json | undefined): Shape {
  const fields = soundFields(written)
  const isOpen = fields.length === 0 || fields.length < (written as Json[]).length
  return { ...shapeOfFields(fields), isOpen }
}
