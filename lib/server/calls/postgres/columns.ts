// Turns the text in which PostgreSQL sends a value into JSON. What JSON cannot hold exactly stays text.
import Big from 'big.js'
import pg from 'pg'
import { limits } from '../../../limits'
import { type Json, JsonError, parseJson, parseNumber } from '../../../value'
import { giveUp } from '../give-up'

type Reader = (text: string) => Json
type Nested = string | null | Nested[]

const TEXT_ARRAY = 1009
const splitArray = pg.types.getTypeParser(TEXT_ARRAY as number) as (text: string) => Nested[]
/** The output, its list of rows, the row, and perhaps an array. */
const DEPTH_IN_OUTPUT = 4
const MOMENT = /^(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)(\.\d+)?(?:([+-])(\d\d)(?::(\d\d))?(?::(\d\d))?)?$/

const asText: Reader = (text) => text
const asFloat: Reader = (text) => (Number.isFinite(Number(text)) ? Number(text) : text)
const asJson: Reader = (text) => parseJson(text, limits.valueDepth - DEPTH_IN_OUTPUT)

function asDecimal(text: string): Json {
  if (!/^-?\d/.test(text) || text.length > limits.numberDigits || !Number.isFinite(Number(text))) return text
  const number = parseNumber(text)
  return new Big(String(number)).eq(text) ? number : text
}

/** In UTC if it has a zone. A Date would drop the microseconds, so they are carried past it. */
function asTimestamp(text: string): string {
  const [, day, time, fraction = '', sign, hours = 0, minutes = 0, seconds = 0] = MOMENT.exec(text) ?? []
  if (!day) return text
  if (!sign) return `${day}T${time}${fraction}`
  const offsetMs = 1000 * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds))
  const moment = new Date(Date.parse(`${day}T${time}Z`) + (sign === '+' ? -offsetMs : offsetMs))
  return moment.toISOString().replace('.000', fraction)
}

/** The ids of a type and of an array of it, which are the same in every database. */
const types: Record<string, [id: number, arrayId: number, read: Reader]> = {
  bool: [16, 1000, (text) => text === 't'],
  int2: [21, 1005, Number],
  int4: [23, 1007, Number],
  int8: [20, 1016, parseNumber],
  oid: [26, 1028, Number],
  float4: [700, 1021, asFloat],
  float8: [701, 1022, asFloat],
  numeric: [1700, 1231, asDecimal],
  json: [114, 199, asJson],
  jsonb: [3802, 3807, asJson],
  timestamp: [1114, 1115, asTimestamp],
  timestamptz: [1184, 1185, asTimestamp],
  date: [1082, 1182, asText],
  time: [1083, 1183, asText],
  timetz: [1266, 1270, asText],
  interval: [1186, 1187, asText],
  text: [25, TEXT_ARRAY, asText],
  varchar: [1043, 1015, asText],
  bpchar: [1042, 1014, asText],
  name: [19, 1003, asText],
  uuid: [2950, 2951, asText],
  bytea: [17, 1001, asText],
  inet: [869, 1041, asText],
}

const readers = new Map(
  Object.values(types).flatMap(([id, arrayId, read]): [number, Reader][] => [
    [id, read],
    [arrayId, (text) => readEach(splitArray(text), read)],
  ]),
)

export function readColumn(text: string | null, { name, dataTypeID }: pg.FieldDef): Json {
  try {
    return text === null ? null : (readers.get(dataTypeID) ?? asText)(text)
  } catch (error) {
    if (!(error instanceof JsonError)) throw error
    const message = 'A column holds JSON that is nested too deep, or has a number that is too large'
    throw giveUp('invalid_reply', message, `Column: ${name}`)
  }
}

function readEach(item: Nested, read: Reader): Json {
  if (item === null) return null
  return Array.isArray(item) ? item.map((inner) => readEach(inner, read)) : read(item)
}
