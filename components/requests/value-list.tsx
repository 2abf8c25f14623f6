'use client'

import type { ReactNode } from 'react'
import { JsonView } from '@/components/ui/json-view'
import { limits } from '@/lib/limits'
import { type Field, labelOf } from '@/lib/nodes/fields'
import { isObject, type Json, own } from '@/lib/value'

interface ValueListProps {
  value: Json
  /** The form that the values came from. Without one, they go by their keys. */
  fields?: Field[]
}

interface Line {
  key: string
  label: string
  value: Json | undefined
  type?: Field['type']
}

/** Values under their labels, for people who do not read JSON. */
export function ValueList({ value, fields = [] }: ValueListProps): ReactNode {
  const isTooLong = isObject(value) && Object.keys(value).length > limits.jsonView.rowsAtOnce
  if (!isObject(value) || (isTooLong && fields.length === 0)) return <Value value={value} />

  const lines: Line[] =
    fields.length > 0
      ? fields.map((field) => ({
          key: field.name,
          label: labelOf(field),
          value: own(value, field.name),
          type: field.type,
        }))
      : Object.entries(value).map(([key, item]) => ({ key, label: key, value: item }))
  if (lines.length === 0) return <p className="text-muted-foreground">No values.</p>
  return (
    <dl className="grid grid-cols-1 gap-3 sm:gap-2.5">
      {lines.map(({ key, label, ...line }) => (
        <div key={key} className="grid grid-cols-1 gap-x-4 sm:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
          <dt className="wrap-anywhere text-muted-foreground">{label}</dt>
          <dd>
            <Value {...line} />
          </dd>
        </div>
      ))}
    </dl>
  )
}

function Value({ value, type }: Pick<Line, 'value' | 'type'>): ReactNode {
  if (value === undefined || value === null || value === '') return <span className="text-muted-foreground">—</span>
  if (typeof value === 'boolean') return value ? 'Yes' : 'No'
  if (typeof value === 'object' || String(value).length > limits.commentLength) return <JsonView value={value} />
  if (type === 'date' && String(value).trim() !== '') {
    // A day has no time zone. It parses as midnight in UTC, so it is written in UTC too.
    return new Date(String(value)).toLocaleDateString(undefined, { dateStyle: 'medium', timeZone: 'UTC' })
  }
  return <span className="wrap-anywhere whitespace-pre-wrap tabular-nums">{String(value)}</span>
}
