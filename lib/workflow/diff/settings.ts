// Compares settings along their schema, one by one, so that it also works on a draft whose settings are wrong.
import { z } from 'zod'
import { describeDuration } from '../../nodes/duration'
import { isEqual, isObject, type Json, type JsonObject, own, writeJson } from '../../value'
import { nodeKeys } from '../keys'
import { entryNouns, formulaSettings, labelOf, namedLists } from './labels'

export interface SettingChange {
  /** Such as `Rule "large": Condition`. */
  label: string
  /** As people read it. Null where the setting is not there. */
  before: string | null
  after: string | null
  form: 'plain' | 'formula' | 'script'
}

type Value = Json | undefined

interface Place {
  /** The kind of node, or `workflow`. */
  owner: string
  /** The setting's name in the file. */
  name: string
  label: string
  /** Undefined for a setting that is not known. */
  schema: z.ZodType | undefined
}

export function diffSettings(
  owner: string,
  schema: z.ZodType | undefined,
  before: JsonObject | undefined,
  after: JsonObject | undefined,
): SettingChange[] {
  return diffMembers({ owner, name: '', label: '', schema }, before, after)
}

export function diffText(
  label: string,
  before: string | null,
  after: string | null,
  form: SettingChange['form'] = 'plain',
): SettingChange[] {
  return before === after ? [] : [{ label, before, after, form }]
}

/** For names that the author chose, such as those of variables. */
export function diffEntries(
  noun: string,
  before: JsonObject,
  after: JsonObject,
  write: (value: Json) => string,
): SettingChange[] {
  return keysOf(before, after).flatMap((name) => {
    const [old, now] = [own(before, name), own(after, name)]
    if (old !== undefined && now !== undefined && isEqual(old, now)) return []
    const textOf = (value: Value): string | null => (value === undefined ? null : write(value))
    return { label: `${noun} "${name}"`, before: textOf(old), after: textOf(now), form: 'formula' }
  })
}

/** Whether the entries that both lists have stand in another order, or a new one stands ahead of any of them. */
export function isReordered(before: readonly string[], after: readonly string[]): boolean {
  const staying = new Set(after)
  return before.filter((key) => staying.has(key)).some((key, index) => after[index] !== key)
}

/** Where one side is missing altogether, the other's settings are listed as far as they are not defaults. */
function diffMembers(place: Place, before: JsonObject | undefined, after: JsonObject | undefined): SettingChange[] {
  const shape = shapeOf(unwrapped(place.schema)) ?? {}
  const changes = keysOf(shape, before ?? {}, after ?? {}).flatMap((name) => {
    const schema = own(shape, name)
    const label = [place.label, schema ? labelOf(place.owner, name) : name].filter(Boolean).join(': ')
    return diffSetting({ owner: place.owner, name, label, schema }, own(before ?? {}, name), own(after ?? {}, name))
  })
  return changes.map((change) => ({ ...change, ...(!before && { before: null }), ...(!after && { after: null }) }))
}

function diffSetting(place: Place, before: Value, after: Value): SettingChange[] {
  if (before === after) return []
  const inner = unwrapped(place.schema)
  const [old, now] = [before, after].map((value) => (value === undefined ? defaultOf(place.schema) : value))

  if (shapeOf(inner) && isObjectOrAbsent(old) && isObjectOrAbsent(now)) {
    const changes = diffMembers(place, old, now)
    if (changes.length > 0 || (old && now)) return changes
  }
  if (inner instanceof z.ZodRecord && isObject(old) && isObject(now)) {
    return diffEntries(own(entryNouns, place.name) ?? place.label, old, now, plainText)
  }
  const list = own(namedLists, `${place.owner}.${place.name}`) ?? own(namedLists, place.name)
  if (list && inner instanceof z.ZodArray && isListOfObjects(old ?? []) && isListOfObjects(now ?? [])) {
    const entry = { ...place, schema: inner.element as z.ZodType }
    const changes = diffList(entry, list, (old ?? []) as JsonObject[], (now ?? []) as JsonObject[])
    if (changes.length > 0 || (old && now)) return changes
  }
  return diffValue(place, before, after)
}

function diffList(
  place: Place,
  { noun, by }: (typeof namedLists)[string],
  before: JsonObject[],
  after: JsonObject[],
): SettingChange[] {
  const nameOf = (entry: JsonObject): string => plainText(own(entry, by) ?? '')
  const byKey = (entries: JsonObject[]): Map<string, JsonObject> => {
    const keys = nodeKeys(entries.map((entry) => ({ id: nameOf(entry) })))
    return new Map(entries.map((entry, index) => [keys[index] as string, entry]))
  }
  const describe = ({ [by]: _, ...entry }: JsonObject): string =>
    diffMembers({ ...place, label: '' }, undefined, entry)
      .map((setting) => `${setting.label}: ${setting.after}`)
      .join('\n')

  // A list may be inside an entry of another, as the fields of a row are.
  const holder = /^.*": /.exec(place.label)?.[0] ?? ''
  const [old, now] = [byKey(before), byKey(after)]
  const changes = [...new Set([...now.keys(), ...old.keys()])].flatMap((key) => {
    const [was, is] = [old.get(key), now.get(key)]
    const label = `${holder}${noun} "${nameOf((is ?? was) as JsonObject)}"`
    if (was && is) return diffMembers({ ...place, label }, was, is)
    return diffText(label, was ? describe(was) : null, is ? describe(is) : null, 'formula')
  })
  if (!isReordered([...old.keys()], [...now.keys()])) return changes
  const [first, second] = [before, after].map((entries) => entries.map(nameOf).join(', ')) as [string, string]
  return [...changes, { label: `Order of ${place.label.toLowerCase()}`, before: first, after: second, form: 'plain' }]
}

function diffValue(place: Place, before: Value, after: Value): SettingChange[] {
  const [old, now] = [read(place, before), read(place, after)]
  const isSame =
    old.value === undefined || now.value === undefined ? old.value === now.value : isEqual(old.value, now.value)
  if (isSame && old.isValid === now.isValid) return []

  const form = place.name === 'code' ? 'script' : formulaSettings.has(place.name) ? 'formula' : 'plain'
  // The number 5 and the text "5" read alike, so these are shown as the file has them.
  const [first, second] =
    old.text === now.text ? [writeJson(before ?? null), writeJson(after ?? null)] : [old.text, now.text]
  return [{ label: place.label, before: first, after: second, form }]
}

/** The value that the engine would take: the default of one left out, and a duration's length however it is written. */
function read({ schema }: Place, written: Value): { value: Value; isValid: boolean; text: string | null } {
  const parsed = schema?.safeParse(written)
  const isValid = parsed?.success ?? false
  const value = isValid ? (parsed?.data as Value) : written
  if (value === undefined) return { value, isValid, text: null }
  const isDuration = isValid && unwrapped(schema) instanceof z.ZodPipe && typeof value === 'number'
  return { value, isValid, text: isDuration ? describeDuration(value) : plainText(value) }
}

function plainText(value: Json): string {
  if (typeof value === 'string') return value
  if (typeof value === 'boolean') return value ? 'Yes' : 'No'
  const isListOfTexts = Array.isArray(value) && value.every((item) => typeof item === 'string')
  return isListOfTexts ? value.join('\n') : writeJson(value)
}

function unwrapped(schema: z.ZodType | undefined): z.ZodType | undefined {
  const isWrapped = schema instanceof z.ZodOptional || schema instanceof z.ZodDefault
  return isWrapped ? unwrapped(schema.unwrap() as z.ZodType) : schema
}

/** The settings of an object or, where it comes in several forms, of them all. */
function shapeOf(schema: z.core.$ZodType | undefined): Record<string, z.ZodType> | undefined {
  if (schema instanceof z.ZodDiscriminatedUnion) return Object.assign({}, ...schema.options.map(shapeOf))
  return schema instanceof z.ZodObject ? schema.shape : undefined
}

function defaultOf(schema: z.ZodType | undefined): Value {
  return schema instanceof z.ZodDefault ? (schema.def.defaultValue as Json) : undefined
}

function keysOf(...records: object[]): string[] {
  return [...new Set(records.flatMap((record) => Object.keys(record)))]
}

function isObjectOrAbsent(value: Value): value is JsonObject | undefined {
  return value === undefined || isObject(value)
}

function isListOfObjects(value: Json): boolean {
  return Array.isArray(value) && value.every(isObject)
}
