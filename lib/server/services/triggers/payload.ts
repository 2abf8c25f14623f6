// From the bytes of a delivery to the input of a request.

import { type Field, holdsValue } from '../../../nodes/fields'
import { decodeUtf8, isNumeric, isObject, type Json, type JsonObject, own, parseNumber } from '../../../value'
import { parseMediaType } from '../../outbound/media-type'
import { ServiceError } from '../errors'
import { readJson } from '../input'

export interface Payload {
  value: Json
  /** It was form-encoded, so its numbers and its yeses and noes are text. */
  isAllText: boolean
}

const FORM = 'application/x-www-form-urlencoded'
/** As a browser's number field sends one, such as `05`, `.5` or `1e3`. */
const NUMBER = /^-?(\d{1,100}(\.\d{1,99})?|\.\d{1,99})(e[-+]?\d{1,2})?$/i
const YES_OR_NO: Record<string, boolean> = {
  true: true,
  on: true,
  yes: true,
  1: true,
  false: false,
  off: false,
  no: false,
  0: false,
}

export function readPayload(bytes: Uint8Array, contentType: string | null): Payload {
  const { essence, isJson } = parseMediaType(contentType ?? '')
  if (!isJson && ![FORM, 'text/plain', ''].includes(essence)) {
    throw new ServiceError(415, { code: 'unsupported_type', message: `Send the body as application/json or ${FORM}.` })
  }
  const text = decode(bytes)
  if (text.trim() === '') return { value: {}, isAllText: false }
  // `curl -d` calls JSON a form. A real form would have escaped the bracket.
  if (essence !== FORM || /^\s*[{[]/.test(text)) return { value: readJson(text), isAllText: false }

  const form = readForm(text)
  // GitHub and Slack wrap their JSON like this.
  const { payload } = form
  const isWrapped = Object.keys(form).length === 1 && typeof payload === 'string' && payload.startsWith('{')
  return isWrapped ? { value: readJson(payload), isAllText: false } : { value: form, isAllText: true }
}

function decode(bytes: Uint8Array): string {
  const text = decodeUtf8(bytes)
  if (text === undefined) throw notUtf8()
  return text
}

function notUtf8(): ServiceError {
  return new ServiceError(400, { code: 'invalid_body', message: 'The body is not UTF-8.' })
}

/** A name that comes more than once gives a list. */
function readForm(text: string): JsonObject {
  const lists = new Map<string, string[]>()
  for (const [name, value] of new URLSearchParams(text.trimEnd())) {
    // It stands where an escape was not UTF-8, and the letter would be lost.
    if (value.includes('\uFFFD')) throw notUtf8()
    const list = lists.get(name) ?? []
    list.push(value)
    lists.set(name, list)
  }
  return Object.fromEntries([...lists].map(([name, list]) => [name, list.length === 1 ? (list[0] as string) : list]))
}

/** A sender adds fields when it likes, so those that the form does not have are left out, in its rows too. */
export function inputFrom({ value, isAllText }: Payload, fields: Field[]): Json {
  const takesList = fields.length === 0 || fields.some(({ name }) => name === 'items')
  const given = Array.isArray(value) && takesList ? { items: value } : value
  return fields.length === 0 ? given : declaredIn(given, fields, isAllText)
}

function declaredIn(given: Json, fields: Field[], isAllText: boolean): Json {
  if (!isObject(given)) return given
  const entries = fields.filter(holdsValue).flatMap((field): [string, Json][] => {
    const value = own(given, field.name)
    if (value === undefined || (isAllText && value === '')) return []
    const { fields: cells } = field
    if (cells && Array.isArray(value)) return [[field.name, value.map((row) => declaredIn(row, cells, isAllText))]]
    return [[field.name, isAllText && typeof value === 'string' ? typed(field, value) : value]]
  })
  return Object.fromEntries(entries)
}

/** What does not fit stays text, for the form to refuse. */
function typed({ type }: Field, text: string): Json {
  if (type === 'choices') return [text]
  if (type === 'boolean') return own(YES_OR_NO, text.toLowerCase()) ?? text
  const isNumber = (type === 'number' || type === 'money') && NUMBER.test(text)
  return isNumber ? parseNumber(text) : text
}

/** The text or number at a path such as `event.id`. */
export function idAt(body: Json, path: string): string | undefined {
  let value: Json | undefined = body
  for (const key of path.split('.')) {
    if (Array.isArray(value)) value = value[Number(key)]
    else value = isObject(value) ? own(value, key) : undefined
  }
  return typeof value === 'string' || isNumeric(value) ? String(value) : undefined
}
