'use client'

import type { ReactNode } from 'react'
import { Checkbox } from '@/components/ui/checkbox'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { Select } from '@/components/ui/select'
import { Textarea } from '@/components/ui/textarea'
import { type Field as FormField, labelOf } from '@/lib/nodes/fields'
import type { Json } from '@/lib/value'

/** With a prefix, because a control named "elements" or "action" would hide that property of its form. */
export function controlName(field: string): string {
  return `field-${field}`
}

interface FieldControlProps {
  field: FormField
  error?: string
  /** What it holds at first. */
  value?: Json
}

export function FieldControl({ field, error, value }: FieldControlProps): ReactNode {
  const isBox = field.type === 'boolean'
  const label = labelOf(field)
  // A label is often a question, which makes a poor subject for the message below it.
  const message = error?.startsWith(`${label} `) ? `This field${error.slice(label.length)}` : error
  return (
    <Field label={label} help={field.help} error={message} required={field.required && !isBox} inline={isBox}>
      <Control field={field} value={value} />
    </Field>
  )
}

function Control({ field, value }: FieldControlProps): ReactNode {
  const name = controlName(field.name)
  const defaultValue = typeof value === 'object' || value === undefined ? undefined : String(value)
  switch (field.type) {
    case 'boolean':
      return <Checkbox name={name} defaultChecked={value === true} />
    case 'long_text':
      return <Textarea name={name} defaultValue={defaultValue} rows={4} />
    case 'number':
      // Plain text: a number input rounds, and drops the characters that it does not expect.
      return <Input name={name} defaultValue={defaultValue} autoComplete="off" className="tabular-nums sm:max-w-56" />
    case 'date':
      return <Input name={name} defaultValue={defaultValue} type="date" max="9999-12-31" className="sm:max-w-56" />
    case 'email':
      return (
        <Input name={name} defaultValue={defaultValue} inputMode="email" autoCapitalize="none" spellCheck={false} />
      )
    case 'choice':
      return (
        <Select name={name} defaultValue={defaultValue}>
          <option value="">{field.required ? 'Choose…' : 'None'}</option>
          {[...new Set(field.options)].map((option) => (
            <option key={option} value={option}>
              {option}
            </option>
          ))}
        </Select>
      )
    case 'text':
      return <Input name={name} defaultValue={defaultValue} autoComplete="off" />
  }
}
