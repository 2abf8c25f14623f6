// The fields of a form. One definition validates in the browser, on the server and for the API.
import { z } from 'zod'
import { isNumeric, type Json, type JsonObject, own, typeOf } from '../value'
import { fieldName } from './settings'

export const fieldTypes = ['text', 'long_text', 'number', 'boolean', 'date', 'email', 'choice'] as const

const fieldSchema = z
  .strictObject({
    name: fieldName,
    type: z.enum(fieldTypes),
    label: z.string().max(200).optional(),
    help: z.string().max(1000).optional(),
    required: z.boolean().default(false),
    min: z.number().optional(),
    max: z.number().optional(),
    options: z.array(z.string().min(1)).optional(),
  })
  .superRefine((field, context) => {
    const refuse = (setting: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [setting], message })
    if (field.type === 'choice' && !field.options?.length) refuse('options', 'must list at least one choice')
    if (field.type !== 'choice' && field.options) refuse('options', 'is only for a choice')
    for (const bound of ['min', 'max'] as const) {
      if (field.type !== 'number' && field[bound] !== undefined) refuse(bound, 'is only for a number')
    }
    if ((field.min ?? -Infinity) > (field.max ?? Infinity)) refuse('min', 'must not be above max')
  })

export const fieldsSchema = z.array(fieldSchema).superRefine((fields, context) => {
  const names = new Set<string>()
  for (const [index, { name }] of fields.entries()) {
    if (names.has(name)) context.addIssue({ code: 'custom', path: [index, 'name'], message: `repeats "${name}"` })
    names.add(name)
  }
})

export type Field = z.infer<typeof fieldSchema>

export interface FieldProblem {
  field: string
  /** A sentence that names the field, and does not quote its value. */
  message: string
}

const isoDate = z.iso.date()
const email = z.email()
const MOST_UNKNOWN_FIELDS_LISTED = 10

export function labelOf(field: Field): string {
  return field.label?.trim() || field.name
}

/** What is wrong with a form's values. A form with no fields takes any object. */
export function checkValues(fields: Field[], values: JsonObject): FieldProblem[] {
  if (fields.length === 0) return []
  const problems = fields.flatMap((field) => {
    const complaint = complaintAbout(field, own(values, field.name))
    return complaint ? [{ field: field.name, message: `${labelOf(field)} ${complaint}` }] : []
  })
  const declared = new Set(fields.map((field) => field.name))
  const unknown = Object.keys(values).filter((name) => !declared.has(name))
  for (const name of unknown.slice(0, MOST_UNKNOWN_FIELDS_LISTED)) {
    problems.push({ field: name, message: `The form has no field "${name}"` })
  }
  return problems
}

/** What a form's own rules can know besides its values. */
export interface FormContext {
  now: number
  request: JsonObject
}

/** The values that count when a form is submitted with these, and what is wrong with them. */
export function settleForm(
  fields: Field[],
  given: JsonObject,
  _context: FormContext,
): { values: JsonObject; problems: FieldProblem[] } {
  return { values: given, problems: checkValues(fields, given) }
}

/** Without the values that the form does not ask for. */
export function keepDeclared(fields: Field[], values: JsonObject): JsonObject {
  if (fields.length === 0) return values
  return Object.fromEntries(Object.entries(values).filter(([name]) => fields.some((field) => field.name === name)))
}

function complaintAbout(field: Field, value: Json | undefined): string | undefined {
  if (value === undefined || value === null) return field.required ? 'is required' : undefined
  if (field.type === 'boolean') return typeof value === 'boolean' ? undefined : mismatch('true or false', value)
  if (field.type === 'number') {
    if (!isNumeric(value)) return mismatch('a number', value)
    if (field.min !== undefined && value < field.min) return `must be at least ${field.min}`
    return field.max !== undefined && value > field.max ? `must be at most ${field.max}` : undefined
  }
  if (typeof value !== 'string') return mismatch('text', value)
  if (field.required && value.trim() === '') return 'is required'
  if (field.type === 'date' && !isoDate.safeParse(value).success) return 'must be a date, written as YYYY-MM-DD'
  if (field.type === 'email' && !email.safeParse(value).success) return 'must be an email address'
  if (field.type === 'choice' && !field.options?.includes(value)) return `must be one of: ${field.options?.join(', ')}`
  return undefined
}

function mismatch(expected: string, value: Json): string {
  return `must be ${expected} (${typeOf(value)} was given)`
}

/** The fields of a form's output. */
export function namesOf(fields: Field[]): string[] | 'any' {
  return fields.length > 0 ? fields.map((field) => field.name) : 'any'
}
