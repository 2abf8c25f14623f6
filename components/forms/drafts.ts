// Half-filled forms, kept in this browser for one person.
import { limits } from '@/lib/limits'
import type { Field } from '@/lib/nodes/fields'
import { isObject, type Json, type JsonObject, own, parseJson, writeJson } from '@/lib/value'
import { type Entries, rowsIn } from './entries'

const PREFIX = 'throughline:form:'

export interface Draft {
  entries: Entries
  /** The form has changed since, and some of them no longer fit it. */
  isPartial: boolean
}

export function storageKey(owner: string, form: string): string {
  return `${PREFIX}${owner}:${form}`
}

/** Storage may be full or switched off. The form then works as it would without it. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action()
  } catch {
    return undefined
  }
}

export function saveDraft(key: string, fields: Field[], entries: Entries): void {
  attempt(() => localStorage.setItem(key, writeJson({ at: Date.now(), kinds: kindsOf(fields), entries })))
}

export function dropDraft(key: string): void {
  attempt(() => localStorage.removeItem(key))
}

function draftKeys(): string[] {
  return attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? []
}

export function dropAllDrafts(): void {
  for (const key of draftKeys()) dropDraft(key)
}

function read(key: string): JsonObject {
  const stored = attempt(() => parseJson(localStorage.getItem(key) ?? ''))
  return isObject(stored) ? stored : {}
}

export function loadDraft(key: string, fields: Field[]): Draft | undefined {
  for (const other of draftKeys()) if (!(Date.now() - Number(read(other).at) < limits.forms.draftMs)) dropDraft(other)
  const { kinds, entries } = read(key)
  if (!isObject(kinds) || !isObject(entries)) return undefined
  const draft = fitDraft(fields, kinds, entries)
  return Object.keys(draft.entries).length > 0 ? draft : undefined
}

/** An amount means something else in another currency, so that counts as another kind of field. */
function kindOf({ type, currency = '', multiple }: Field): string {
  return `${type}${currency}${multiple ? 's' : ''}`
}

export function kindsOf(fields: Field[]): JsonObject {
  return Object.fromEntries(fields.map((field) => [field.name, field.fields ? kindsOf(field.fields) : kindOf(field)]))
}

/** `kinds` are those of the form that the entries were made in. */
export function fitDraft(fields: Field[], kinds: JsonObject, entries: Entries): Draft {
  if (fields.length === 0 && Object.keys(kinds).length === 0) return { entries, isPartial: false }
  const draft: Draft = { entries: {}, isPartial: false }
  for (const [name, entry] of Object.entries(entries)) {
    const field = fields.find((candidate) => candidate.name === name)
    const kind = own(kinds, name)
    if (field?.fields && isObject(kind)) {
      const rows = rowsIn(entry).map((row) => fitDraft(field.fields ?? [], kind, row))
      draft.entries[name] = rows.map((row) => row.entries)
      draft.isPartial ||= rows.some((row) => row.isPartial)
    } else if (field && kind === kindOf(field) && isOffered(field, entry)) draft.entries[name] = entry
    else draft.isPartial = true
  }
  return draft
}

function isOffered({ options }: Field, entry: Json): boolean {
  return !options || [entry].flat().every((chosen) => !chosen || options.includes(chosen as string))
}
