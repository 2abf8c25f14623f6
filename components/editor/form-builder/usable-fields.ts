import type { Field } from '@/lib/nodes/fields'
import { soundFields } from '@/lib/nodes/shapes'
import { isObject, type Json } from '@/lib/value'
import { readAt } from '@/lib/workflow/setting-path'
import { listOf, textOf } from '../settings/scope'

/** The fields that work as they are written. One does not drop out just because a rule or a column is being added. */
export function usableFields(written: Json | undefined): Field[] {
  const sound = soundFields(listOf(written).map(withoutUnfinishedParts))
  return sound.filter(({ name }, place) => sound.findIndex((other) => other.name === name) === place)
}

function withoutUnfinishedParts(field: Json): Json {
  if (!isObject(field)) return field
  const isFinished = (rule: Json): boolean => ['check', 'message'].every((part) => textOf(readAt(rule, [part])).trim())
  const columns = listOf(field.fields).map(withoutUnfinishedParts)
  return {
    ...field,
    ...('rules' in field && { rules: listOf(field.rules).filter(isFinished) }),
    ...('fields' in field && { fields: columns.filter((column) => soundFields([column]).length > 0) }),
  }
}
