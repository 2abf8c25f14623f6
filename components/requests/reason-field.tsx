import type { ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { Textarea } from '@/components/ui/textarea'
import { limits } from '@/lib/limits'

/** Its control is named `reason`. */
export function ReasonField(): ReactNode {
  return (
    <Field label="Reason" help="Optional. It is kept in the history, with your name.">
      <Textarea name="reason" rows={2} maxLength={limits.commentLength} />
    </Field>
  )
}
