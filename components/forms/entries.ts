// From what is in a form's controls to its values.
import { type Field, type FieldProblem, holdsValue, labelOf } from '@/lib/nodes/fields'
import { readNumber } from '@/lib/nodes/form/numbers'
import { rowTitle } from '@/lib/nodes/form/settle'
import { isObject, type Json, JsonError, type JsonObject, own, parseJson } from '@/lib/value'

/**
 * By field, its value or, for a number or date, the text that stands for it. A field with no entry is untouched, and
 * shows its default.
 */
export type Entries = JsonObject

/** The text is null where the browser withholds it, as it does with half a date. */
export type Typed = { typed: string | null; locale: string }

export function isTyped(entry: Json | undefined): entry is Typed {
  return isObject(entry) && 'typed' in entry
}

/** The one entry of a form that has no fields. */
export const JSON_INPUT = 'input'

export interface Reading {
  values: JsonObject
  problems: FieldProblem[]
}

export function readEntries(fields: Field[], entries: Entries, row = { path: '', title: '' }): Reading {
  const reading: Reading = { values: {}, problems: [] }
  for (const field of fields.filter(holdsValue)) {
    const entry = own(entries, field.name)
    const { value, complaint } = readEntry(field, entry)
    if (complaint) {
      reading.problems.push({ field: row.path + field.name, message: `${row.title}${labelOf(field)} ${complaint}` })
    }
    if (field.type === 'lines' && Array.isArray(value)) {
      const rows = value.filter(isObject).map((cells, index) => {
        const place = { path: `${field.name}.${index}.`, title: `${rowTitle(field, index)}: ` }
        return readEntries(field.fields ?? [], cells, place)
      })
      reading.values[field.name] = rows.map(({ values }) => values)
      reading.problems.push(...rows.flatMap(({ problems }) => problems))
    } else if (value !== undefined) reading.values[field.name] = value
    // Left out, it would take its default again.
    else if (entry !== undefined && field.default !== undefined) reading.values[field.name] = null
  }
  return reading
}

export function readEntry(field: Field, entry: Json | undefined): { value?: Json; complaint?: string } {
  // An unticked box is an answer too.
  if (entry === undefined) return field.type === 'boolean' && !field.default ? { value: false } : {}
  if (entry === null) return {}
  if (typeof entry === 'string') {
    return entry.trim() === '' ? {} : { value: field.type === 'email' ? entry.trim() : entry }
  }
  if (!isTyped(entry)) return { value: entry }
  if (entry.typed === null) return { complaint: `is not a whole date${field.type === 'date' ? '' : ' and time'}` }
  if (entry.typed.trim() === '') return {}
  if (field.type === 'date') return { value: entry.typed }
  return field.type === 'datetime' ? readMoment(entry.typed) : readNumber(entry.typed, entry.locale, field.currency)
}

const MINUTE_MS = 60_000

/** As a `datetime-local` control holds it: by the clock on the wall, here. */
export function onLocalClock(moment: Date): string {
  const shifted = new Date(moment.getTime() - moment.getTimezoneOffset() * MINUTE_MS)
  return Number.isNaN(shifted.getTime()) ? '' : shifted.toISOString().slice(0, 16)
}

function readMoment(local: string): { value?: Json; complaint?: string } {
  const moment = new Date(local)
  if (onLocalClock(moment) !== local) return { complaint: 'is a time that the clocks skip in your time zone' }
  const ahead = -moment.getTimezoneOffset()
  const offset = new Date(Math.abs(ahead) * MINUTE_MS).toISOString().slice(11, 16)
  return { value: `${local}:00${ahead < 0 ? '-' : '+'}${offset}` }
}

export function readJsonInput(text: string): Reading {
  const refuse = (message: string): Reading => ({ values: {}, problems: [{ field: JSON_INPUT, message }] })
  try {
    const values = parseJson(text.trim() || '{}')
    return isObject(values) ? { values, problems: [] } : refuse('The input must be a JSON object, in { }')
  } catch (error) {
    if (!(error instanceof JsonError)) throw error
    return refuse(`This is not valid JSON: ${error.message}`)
  }
}

export function rowsIn(value: Json | undefined): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : []
}
