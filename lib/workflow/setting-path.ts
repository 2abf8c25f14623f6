// Reads and writes settings as they are written, which may be anything.
import type { z } from 'zod'
import { isObject, type Json, type JsonObject, own } from '../value'

export type SettingPath = readonly (string | number)[]

export function readAt(value: Json | undefined, [step, ...rest]: SettingPath): Json | undefined {
  if (step === undefined) return value
  if (typeof step === 'number') return Array.isArray(value) ? readAt(value[step], rest) : undefined
  return isObject(value) ? readAt(own(value, step), rest) : undefined
}

/** A copy with the setting changed, or removed if `value` is undefined. */
export function writeAt(settings: JsonObject, path: SettingPath, value: Json | undefined): JsonObject {
  return written(settings, path, value) as JsonObject
}

function written(held: Json | undefined, [step, ...rest]: SettingPath, value: Json | undefined): Json | undefined {
  if (step === undefined) return value
  const inner = written(readAt(held, [step]), rest, value)
  if (typeof step === 'number') {
    const list = Array.isArray(held) ? held : []
    return inner === undefined ? list.toSpliced(step, 1) : list.toSpliced(step, 1, inner)
  }
  const { [step]: _, ...others } = isObject(held) ? held : {}
  return inner === undefined ? others : { ...(isObject(held) ? held : {}), [step]: inner }
}

/** Keeps the entry in its place. */
export function renameKey(record: JsonObject, from: string, to: string): JsonObject {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key === from ? to : key, value]))
}

/** The settings that no form can show: unknown ones, and those of the wrong type. */
export function findMisfits(schema: z.ZodType, settings: Json): SettingPath[] {
  const paths = (schema.safeParse(settings).error?.issues ?? []).flatMap((issue): SettingPath[] => {
    const path = issue.path as SettingPath
    if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => [...path, key])
    return issue.code === 'invalid_type' && issue.expected !== 'int' ? [path] : []
  })
  return paths.filter((path) => readAt(settings, path) !== undefined)
}
