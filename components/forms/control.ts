import type { Field } from '@/lib/nodes/fields'
import type { Json } from '@/lib/value'
import type { FormState } from './use-form-state'

export interface ControlProps {
  form: FormState
  field: Field
  path: string
  entry: Json | undefined
  /** What the form makes of the entry, or the field's default or computed value. */
  value: Json | undefined
  enter(change: (entry: Json | undefined) => Json): void
}
