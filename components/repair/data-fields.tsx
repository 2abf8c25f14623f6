import type { ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import type { FormErrors } from '@/components/ui/form-errors'
import { Textarea } from '@/components/ui/textarea'
import { type JsonObject, writeJson } from '@/lib/value'
import { type DataPart, originalOf } from './corrections'

const MOST_ROWS = 10

interface DataFieldsProps {
  data: Record<DataPart, JsonObject>
  errors: FormErrors
}

/** A request's input and variables, to be changed. `sendCorrected` reads them. */
export function DataFields({ data: { input, vars }, errors }: DataFieldsProps): ReactNode {
  return (
    <>
      <DataBox part="input" label="Input" value={input} errors={errors} />
      {Object.keys(vars).length > 0 && <DataBox part="vars" label="Variables" value={vars} errors={errors} />}
    </>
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
