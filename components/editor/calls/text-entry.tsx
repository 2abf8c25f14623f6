import type { ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { Select } from '@/components/ui/select'
import { isNumberText } from '@/lib/expression/operand'
import type { Member, ValueType } from '@/lib/nodes/call/operation'
import { FormulaInput } from '../formula/formula-input'
import { Result, usePreview } from '../formula/result'

const placeholders: Record<ValueType['type'], string> = {
  any: 'Text, or {{ a value }}',
  text: 'Text, or {{ a value }}',
  number: 'A number, or {{ a value }}',
  boolean: '{{ yes or no }}',
  list: '{{ a list }}',
  object: '{{ an object }}',
  file: '{{ a file }}',
}

export function choicesOf({ type, choices = [] }: ValueType): string[] {
  return type === 'boolean' ? ['true', 'false'] : choices
}

export function helpFor({ description, isSupplied }: Member): string | undefined {
  return isSupplied
    ? 'The connection supplies the credential. Whatever is written here is part of the workflow.'
    : description
}

interface TextEntryProps {
  type: Member
  text: string
  /** It is shown as a list to choose from. */
  isChosen: boolean
  error?: string
  onChange(text: string, how?: 'typed'): void
}

/** A value that is typed in or chosen. A text that is one `{{ expression }}` stands for its value, of any type. */
export function TextEntry({ type, text, isChosen, error, onChange }: TextEntryProps): ReactNode {
  const result = usePreview(text, 'textOrValue')
  const syntaxError = result?.type === 'error' && result.isSyntax ? result.message : undefined
  const complaint = syntaxError ?? misfitOf(text, type) ?? error
  const nameOf = (choice: string): string => (type.type === 'boolean' ? (choice === 'true' ? 'Yes' : 'No') : choice)
  const fallback = type.fallback && `Default: ${nameOf(type.fallback)}`

  return (
    <Field label={type.name} required={type.required} help={helpFor(type)} error={complaint} className="*:first:pr-14">
      {isChosen ? (
        <Select value={text} onChange={({ target }) => onChange(target.value)}>
          <option value="">{type.required ? 'Choose…' : fallback || 'Not sent'}</option>
          {choicesOf(type)
            .filter(Boolean)
            .map((choice) => (
              <option key={choice} value={choice}>
                {nameOf(choice)}
              </option>
            ))}
        </Select>
      ) : (
        <FormulaInput
          label={type.name}
          language="text"
          source={text}
          placeholder={(!type.required && fallback) || placeholders[type.type]}
          isTall={text.includes('\n')}
          onChange={onChange}
        >
          {!complaint && <Result result={result} usage="textOrValue" />}
        </FormulaInput>
      )}
    </Field>
  )
}

function misfitOf(text: string, { type }: ValueType): string | undefined {
  if (text === '' || text.startsWith('{') || text.includes('{{')) return undefined
  if (type === 'number') return isNumberText(text) ? undefined : 'This must be a number.'
  return type === 'file' || type === 'object' ? `This must be ${placeholders[type]} from the data.` : undefined
}
