// Writes a value for a parameter, by the type that the database expects there.
import { asText } from '../../../nodes/call/styles'
import { type Json, writeJson } from '../../../value'
import { giveUp } from '../give-up'

/** pg writes a list as an array. */
type Written = string | null | Written[]

const JSON_TYPES = [114, 3802]
const JSON_ARRAY_TYPES = [199, 3807]
const TEXT_TYPES = [25, 1043]

/** `number` is that of $1, $2 and so on. */
export function toParameter(value: Json, type: number, number: number): Written {
  if (value === null) return null
  if (JSON_TYPES.includes(type)) return writeJson(value)
  if (Array.isArray(value) && JSON_ARRAY_TYPES.includes(type))
    return value.map((item) => (item === null ? null : writeJson(item)))
  if (Array.isArray(value) && !TEXT_TYPES.includes(type)) return value.map((item) => toParameter(item, 0, number))

  const text = asText(value)
  if (text.isWellFormed() && !text.includes('\0')) return text
  throw giveUp(
    'type_mismatch',
    `Parameter $${number}: PostgreSQL's text cannot hold U+0000 or half of a surrogate pair`,
  )
}
