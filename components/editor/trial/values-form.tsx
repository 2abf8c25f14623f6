import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { controlName, FieldControl } from '@/components/start/field-control'
import { JSON_INPUT } from '@/components/start/read-values'
import { useFilling } from '@/components/start/use-filling'
import { Field } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Textarea } from '@/components/ui/textarea'
import type { Field as FormField } from '@/lib/nodes/fields'
import { type JsonObject, own, writeJson } from '@/lib/value'

interface ValuesFormProps {
  fields: FormField[]
  values: JsonObject
  onSubmit(values: JsonObject): Promise<void>
  /** More controls, after the fields. */
  extra?: ReactNode
  /** Its buttons. */
  children: ReactNode
}

/** A form as its user would fill it in. One with no fields takes any JSON object. */
export function ValuesForm({ fields, values, onSubmit, extra, children }: ValuesFormProps): ReactNode {
  const send = useMutation({ mutationFn: onSubmit })
  const { formProps, errorOf } = useFilling(fields.length > 0 ? fields : 'json', send)
  const hasValues = Object.keys(values).length > 0
  return (
    <Form {...formProps} className="@container gap-3">
      <div className="grid grid-cols-1 gap-3 @md:grid-cols-2 @3xl:grid-cols-3">
        {fields.map((field) => (
          <FieldControl key={field.name} field={field} value={own(values, field.name)} error={errorOf(field.name)} />
        ))}
        {fields.length === 0 && (
          <Field
            label="Values"
            help="There are no fields, so any JSON object will do, or none."
            error={errorOf(JSON_INPUT)}
          >
            <Textarea
              name={controlName(JSON_INPUT)}
              defaultValue={hasValues ? writeJson(values, { pretty: true }) : undefined}
              placeholder="{}"
              spellCheck={false}
              className="font-mono"
            />
          </Field>
        )}
        {extra}
      </div>
      <div className="flex flex-wrap items-center gap-2">{children}</div>
    </Form>
  )
}
