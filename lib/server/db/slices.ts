// Cuts a list, object or text into slices that stay the same when something is added at its end.
import type { Json, JsonObject } from '../../value'

export type Shape = 'list' | 'object' | 'text'
export type Slice = Json[] | string

const ITEMS_PER_SLICE = 64
const CHARACTERS_PER_SLICE = 8192

/** `rest` holds the items, or the one piece of text, that do not fill a slice. An object is its keys and values in turn. */
export function cut(value: Json[] | JsonObject | string): { shape: Shape; slices: Slice[]; rest: Json[] } {
  const isText = typeof value === 'string'
  const sequence = isText || Array.isArray(value) ? value : Object.entries(value).flat(1)
  const length = isText ? CHARACTERS_PER_SLICE : ITEMS_PER_SLICE
  const count = Math.floor(sequence.length / length)
  const rest = sequence.slice(count * length)
  return {
    shape: isText ? 'text' : Array.isArray(value) ? 'list' : 'object',
    slices: Array.from({ length: count }, (_, index) => sequence.slice(index * length, (index + 1) * length)),
    rest: typeof rest === 'string' ? [rest] : rest,
  }
}

export function join(shape: Shape, slices: Slice[], rest: Json[]): Json {
  if (shape === 'text') return [...slices, ...rest].join('')
  const items = [...(slices as Json[][]), rest].flat(1)
  if (shape === 'list') return items
  return Object.fromEntries(Array.from({ length: items.length / 2 }, (_, pair) => items.slice(2 * pair, 2 * pair + 2)))
}

/** By identity, which is quick. Values are never changed in place. */
export function isSameSlice(left: Slice, right: Slice): boolean {
  if (typeof left === 'string' || typeof right === 'string') return left === right
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false
  return true
}
