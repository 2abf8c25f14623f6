'use client'

import type { ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { Select } from '@/components/ui/select'
import type { BulkPreview } from '@/lib/server/services/bulk-starts/views'

export type Reading = Partial<Record<'sheet' | 'decimalMark' | 'dateOrder' | 'timeZone', string>>

const habits = [
  { name: 'decimalMark', label: 'Numbers are written', options: { '.': '1,234.50', ',': '1.234,50' } },
  { name: 'dateOrder', label: 'Dates are written', options: { day: 'Day first', month: 'Month first' } },
] as const

interface ReadingChoicesProps {
  preview: BulkPreview
  reading: Reading
  onChange: (reading: Reading) => void
}

/** Asks only what the file leaves open. */
export function ReadingChoices({ preview, reading, onChange }: ReadingChoicesProps): ReactNode {
  const open = habits.filter(({ name }) => preview.doubts.includes(name) || reading[name])
  return (
    <div className="grid grid-cols-1 gap-4 empty:hidden sm:grid-cols-3">
      {preview.sheets.length > 1 && (
        <Field label="Sheet">
          <Select value={preview.sheet} onChange={({ target }) => onChange({ ...reading, sheet: target.value })}>
            {preview.sheets.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
      )}
      {open.map(({ name, label, options }) => (
        <Field key={name} label={label}>
          <Select value={reading[name] ?? ''} onChange={({ target }) => onChange({ ...reading, [name]: target.value })}>
            <option value="">Choose</option>
            {Object.entries(options).map(([value, text]) => (
              <option key={value} value={value}>
                {text}
              </option>
            ))}
          </Select>
        </Field>
      ))}
    </div>
  )
}
