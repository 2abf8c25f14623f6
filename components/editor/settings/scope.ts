// The settings that a form edits: a node's config, or the workflow's own.

import { createContext, useContext } from 'react'
import { nameOfSetting } from '@/lib/checks/setting-names'
import type { Json, JsonObject } from '@/lib/value'
import { readAt, type SettingPath } from '@/lib/workflow/setting-path'
import type { Finding } from '../problems'

export interface Scope {
  /** The node's place in the file, or -1 for the workflow. */
  index: number
  settings: JsonObject
  findings: Finding[]
  /** `undefined` removes the setting. Keystrokes in a row are undone together. */
  write(path: SettingPath, value: Json | undefined, how?: 'typed'): void
}

export const ScopeContext = createContext<Scope | null>(null)

export function useScope(): Scope {
  const scope = useContext(ScopeContext)
  if (!scope) throw new Error('A setting belongs inside a panel')
  return scope
}

interface Setting {
  /** As written, so it may be of any type. */
  value: Json | undefined
  error: string | undefined
  warning: string | undefined
  set(value: Json | undefined, how?: 'typed'): void
}

export function useSetting(path: SettingPath): Setting {
  const { settings, findings, write } = useScope()
  const about = findings.filter(({ setting }) => setting === path.join('.'))
  const error = about.find(({ isWarning }) => !isWarning)
  return {
    value: readAt(settings, path),
    error: error && withoutPlace(error, settings),
    warning: about.find(({ isWarning }) => isWarning)?.message,
    set: (value, how) => write(path, value, how),
  }
}

/** Beside its control, a message need not say which node and setting it is about. */
function withoutPlace({ code, node, setting = '', message }: Finding, settings: JsonObject): string {
  const name =
    node === null
      ? nameOfSetting(settings.settings, setting.replace(/^settings\./, ''))
      : nameOfSetting(settings, setting)
  const place = `, ${name} `
  const start = code === 'config' || code === 'syntax' ? message.indexOf(place) : -1
  return start < 0 ? message : `This ${message.slice(start + place.length)}`
}

export function textOf(value: Json | undefined): string {
  return typeof value === 'string' ? value : ''
}

export function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : []
}
