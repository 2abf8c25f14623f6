import { type ReactNode, useDeferredValue, useMemo, useState } from 'react'
import { FormFiller } from '@/components/forms/form-filler'
import { useFormViewer, useRequesterContext } from '@/components/forms/viewer'
import { Callout } from '@/components/ui/callout'
import { SubmitButton } from '@/components/ui/form'
import { JsonView } from '@/components/ui/json-view'
import { counted } from '@/lib/counted'
import type { JsonObject } from '@/lib/value'
import { listOf, useScope } from '../settings/scope'
import { usableFields } from './usable-fields'

/** The form as it stands, to be filled in. Nothing is sent. */
export function Preview(): ReactNode {
  const written = useDeferredValue(useScope().settings.fields)
  const fields = useMemo(() => usableFields(written), [written])
  const context = useRequesterContext(useFormViewer())
  const [taken, setTaken] = useState<JsonObject>()
  const leftOut = listOf(written).length - fields.length
  return (
    <div className="grid grid-cols-1 gap-4" onChange={() => setTaken(undefined)}>
      {leftOut > 0 && <Callout tone="warning">This leaves out {counted(leftOut, 'unfinished field')}.</Callout>}
      <FormFiller fields={fields} context={context} uploadFor="preview" onSubmit={async (values) => setTaken(values)}>
        <SubmitButton variant="secondary" className="w-fit">
          Check these values
        </SubmitButton>
      </FormFiller>
      {taken && (
        <>
          <Callout tone="success">The form takes these values.</Callout>
          <JsonView value={taken} />
        </>
      )}
    </div>
  )
}
