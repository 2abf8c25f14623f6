import { z } from 'zod'
import type { Formula } from '../nodes/kind'
import { kindOf } from '../nodes/registry'
import { isObject, type Json, type JsonObject } from '../value'
import type { WorkflowNode } from './file'
import { findMisfits, type SettingPath, writeAt } from './setting-path'

export interface WrittenFormula extends Formula {
  path: SettingPath
}

/** The settings of a node that hold code, exactly as they are written, even while its other settings are wrong. */
export function writtenFormulas({ kind: name, config }: Pick<WorkflowNode, 'kind' | 'config'>): WrittenFormula[] {
  const kind = kindOf(name)
  if (!kind?.formulas) return []
  // A misfit in a list is replaced, so that the items after it keep their places.
  const fitting = findMisfits(kind.config, config).reduce(
    (settings, path) => writeAt(settings, path, typeof path.at(-1) === 'number' ? {} : undefined),
    config,
  )
  const formulas = kind.formulas({ ...defaultsOf(kind.config), ...kind.blank, ...fitting })
  const bySetting = new Map(formulas.map((formula) => [formula.setting, formula]))
  return textsIn(config, []).flatMap(({ path, source }) => {
    const formula = bySetting.get(path.join('.'))
    return formula ? { ...formula, path, source } : []
  })
}

function defaultsOf(schema: z.ZodType): JsonObject {
  const settings: [string, z.ZodType][] = schema instanceof z.ZodObject ? Object.entries(schema.shape) : []
  return Object.fromEntries(settings.map(([name, setting]) => [name, setting.safeParse(undefined).data as Json]))
}

function textsIn(value: Json, path: SettingPath): { path: SettingPath; source: string }[] {
  if (typeof value === 'string') return [{ path, source: value }]
  if (Array.isArray(value)) return value.flatMap((item, index) => textsIn(item, [...path, index]))
  return isObject(value) ? Object.entries(value).flatMap(([key, item]) => textsIn(item, [...path, key])) : []
}
