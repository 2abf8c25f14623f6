import { limits } from '../../limits'
import { isNumeric, isObject, type Json, JsonError, type JsonObject, parseJson, typeOf, writeJson } from '../../value'
import { arithmeticCost, textToNumber } from '../decimal'
import { quoteData } from '../error'
import { setField, toKey, toText } from '../values'
import type { Builtin, Call } from './builtin'

/** How much slower than copying it is to parse text, or to read it as a number. */
const PARSING_FACTOR = 8

function entriesOf(call: Call): [string, Json][] {
  const entries = Object.entries(call.object(0))
  call.budget.spend(entries.length)
  return entries
}

function toJson(call: Call, value: Json, sortKeys = false): string {
  call.budget.spendOnContent(value)
  const text = writeJson(value, { sortKeys })
  call.budget.reserveText(text.length)
  return text
}

function toNumber(call: Call): Json {
  const value = call.value(0)
  if (isNumeric(value)) return value
  if (typeof value === 'boolean') return Number(value)
  if (typeof value !== 'string') throw call.mismatch('text', value)
  call.budget.spendOnText(value.length * PARSING_FACTOR)
  const number = textToNumber(value.trim())
  if (number === undefined) throw call.invalid('needs text such as "12.5"', `It was given ${quoteData(value)}`)
  call.budget.spend(arithmeticCost(number))
  return number
}

function unique(call: Call): Json[] {
  const seen = new Set<string>()
  return call.list(0).filter((item) => {
    const identity = isNumeric(item) ? toText(item, call.budget) : toJson(call, item, true)
    return !seen.has(identity) && seen.add(identity)
  })
}

function range(call: Call): Json[] {
  const bound = (position: number): number =>
    call.integerBetween(position, -Number.MAX_SAFE_INTEGER + 1, Number.MAX_SAFE_INTEGER - 1)
  const [start, end] = call.has(1) ? [bound(0), bound(1)] : [0, bound(0)]
  const step = call.integer(2, 1)
  if (step === 0) throw call.invalid('needs a step other than 0')
  const length = Math.max(0, Math.ceil((end - start) / step))
  call.budget.spend(length)
  return call.budget.admit(Array.from({ length }, (_, index) => start + index * step))
}

function groupBy(call: Call): JsonObject {
  const groups = new Map<string, Json[]>()
  call.list(0).forEach((item, index, list) => {
    const key = toKey(call.callback(1)(item, index, list), call.budget)
    const group = groups.get(key)
    if (group) group.push(item)
    else groups.set(key, [item])
  })
  return call.budget.admit(Object.fromEntries(groups))
}

function fromEntries(call: Call): JsonObject {
  const object: JsonObject = {}
  for (const entry of call.list(0)) {
    if (!Array.isArray(entry) || entry.length !== 2) throw call.invalid('needs a list of [key, value] pairs')
    setField(object, toKey(entry[0] as Json, call.budget), entry[1] as Json)
  }
  return call.budget.admit(object)
}

function isEmpty(call: Call): boolean {
  const value = call.value(0)
  if (typeof value === 'string' || Array.isArray(value)) return value.length === 0
  return isObject(value) ? entriesOf(call).length === 0 : value === null
}

function readJson(call: Call): Json {
  const text = call.text(0)
  call.budget.spendOnText(text.length * PARSING_FACTOR)
  try {
    return parseJson(text)
  } catch (error) {
    if (!(error instanceof JsonError)) throw error
    throw call.invalid(`needs valid JSON, nested at most ${limits.valueDepth} deep`, error.message)
  }
}

function percentEncode(call: Call): string {
  const text = toText(call.value(0), call.budget)
  call.budget.spendOnText(text.length * PARSING_FACTOR)
  if (!text.isWellFormed()) throw call.invalid('cannot encode half of a surrogate pair')
  const encoded = encodeURIComponent(text)
  call.budget.reserveText(encoded.length)
  return encoded
}

export const dataFunctions: Builtin<null>[] = [
  {
    name: 'number',
    aliases: ['Number'],
    parameters: ['value'],
    description: 'Reads text as a number. Text that is empty or holds anything else is an error.',
    run: toNumber,
  },
  {
    name: 'text',
    aliases: ['String'],
    parameters: ['value'],
    description: 'A number or boolean as text.',
    run: (call) => toText(call.value(0), call.budget),
  },
  {
    name: 'boolean',
    aliases: ['Boolean'],
    parameters: ['value'],
    description: 'False for false, null, 0 and "", and true for anything else.',
    run: (call) => Boolean(call.value(0)),
  },
  {
    name: 'typeOf',
    parameters: ['value'],
    description: 'One of "null", "boolean", "number", "text", "list" and "object".',
    run: (call) => typeOf(call.value(0)),
  },
  {
    name: 'isList',
    aliases: ['Array.isArray'],
    parameters: ['value'],
    description: 'Whether the value is a list.',
    run: (call) => Array.isArray(call.value(0)),
  },
  {
    name: 'isEmpty',
    parameters: ['value'],
    description: 'True for null, "", [] and {}. False for anything else, 0 and false included.',
    run: isEmpty,
  },
  {
    name: 'keys',
    aliases: ['Object.keys'],
    parameters: ['object'],
    description: "A list of the object's keys.",
    run: (call) => entriesOf(call).map(([key]) => key),
  },
  {
    name: 'values',
    aliases: ['Object.values'],
    parameters: ['object'],
    description: "A list of the object's values.",
    run: (call) => entriesOf(call).map(([, value]) => value),
  },
  {
    name: 'entries',
    aliases: ['Object.entries'],
    parameters: ['object'],
    description: 'A list of [key, value] pairs.',
    run: (call) => call.budget.admit(entriesOf(call)),
  },
  {
    name: 'fromEntries',
    aliases: ['Object.fromEntries'],
    parameters: ['pairs'],
    description: 'An object made from a list of [key, value] pairs.',
    run: fromEntries,
  },
  {
    name: 'groupBy',
    aliases: ['Object.groupBy'],
    parameters: ['list', 'item => key'],
    description: 'An object that holds, under each key, the items that have it.',
    run: groupBy,
  },
  {
    name: 'unique',
    parameters: ['list'],
    description: 'The list without items that equal an earlier one.',
    run: unique,
  },
  {
    name: 'range',
    parameters: ['start', 'end?', 'step?'],
    description: 'The whole numbers from start up to, but without, end. range(n) counts from 0.',
    run: range,
  },
  {
    name: 'parseJson',
    aliases: ['JSON.parse'],
    parameters: ['text'],
    description: 'The value that a JSON text holds.',
    run: readJson,
  },
  {
    name: 'toJson',
    aliases: ['JSON.stringify'],
    parameters: ['value'],
    description: 'The value as JSON text.',
    run: (call) => toJson(call, call.value(0)),
  },
  {
    name: 'encodeURIComponent',
    parameters: ['value'],
    description: 'The value percent-encoded, for a URL that is built by hand.',
    run: percentEncode,
  },
]
