// What is known of a value before a request has it: from the settings, and from a sample.
import { isObject, type Json, own, typeOf } from '../value'
import type { JsonType } from '../value/json'

export interface Shape {
  type: JsonType | 'any'
  /** Of an object. Without them it may have any. */
  fields?: ReadonlyMap<string, Shape>
  /** It may have more fields than those. */
  isOpen?: boolean
  /** Of a list. */
  item?: Shape
  /** It may be missing. */
  isOptional?: boolean
  /** What people call it. */
  label?: string
  /** The only texts that it can be. */
  choices?: readonly string[]
  format?: 'date'
  /** It is handed down as fields are asked for, so a large one costs only what is looked at. */
  sample?: Json
}

export const ANY: Shape = { type: 'any' }
export const TEXT: Shape = { type: 'text' }
export const NUMBER: Shape = { type: 'number' }
export const BOOLEAN: Shape = { type: 'boolean' }
export const DATE: Shape = { type: 'text', format: 'date' }

export function objectOf(fields: Record<string, Shape>): Shape {
  return { type: 'object', fields: new Map(Object.entries(fields)) }
}

export function listOf(item: Shape): Shape {
  return { type: 'list', item }
}

/** A null in the sample says nothing of what else the value can be. */
export function typeOfShape({ type, sample }: Shape): Shape['type'] {
  return type === 'any' && sample !== undefined && sample !== null ? typeOf(sample) : type
}

/** Whether it surely has no other fields than the known ones. */
export function isClosed({ fields, isOpen }: Shape): boolean {
  return fields !== undefined && !isOpen
}

export function keysOf(shape: Shape): string[] {
  const known = [...(shape.fields?.keys() ?? [])]
  return isClosed(shape) || !isObject(shape.sample) ? known : [...new Set([...known, ...Object.keys(shape.sample)])]
}

export function fieldOf(shape: Shape, key: string): Shape | undefined {
  const known = shape.fields?.get(key)
  const sample = isObject(shape.sample) ? own(shape.sample, key) : undefined
  if (sample === undefined) return known
  return known || !isClosed(shape) ? { ...(known ?? ANY), sample } : undefined
}

export function itemOf({ item = ANY, sample }: Shape, position = 0): Shape {
  return Array.isArray(sample) ? { ...item, sample: sample[position] } : item
}
