import type { ReactNode } from 'react'
import { FieldValue, FormValues } from '@/components/forms/form-values'
import type { Field } from '@/lib/nodes/fields'
import { isObject, type Json } from '@/lib/value'

/** Any value, for people who do not read JSON. `fields` are those of the form that it came from. */
export function ValueList({ value, fields = [] }: { value: Json; fields?: Field[] }): ReactNode {
  if (isObject(value)) return <FormValues fields={fields} values={value} />
  return <FieldValue field={{ name: 'value', type: 'text', required: false }} value={value} />
}
