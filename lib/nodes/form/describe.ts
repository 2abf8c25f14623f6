import { counted } from '../../counted'
import { isNumeric, type Json, writeJson } from '../../value'
import { complaintAbout, isFileValue } from './complaint'
import { formatNumber } from './numbers'
import type { Field } from './schema'

/** A value as one piece of plain text, for someone in that locale and time zone. It is '' where there is none. */
export function describeValue(field: Field, value: Json | undefined, locale: string, timeZone: string): string {
  if (value === undefined || value === null) return ''
  if (typeof value === 'boolean') return value ? 'Yes' : 'No'
  if (isNumeric(value)) return formatNumber(value, locale, field.currency)
  if (typeof value === 'string') return describeText(field, value, locale, timeZone)
  if (!Array.isArray(value)) return isFileValue(value) ? value.name : writeJson(value)
  if (field.type === 'lines') return value.length > 0 ? counted(value.length, 'row') : ''
  return value.map((item) => describeValue(field, item, locale, timeZone)).join(', ')
}

function describeText(field: Field, text: string, locale: string, timeZone: string): string {
  if ((field.type !== 'date' && field.type !== 'datetime') || complaintAbout(field, text)) return text
  // A day has no time zone. It parses as midnight in UTC, so it is written in UTC too.
  if (field.type === 'date') return new Date(text).toLocaleDateString(locale, { dateStyle: 'medium', timeZone: 'UTC' })
  const day = { year: 'numeric', month: 'short', day: 'numeric' } as const
  return new Date(text).toLocaleString(locale, {
    ...day,
    hour: 'numeric',
    minute: '2-digit',
    timeZone,
    timeZoneName: 'short',
  })
}
