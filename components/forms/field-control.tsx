'use client'

import type { ReactNode } from 'react'
import { Checkbox } from '@/components/ui/checkbox'
import { Field, useFieldControl } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { Select } from '@/components/ui/select'
import { Textarea } from '@/components/ui/textarea'
import { labelOf } from '@/lib/nodes/fields'
import type { ControlProps } from './control'
import { FileControl } from './file-control'
import { FieldValue } from './form-values'
import { PersonControl } from './person-control'
import { DateControl, NumberControl } from './typed-controls'

interface FieldControlProps extends ControlProps {
  isReadOnly: boolean
  /** What messages about a cell start with. */
  rowTitle?: string
}

export function FieldControl({ isReadOnly, rowTitle, ...control }: FieldControlProps): ReactNode {
  const { form, field, path, entry, value } = control
  const label = labelOf(field)
  const isFixed = isReadOnly || field.compute !== undefined
  const isBox = field.type === 'boolean' && !isFixed
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only notices that focus has left the control inside
    <div
      className="min-w-0"
      onBlur={({ currentTarget, relatedTarget }) => {
        // A message that appears moves what is below it, and the click that is on its way to a button would miss.
        const isOnButton = relatedTarget instanceof HTMLButtonElement && !relatedTarget.matches(':focus-visible')
        if (entry !== undefined && !isOnButton && !currentTarget.contains(relatedTarget)) form.leave(path)
      }}
    >
      <Field
        label={label}
        help={field.help}
        error={besideControl(form.errorOf(path), label, rowTitle)}
        required={field.required && !isBox && !isFixed}
        inline={isBox}
      >
        {isFixed ? <Fixed {...control} /> : <Control {...control} entry={entry === undefined ? value : entry} />}
      </Field>
    </div>
  )
}

/** A label is often a question, which makes a poor subject for the message below it. */
export function besideControl(error: string | undefined, label: string, rowTitle?: string): string | undefined {
  const message = rowTitle && error?.startsWith(`${rowTitle}: `) ? error.slice(rowTitle.length + 2) : error
  return message?.startsWith(`${label} `) ? `This field${message.slice(label.length)}` : message
}

function Fixed({ field, value }: ControlProps): ReactNode {
  const { id, 'aria-describedby': describedBy, 'aria-invalid': isInvalid } = useFieldControl()
  const isShort = ['number', 'money', 'date', 'datetime', 'boolean'].includes(field.type)
  return (
    <output
      id={id}
      tabIndex={-1}
      aria-describedby={describedBy}
      data-invalid={isInvalid}
      className={`flex min-h-8 items-center rounded-md bg-muted px-2.5 py-1 pointer-coarse:min-h-10 ${isShort ? '@md:max-w-56' : ''}`}
    >
      <FieldValue field={field} value={value} />
    </output>
  )
}

function Control(props: ControlProps): ReactNode {
  const { field, entry, enter } = props
  const text = {
    value: typeof entry === 'string' ? entry : '',
    onChange: ({ target: { value } }: { target: { value: string } }) => enter(() => value),
  }
  switch (field.type) {
    case 'boolean':
      return <Checkbox checked={entry === true} onCheckedChange={(checked) => enter(() => checked === true)} />
    case 'long_text':
      return <Textarea {...text} rows={4} />
    case 'number':
    case 'money':
      return <NumberControl {...props} />
    case 'date':
    case 'datetime':
      return <DateControl {...props} />
    case 'email':
      return <Input {...text} inputMode="email" autoCapitalize="none" spellCheck={false} />
    case 'choice':
      return (
        <Select {...text}>
          <option value="">{field.required ? 'Choose…' : 'None'}</option>
          {[...new Set(field.options)].map((option) => (
            <option key={option} value={option}>
              {option}
            </option>
          ))}
        </Select>
      )
    case 'choices':
      return <Choices {...props} />
    case 'person':
      return <PersonControl {...props} />
    case 'file':
      return <FileControl {...props} />
    default:
      return <Input {...text} autoComplete="off" />
  }
}

function Choices({ field, entry, enter }: ControlProps): ReactNode {
  const { id, 'aria-describedby': describedBy } = useFieldControl()
  const options = [...new Set(field.options)]
  const chosen = Array.isArray(entry) ? entry : []
  const toggle = (toggled: string, isOn: boolean): void =>
    enter(() => options.filter((option) => (option === toggled ? isOn : chosen.includes(option))))
  return (
    <fieldset aria-label={labelOf(field)} aria-describedby={describedBy} className="flex flex-wrap gap-x-5 gap-y-1">
      {options.map((option, index) => (
        <label key={option} htmlFor={`${id}-${index}`} className="flex items-start gap-2 py-1 pointer-coarse:py-2">
          <Checkbox
            id={`${id}-${index}`}
            className="mt-0.5"
            aria-required={false}
            checked={chosen.includes(option)}
            onCheckedChange={(checked) => toggle(option, checked === true)}
          />
          <span className="wrap-anywhere">{option}</span>
        </label>
      ))}
    </fieldset>
  )
}
