'use client'

import { type ReactNode, useEffect, useRef } from 'react'
import { FormControls } from '@/components/forms/form-controls'
import { useFormState } from '@/components/forms/use-form-state'
import { Callout } from '@/components/ui/callout'
import { Field } from '@/components/ui/field'
import type { FormErrors } from '@/components/ui/form-errors'
import { Textarea } from '@/components/ui/textarea'
import type { Field as FormField } from '@/lib/nodes/fields'
import { type JsonObject, writeJson } from '@/lib/value'
import { type DataPart, originalOf } from './corrections'

const MOST_ROWS = 10

interface DataFieldsProps {
  data: Record<DataPart, JsonObject> & { fields: FormField[] }
  errors: FormErrors
}

/** A request's input and variables, to be changed. `sendCorrected` reads them. */
export function DataFields({ data: { input, vars, fields }, errors }: DataFieldsProps): ReactNode {
  return (
    <>
      {fields.length > 0 ? (
        <InputForm fields={fields} input={input} errors={errors} />
      ) : (
        <DataBox part="input" label="Input" value={input} errors={errors} />
      )}
      {Object.keys(vars).length > 0 && <DataBox part="vars" label="Variables" value={vars} errors={errors} />}
    </>
  )
}

interface InputFormProps {
  fields: FormField[]
  input: JsonObject
  errors: FormErrors
}

/** Stands in the dialog's own form, and holds that back while something that was entered is wrong. */
function InputForm({ fields, input, errors }: InputFormProps): ReactNode {
  const form = useFormState({ fields, values: input })
  const holder = useRef<HTMLInputElement>(null)
  const wasTypedIn = useRef(false)
  const refusal = errors.of('input')

  useEffect(() => {
    const around = holder.current?.form
    function guard(event: SubmitEvent): void {
      const isTouched = wasTypedIn.current || form.isUploading || Object.keys(form.changes).length > 0
      if (!isTouched || form.check()) return
      event.preventDefault()
      event.stopPropagation()
    }
    around?.addEventListener('submit', guard)
    return () => around?.removeEventListener('submit', guard)
  })

  return (
    <div
      className="grid grid-cols-1 gap-4"
      onChangeCapture={() => {
        wasTypedIn.current = true
      }}
    >
      <input type="hidden" name={originalOf('input')} value={writeJson(input)} />
      <input ref={holder} type="hidden" name="input" value={writeJson({ ...input, ...form.changes })} />
      <FormControls form={form} />
      {refusal && <Callout tone="danger">{refusal}</Callout>}
    </div>
  )
}

interface DataBoxProps {
  part: DataPart
  label: string
  value: JsonObject
  errors: FormErrors
}

function DataBox({ part, label, value, errors }: DataBoxProps): ReactNode {
  const text = writeJson(value, { pretty: true })
  return (
    <Field label={label} error={errors.of(part)} help="JSON. A value that you remove becomes null.">
      <input type="hidden" name={originalOf(part)} value={text} />
      <Textarea
        name={part}
        defaultValue={text}
        rows={Math.min(text.split('\n').length + 1, MOST_ROWS)}
        spellCheck={false}
        className="font-mono"
      />
    </Field>
  )
}
