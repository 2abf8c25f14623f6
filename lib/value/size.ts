import type { Json, JsonObject } from './json'

export interface Measure {
  /** About the length of the value's JSON text, with a character counted as one byte. */
  size: number
  depth: number
}

const measures = new WeakMap<Json[] | JsonObject, Measure>()
/** Measuring a smaller value again is cheaper than remembering it. */
const WORTH_REMEMBERING = 256

/** Large parts are remembered, so passing a value on, or holding it many times over, costs nothing more. */
export function measure(value: Json): Measure {
  if (typeof value === 'string') return { size: value.length + 2, depth: 0 }
  if (typeof value !== 'object' || value === null) return { size: String(value).length, depth: 0 }

  const known = measures.get(value)
  if (known) return known

  const total: Measure = { size: 2, depth: 1 }
  const add = (item: Json, overhead: number): void => {
    const { size, depth } = measure(item)
    total.size += size + overhead
    total.depth = Math.max(total.depth, depth + 1)
  }
  if (Array.isArray(value)) for (const item of value) add(item, 1)
  else for (const [key, item] of Object.entries(value)) add(item, key.length + 4)

  if (total.size >= WORTH_REMEMBERING) measures.set(value, total)
  return total
}

/** A longer list, whose measure is known without going through the items that it had. */
export function appended(list: Json[], items: Json[]): Json[] {
  const longer = list.concat(items)
  const [before, added] = [measure(list), measure(items)]
  const BRACKETS = 2
  measures.set(longer, { size: before.size + added.size - BRACKETS, depth: Math.max(before.depth, added.depth) })
  return longer
}

export function formatBytes(bytes: number): string {
  const megabytes = bytes / 1024 / 1024
  return megabytes >= 1 ? `${Number(megabytes.toFixed(1))} MB` : `${Math.ceil(bytes / 1024)} KB`
}
