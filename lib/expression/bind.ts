import { isObject, type Json } from '../value'
import type { Context } from './context'
import { mismatch } from './error'
import type { Node, Pattern } from './tree'
import { readField } from './values'

/** Fills the slots of an arrow function's parameters for one call. As with `??`, a default also stands in for null. */
export function bindParameters(
  parameters: Pattern[],
  values: Json[],
  context: Context,
  evaluateDefault: (node: Node) => Json,
): void {
  function bind(pattern: Pattern, found: Json | undefined, holder: Json): void {
    const value = pattern.fallback ? (found ?? evaluateDefault(pattern.fallback)) : found
    if (value === undefined) throw context.missing(pattern, holder)
    if (pattern.type === 'name') context.slots[pattern.slot] = value
    else if (pattern.type === 'items') bindItems(pattern, value)
    else bindFields(pattern, value)
  }

  function bindEach(patterns: (Pattern | null)[], list: Json[]): void {
    context.budget.spend(Math.max(1, patterns.length))
    for (const [position, pattern] of patterns.entries()) if (pattern) bind(pattern, list[position], list)
  }

  function bindItems(pattern: Extract<Pattern, { type: 'items' }>, list: Json): void {
    if (!Array.isArray(list)) throw context.locate(mismatch('This parameter needs a list', list), pattern)
    bindEach(pattern.items, list)
    if (!pattern.rest) return
    context.budget.spend(list.length)
    bind(pattern.rest, list.slice(pattern.items.length), list)
  }

  function bindFields(pattern: Extract<Pattern, { type: 'fields' }>, holder: Json): void {
    context.budget.spend(pattern.fields.length)
    for (const field of pattern.fields) bind(field.pattern, readField(holder, field.key), holder)
    if (!pattern.rest) return
    if (!isObject(holder)) throw context.locate(mismatch('This parameter needs an object', holder), pattern)
    const taken = new Set(pattern.fields.map(({ key }) => key))
    const entries = Object.entries(holder)
    context.budget.spend(entries.length)
    bind(pattern.rest, Object.fromEntries(entries.filter(([key]) => !taken.has(key))), holder)
  }

  bindEach(parameters, values)
}
