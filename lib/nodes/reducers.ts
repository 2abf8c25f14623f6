// How an Update changes a variable. Paths that run side by side may use any of these but `set`.
import { add, compare } from '../expression'
import { appended, isNumeric, isObject, type Json, type JsonObject, own, typeOf, writeJson } from '../value'
import { StepFailure } from './failure'

export const operations = ['set', 'add', 'min', 'max', 'and', 'or', 'append', 'union', 'merge', 'concat'] as const

export type Operation = (typeof operations)[number]

export interface VariableWrite {
  name: string
  op: Operation
  value: Json
}

/** Gives undefined where the two values do not fit the operation. */
type Reducer = (held: Json, value: Json) => Json | undefined

const extreme =
  (sign: 1 | -1): Reducer =>
  (held, value) => {
    if (held === null && (isNumeric(value) || typeof value === 'string')) return value
    if (isNumeric(held) && isNumeric(value)) return sign * compare(value, held) > 0 ? value : held
    if (typeof held === 'string' && typeof value === 'string') return value > held === sign > 0 ? value : held
    return undefined
  }

const reducers: Record<Operation, Reducer> = {
  set: (_, value) => value,
  add: (held, value) => (isNumeric(held) && isNumeric(value) ? add(held, value) : undefined),
  min: extreme(-1),
  max: extreme(1),
  and: (held, value) => (typeof held === 'boolean' && typeof value === 'boolean' ? held && value : undefined),
  or: (held, value) => (typeof held === 'boolean' && typeof value === 'boolean' ? held || value : undefined),
  append: (held, value) => (Array.isArray(held) ? appended(held, [value]) : undefined),
  union: (held, value) => (Array.isArray(held) ? union(held, Array.isArray(value) ? value : [value]) : undefined),
  merge: (held, value) => (isObject(held) && isObject(value) ? { ...held, ...value } : undefined),
  concat: (held, value) => {
    if (typeof held === 'string' && typeof value === 'string') return held + value
    return Array.isArray(held) && Array.isArray(value) ? appended(held, value) : undefined
  },
}

/** Handed on from each union to the next, so that a loop does not go through the whole list on every turn. */
const contentsOfList = new WeakMap<Json[], Set<string>>()

function union(held: Json[], added: Json[]): Json[] {
  const contentOf = (item: Json): string => writeJson(item, { sortKeys: true })
  const contents = contentsOfList.get(held) ?? new Set(held.map(contentOf))
  contentsOfList.delete(held)

  const isNew = (item: Json): boolean => contents.size < contents.add(contentOf(item)).size
  const united = appended(held, added.filter(isNew))
  contentsOfList.set(united, contents)
  return united
}

export function applyWrite(vars: JsonObject, { name, op, value }: VariableWrite): JsonObject {
  const held = own(vars, name) ?? null
  const reduced = reducers[op](held, value)
  if (reduced === undefined) {
    const message = `"${op}" cannot combine vars.${name} (${typeOf(held)}) with a value of type ${typeOf(value)}`
    throw new StepFailure({ code: 'type_mismatch', message })
  }
  return { ...vars, [name]: reduced }
}
