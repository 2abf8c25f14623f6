// From what was typed into a form to the values of a request.
import Big from 'big.js'
import { type Field, type FieldProblem, labelOf, settleForm } from '@/lib/nodes/fields'
import { isObject, type Json, JsonError, type JsonObject, parseJson, parseNumber } from '@/lib/value'

/** The text of a field's control. Null where the browser withholds it, as it does with half a date. */
export type Typed = (field: Field) => string | null

export interface Filling {
  values: JsonObject
  problems: FieldProblem[]
}

type Reading = { value?: Json; complaint?: string }

export const JSON_INPUT = 'input'

const PLAIN_NUMBER = /^[-+]?(\d+|\d*\.\d+)$/
const COULD_BE_THOUSANDS = /^[-+]?[1-9]\d{0,2}\.\d{3}$/

/** `locale` is the typist's. Without one, it is the runtime's own. */
export function readValues(fields: Field[], typed: Typed, locale?: string): Filling {
  const readings = fields.map((field) => ({ field, ...readField(field, typed(field), locale) }))
  const values: JsonObject = Object.fromEntries(
    readings.flatMap(({ field, value }) => (value === undefined ? [] : [[field.name, value]])),
  )
  const refused = settleForm(fields, values, { now: Date.now(), request: {} }).problems
  const problems = readings.flatMap(({ field, complaint }) =>
    complaint
      ? [{ field: field.name, message: `${labelOf(field)} ${complaint}` }]
      : refused.filter((problem) => problem.field === field.name),
  )
  return { values, problems }
}

function readField({ type }: Field, text: string | null, locale?: string): Reading {
  if (text === null) return { complaint: 'is not a whole date' }
  // An unticked box is an answer too.
  if (type === 'boolean') return { value: text !== '' }
  if (text.trim() === '') return {}
  if (type === 'number') return readNumber(text.trim(), locale)
  return { value: type === 'email' ? text.trim() : text }
}

/** Countries use commas and dots in opposite ways, so whatever could be read in two ways is refused. */
function readNumber(text: string, locale?: string): Reading {
  if (!PLAIN_NUMBER.test(text)) {
    return { complaint: 'must be a number like 1234.50, with a dot for decimals and no commas or spaces' }
  }
  if (COULD_BE_THOUSANDS.test(text) && (1_000_000).toLocaleString(locale).includes('.')) {
    return { complaint: `can be read in two ways. Write ${text.replace('.', '')}, or ${text}0 if you mean decimals` }
  }
  const digits = text.replace(/^\+/, '')
  try {
    const value = parseNumber(digits)
    return new Big(digits).eq(String(value)) ? { value } : { complaint: 'has more decimals than can be kept exactly' }
  } catch (error) {
    if (!(error instanceof JsonError)) throw error
    return { complaint: 'has too many digits' }
  }
}

/** The input of a workflow whose Trigger has no fields. */
export function readJsonInput(text: string): Filling {
  const refuse = (message: string): Filling => ({ values: {}, problems: [{ field: JSON_INPUT, message }] })
  try {
    const values = parseJson(text.trim() || '{}')
    return isObject(values) ? { values, problems: [] } : refuse('The input must be a JSON object, in { }')
  } catch (error) {
    if (!(error instanceof JsonError)) throw error
    return refuse(`This is not valid JSON: ${error.message}`)
  }
}
