// The few values that tell one task from another in a list.
import { limits } from '../../limits'
import type { Field } from '../../nodes/fields'
import { type Json, measure, own } from '../../value'
import type { ShownForm } from '../messages'

export interface Highlight {
  field: Field
  value: Json
}

const TELLING_FIRST = ['money', 'text', 'number', 'choice', 'date']

/** Taken from what the task shows, so a hidden value cannot be among them. */
export function highlightsOf(forms: ShownForm[]): Highlight[] {
  const all = forms.flatMap((form) =>
    fieldsOf(form).map((field) => ({ field, value: own(form.values, field.name) ?? null })),
  )
  const short = all.filter(({ value }) => isShort(value))
  const chosen = new Set(
    short.toSorted((left, right) => rankOf(left) - rankOf(right)).slice(0, limits.highlights.count),
  )
  return short.filter((highlight) => chosen.has(highlight))
}

/** The values of a form that takes any object go by their keys. */
function fieldsOf({ fields, values }: ShownForm): Field[] {
  if (fields.length > 0) return fields
  const plain = Object.keys(values).filter((name) => typeof values[name] !== 'object')
  return plain.map((name) => ({ name, type: 'text', required: false }))
}

function isShort(value: Json): boolean {
  return typeof value !== 'object' && value !== '' && measure(value).size <= limits.highlights.size
}

function rankOf({ field }: Highlight): number {
  const rank = TELLING_FIRST.indexOf(field.type)
  return rank === -1 ? TELLING_FIRST.length : rank
}
