'use client'

import type { ReactNode } from 'react'
import { Checkbox } from '@/components/ui/checkbox'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { Select } from '@/components/ui/select'
import { Textarea } from '@/components/ui/textarea'
import { type Field as FormField, labelOf } from '@/lib/nodes/fields'

/** With a prefix, because a control named "elements" or "action" would hide that property of its form. */
export function controlName(field: string): string {
  return `field-${field}`
}

export function FieldControl({ field, error }: { field: FormField; error?: string }): ReactNode {
  const isBox = field.type === 'boolean'
  const label = labelOf(field)
  // A label is often a question, which makes a poor subject for the message below it.
  const message = error?.startsWith(`${label} `) ? `This field${error.slice(label.length)}` : error
  return (
    <Field label={label} help={field.help} error={message} required={field.required && !isBox} inline={isBox}>
      <Control field={field} />
    </Field>
  )
}

function Control({ field }: { field: FormField }): ReactNode {
  const name = controlName(field.name)
  switch (field.type) {
    case 'boolean':
      return <Checkbox name={name} />
    case 'long_text':
      return <Textarea name={name} rows={4} />
    case 'number':
      // Plain text: a number input rounds, and drops the characters that it does not expect.
      return <Input name={name} autoComplete="off" className="tabular-nums sm:max-w-56" />
    case 'date':
      return <Input name={name} type="date" max="9999-12-31" className="sm:max-w-56" />
    case 'email':
      return <Input name={name} inputMode="email" autoCapitalize="none" spellCheck={false} />
    case 'choice':
      return (
        <Select name={name}>
          <option value="">{field.required ? 'Choose…' : 'None'}</option>
          {[...new Set(field.options)].map((option) => (
            <option key={option} value={option}>
              {option}
            </option>
          ))}
        </Select>
      )
    case 'text':
      return <Input name={name} autoComplete="off" />
  }
}
