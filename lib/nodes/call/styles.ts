// Writes a value as a parameter, in the styles of OpenAPI 3.1.1 ("Style Examples"), which follow RFC 6570.
import { isObject, type Json, writeJson } from '../../value'
import { StepFailure } from '../failure'
import type { Writing } from './operation'

export type Pair = [name: string, value: string]

/** How a value is written where nothing else is said: a list repeats its name, and an object has brackets. */
export const USUAL: Writing = { style: 'deepObject', explode: true }

const SEPARATORS: Partial<Record<Writing['style'], string>> = {
  spaceDelimited: ' ',
  pipeDelimited: '|',
  tabDelimited: '\t',
}

type Escape = (text: string) => string

export const unescaped: Escape = (text) => text

export function percentEncode(text: string): string {
  if (text.isWellFormed()) return encodeURIComponent(text)
  throw new StepFailure({ code: 'invalid_url', message: 'A URL or a form cannot hold half of a surrogate pair' })
}

export function asText(value: Json): string {
  return typeof value === 'string' ? value : writeJson(value)
}

/** What is encoded already stays so. `&`, `=`, `+`, `#` and brackets would change a query, so they are still encoded. */
function keepingReserved(text: string): string {
  return percentEncode(text).replace(/%(?:3A|2F|3F|40|24|2C|3B|25(?=[\da-fA-F]{2}))/g, decodeURIComponent)
}

/** For a query, a cookie or a form. Null is left out. */
export function toPairs(
  name: string,
  value: Json,
  writing: Writing,
  escaping: Escape = writing.allowReserved ? keepingReserved : percentEncode,
): Pair[] {
  const { style, explode } = writing
  if (value === null) return []
  if (style === 'json') return [[escaping(name), escaping(writeJson(value))]]
  if (typeof value !== 'object') return [[escaping(name), escaping(asText(value))]]
  if (style === 'deepObject') {
    const repeats = Array.isArray(value) && value.every((item) => item === null || typeof item !== 'object')
    return Object.entries(value).flatMap(([key, item]) =>
      toPairs(repeats ? name : `${name}[${key}]`, item, writing, escaping),
    )
  }

  const members = membersOf(value, escaping)
  if (explode) return members.map(([key, text]) => [key ?? escaping(name), text])
  const separator = SEPARATORS[style]
  return members.length === 0 ? [] : [[escaping(name), flatten(members).join(separator ? escaping(separator) : ',')]]
}

/** For a path or a header. */
export function toSegment(name: string, value: Json, { style, explode }: Writing, escaping: Escape): string {
  if (style === 'json') return escaping(writeJson(value))
  if (style === 'matrix') {
    const pairs = toPairs(name, value, { style: 'form', explode }, escaping)
    return pairs.map(([key, text]) => (text === '' ? `;${key}` : `;${key}=${text}`)).join('')
  }
  const members = membersOf(typeof value === 'object' && value !== null ? value : [value], escaping)
  const texts = explode ? members.map(([key, text]) => (key === undefined ? text : `${key}=${text}`)) : flatten(members)
  if (style === 'label') return `.${texts.join(explode ? '.' : ',')}`
  const separator = SEPARATORS[style]
  return texts.join(separator ? escaping(separator) : ',')
}

export function joinPairs(pairs: Pair[], separator = '&'): string {
  return pairs.map((pair) => pair.join('=')).join(separator)
}

type Member = [key: string | undefined, text: string]

function membersOf(value: Extract<Json, object>, escaping: Escape): Member[] {
  return Object.entries(value)
    .filter(([, item]) => item !== null)
    .map(([key, item]) => [isObject(value) ? escaping(key) : undefined, escaping(asText(item))])
}

function flatten(members: Member[]): string[] {
  return members.flat().filter((text) => text !== undefined)
}
