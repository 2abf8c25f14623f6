import type { ReactNode } from 'react'
import { FormFiller } from '@/components/forms/form-filler'
import { useRequesterContext } from '@/components/forms/viewer'
import type { Field } from '@/lib/nodes/fields'
import type { Person } from '@/lib/nodes/kind'
import type { JsonObject } from '@/lib/value'
import { useTrialState } from './context'

interface ValuesFormProps {
  fields: Field[]
  values: JsonObject
  /** By default, that of the test that is under way. */
  requester?: Person
  onSubmit(values: JsonObject): Promise<void>
  /** More controls, after the fields. */
  extra?: ReactNode
  /** Its buttons. */
  children: ReactNode
}

/** A form as its user would fill it in, except that no file is stored. */
export function ValuesForm({ requester, extra, children, ...form }: ValuesFormProps): ReactNode {
  const recorded = useTrialState(({ recording }) => recording.facts.requester)
  const context = useRequesterContext(requester ?? recorded)
  return (
    <FormFiller {...form} context={context} uploadFor="preview" className="max-w-2xl gap-3">
      {extra}
      <div className="sticky -bottom-3 -my-2 flex flex-wrap items-center gap-2 bg-surface py-2">{children}</div>
    </FormFiller>
  )
}
