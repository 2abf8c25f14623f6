// What operators, methods and templates all need to do with values.
import { isEqual, isNumeric, isObject, type Json, type JsonObject, own } from '../value'
import type { Budget } from './budget'
import { arithmeticCost, compare, numberToText } from './decimal'
import { describeType, ExpressionError, mismatch } from './error'

const DIGITS_PER_UNIT = 8

/** Null never becomes "null", nor an object "[object Object]". */
export function toText(value: Json, budget: Budget): string {
  if (typeof value === 'string') return value
  if (isNumeric(value)) {
    const digits = numberToText(value)
    budget.spend(Math.floor(digits.length / DIGITS_PER_UNIT))
    return digits
  }
  if (typeof value === 'boolean') return String(value)
  const advice = value === null ? 'Say what stands in for it, as in value ?? ""' : 'Use toJson(), or join() on a list'
  throw new ExpressionError('type_mismatch', `Cannot use ${describeType(value)} as text. ${advice}`)
}

export function joinTexts(texts: string[], separator: string, budget: Budget): string {
  const separators = Math.max(0, texts.length - 1) * separator.length
  budget.reserveText(texts.reduce((length, text) => length + text.length, separators))
  return texts.join(separator)
}

export function joinValues(values: Json[], separator: string, budget: Budget): string {
  const texts = values.map((value) => toText(value, budget))
  return joinTexts(texts, separator, budget)
}

export function areEqual(left: Json, right: Json, budget: Budget): boolean {
  if (typeof left === 'string' && typeof right === 'string') {
    if (left.length === right.length) budget.spendOnText(left.length)
  } else if (isNumeric(left) && isNumeric(right)) {
    return order(left, right, budget) === 0
  } else if (left && right && typeof left === 'object' && typeof right === 'object' && left !== right) {
    budget.spendOnContent(left)
    budget.spendOnContent(right)
  }
  return isEqual(left, right)
}

/** Gives -1, 0 or 1 for two numbers or two texts. */
export function order(left: Json, right: Json, budget: Budget): number {
  if (isNumeric(left) && isNumeric(right)) {
    if (typeof left !== typeof right) budget.spend(arithmeticCost(left, right))
    return compare(left, right)
  }
  if (typeof left !== 'string' || typeof right !== 'string') {
    throw new ExpressionError('type_mismatch', `Cannot compare ${describeType(left)} with ${describeType(right)}`)
  }
  budget.spendOnText(Math.min(left.length, right.length))
  if (left === right) return 0
  return left < right ? -1 : 1
}

export function toKey(value: Json, budget: Budget): string {
  if (typeof value !== 'string' && !isNumeric(value)) {
    throw mismatch('A key must be text or a number', value)
  }
  const key = toText(value, budget)
  budget.spendOnText(key.length)
  return key
}

/** Gives undefined where there is no such field. Nothing is ever found on a prototype. */
export function readField(holder: Json, key: string): Json | undefined {
  if (isObject(holder)) return own(holder, key)
  if (typeof holder !== 'string' && !Array.isArray(holder)) return undefined
  if (key === 'length') return holder.length
  return /^\d+$/.test(key) ? holder[Number(key)] : undefined
}

/** Assigning to `__proto__` would set the prototype and lose the value. */
export function setField(object: JsonObject, key: string, value: Json): void {
  if (key !== '__proto__') object[key] = value
  else Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true })
}
