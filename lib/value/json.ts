import Big from 'big.js'

/**
 * A JSON value. An integer past 2^53 is a bigint, unless JSON wrote it with an exponent. Any other is a number.
 * Values are shared between steps and cached by identity, so they are never changed in place.
 */
export type Json = null | boolean | number | bigint | string | Json[] | JsonObject

export interface JsonObject {
  [key: string]: Json
}

export type JsonType = 'null' | 'boolean' | 'number' | 'text' | 'list' | 'object'

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function isNumeric(value: unknown): value is number | bigint {
  return typeof value === 'number' || typeof value === 'bigint'
}

/** The type's name, as messages to users spell it. */
export function typeOf(value: Json): JsonType {
  if (value === null) return 'null'
  if (Array.isArray(value)) return 'list'
  if (isNumeric(value)) return 'number'
  if (typeof value === 'string') return 'text'
  return typeof value === 'boolean' ? 'boolean' : 'object'
}

/** Reads a key that users chose, without finding `constructor` and the like on the prototype. */
export function own<Value>(record: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined
}

/** Equality by content. The order of keys does not count, and nothing is converted. */
export function isEqual(left: Json, right: Json): boolean {
  if (left === right) return true
  // By their digits: 1e23 is not exactly ten to the 23rd as a double, but it is as JSON.
  if (isNumeric(left) && isNumeric(right)) return typeof left !== typeof right && Big(String(left)).eq(String(right))
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => isEqual(item, right[index] as Json))
  }
  if (!isObject(left) || !isObject(right)) return false
  const entries = Object.entries(left)
  return (
    entries.length === Object.keys(right).length &&
    entries.every(([key, item]) => Object.hasOwn(right, key) && isEqual(item, right[key] as Json))
  )
}
