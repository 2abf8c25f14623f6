// What an author can write about a field.
import { z } from 'zod'
import { limits } from '../../limits'
import type { JsonObject } from '../../value'
import { fieldName, source } from '../settings'

export const fieldTypes = [
  'text',
  'long_text',
  'number',
  'money',
  'date',
  'datetime',
  'boolean',
  'choice',
  'choices',
  'person',
  'email',
  'file',
  'lines',
  'section',
] as const

export type FieldType = (typeof fieldTypes)[number]

export interface Field {
  name: string
  type: FieldType
  label?: string
  help?: string
  required: boolean
  /** Of a number or an amount, its value. Of choices, files and rows, how many there are. */
  min?: number
  max?: number
  minLength?: number
  maxLength?: number
  options?: string[]
  currency?: string
  /** A file field then holds a list. */
  multiple?: boolean
  /** The endings that a file's name may have, such as `.pdf`. */
  accept?: string[]
  /** Those of each row. */
  fields?: Field[]
  default?: string
  compute?: string
  showIf?: string
  rules?: { check: string; message: string }[]
}

export interface FieldProblem {
  /** A field's name or, in a row, a path such as `lines.0.price`. */
  field: string
  /** A sentence that names the field, and does not quote its value. */
  message: string
}

export type FileValue = { id: string; name: string; size: number; type: string }

const allBut = (...others: FieldType[]): FieldType[] => fieldTypes.filter((type) => !others.includes(type))
const BOUNDED: FieldType[] = ['number', 'money', 'choices', 'file', 'lines']

/** The settings that only some types take, and how to say which. */
const particular = {
  min: [BOUNDED, 'a number, or a field that holds several things'],
  max: [BOUNDED, 'a number, or a field that holds several things'],
  minLength: [['text', 'long_text'], 'text'],
  maxLength: [['text', 'long_text'], 'text'],
  options: [['choice', 'choices'], 'a choice'],
  currency: [['money'], 'money'],
  multiple: [['file'], 'a file'],
  accept: [['file'], 'a file'],
  fields: [['lines'], 'line items'],
  default: [allBut('section'), 'a field that holds a value'],
  rules: [allBut('section'), 'a field that holds a value'],
  compute: [allBut('section', 'lines', 'file', 'person'), 'text, numbers, dates and choices'],
} satisfies Partial<Record<keyof Field, [FieldType[], string]>>

export function takesSetting(type: string, setting: string): boolean {
  if (setting === 'required') return type !== 'section'
  const types: string[] | undefined = Object.entries(particular).find(([name]) => name === setting)?.[1][0]
  return types?.includes(type) ?? true
}

export const rowFieldTypes = allBut('lines', 'section')

const length = z.number().int().min(0).optional()
const settings = z.strictObject({
  name: fieldName,
  type: z.enum(fieldTypes),
  label: z.string().max(200).optional(),
  help: z.string().max(1000).optional(),
  required: z.boolean().default(false),
  min: z.number().optional(),
  max: z.number().optional(),
  minLength: length,
  maxLength: length,
  options: z.array(z.string().min(1)).optional(),
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/, 'must be a code of three capitals, such as EUR')
    .optional(),
  multiple: z.boolean().optional(),
  accept: z.array(z.string().regex(/^(\.[a-z0-9]+)+$/, 'must be an ending in lower case, such as .pdf')).optional(),
  default: source.optional(),
  compute: source.optional(),
  showIf: source.optional(),
  rules: z
    .array(z.strictObject({ check: source, message: source.max(500) }))
    .max(limits.forms.rulesPerField)
    .optional(),
})

function* misfitsOf(field: Field): Iterable<[setting: string, message: string]> {
  const { type, min, max } = field
  for (const [setting, [, takers]] of Object.entries(particular)) {
    const isSet = field[setting as keyof Field] !== undefined
    if (isSet && !takesSetting(type, setting)) yield [setting, `is only for ${takers}`]
  }
  if (takesSetting(type, 'options') && !field.options?.length) yield ['options', 'must list at least one choice']
  if (type === 'money' && !field.currency) yield ['currency', 'must be set']
  if (type === 'lines' && !field.fields?.length) yield ['fields', 'must have at least one field']
  if (type === 'section' && field.required) yield ['required', 'is not for a section']
  if (field.compute && field.default) yield ['default', 'is not for a computed field']
  if ((min ?? -Infinity) > (max ?? Infinity)) yield ['min', 'must not be above max']
  if ((field.minLength ?? 0) > (field.maxLength ?? Infinity)) yield ['minLength', 'must not be above the maximum']

  if (type !== 'choices' && type !== 'file' && type !== 'lines') return
  const most = type === 'choices' ? (field.options?.length ?? 0) : mostOf({ ...field, max: undefined })
  for (const [setting, count] of Object.entries({ min, max })) {
    if (count === undefined || (Number.isInteger(count) && count >= 0 && count <= most)) continue
    yield [setting, `must be a whole number from 0 to ${most}`]
  }
}

function listOf(field: z.ZodType<Field>): z.ZodType<Field[]> {
  const fitting = field.superRefine((written, context) => {
    for (const [setting, message] of misfitsOf(written)) context.addIssue({ code: 'custom', path: [setting], message })
  })
  return z
    .array(fitting)
    .max(limits.forms.fields)
    .superRefine((fields, context) => {
      const names = new Set<string>()
      for (const [index, { name }] of fields.entries()) {
        if (names.has(name)) context.addIssue({ code: 'custom', path: [index, 'name'], message: `repeats "${name}"` })
        names.add(name)
      }
    })
}

export const fieldsSchema = listOf(
  settings.extend({ fields: listOf(settings.extend({ type: z.enum(rowFieldTypes) })).optional() }),
)

export function labelOf(field: Field): string {
  return field.label?.trim() || field.name
}

export function holdsValue({ type }: Field): boolean {
  return type !== 'section'
}

export function holdsList({ type, multiple }: Field): boolean {
  return type === 'choices' || type === 'lines' || (type === 'file' && multiple === true)
}

/** How many rows or files it takes. */
export function mostOf({ type, multiple, max }: Field): number {
  if (type === 'file') return multiple ? (max ?? limits.files.perField) : 1
  return max ?? (type === 'lines' ? limits.forms.rows : Infinity)
}

/** Whether every submission of the form has a value for it. A form in the browser always sends a yes or a no. */
export function isAlwaysGiven(field: Field, form: Field[]): boolean {
  const section = form.slice(0, form.indexOf(field)).findLast(({ type }) => type === 'section')
  if (field.showIf || section?.showIf) return false
  return field.required || field.type === 'boolean' || field.compute !== undefined
}

/** Without the values that the form does not ask for. */
export function keepDeclared(fields: Field[], values: JsonObject): JsonObject {
  if (fields.length === 0) return values
  const names = new Set(namesOf(fields))
  return Object.fromEntries(Object.entries(values).filter(([name]) => names.has(name)))
}

/** The fields of a form's output. */
export function namesOf(fields: Field[]): string[] | 'any' {
  return fields.length > 0 ? fields.filter(holdsValue).map((field) => field.name) : 'any'
}
