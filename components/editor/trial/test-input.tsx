import { Play } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Field } from '@/components/ui/field'
import { SubmitButton } from '@/components/ui/form'
import { Select } from '@/components/ui/select'
import type { Field as FormField } from '@/lib/nodes/fields'
import { trigger } from '@/lib/nodes/kinds/trigger'
import { usePeople } from '@/lib/queries/workflow-editor'
import { isObject } from '@/lib/value'
import { useEditor } from '../state/context'
import { useTrial, useTrialState } from './context'
import { ValuesForm } from './values-form'

/** The form that starts a test. */
export function TestInput(): ReactNode {
  const trial = useTrial()
  const start = useEditor(({ history }) => history.present.file.nodes.find(({ kind }) => kind === 'trigger'))
  const { input, facts } = useTrialState((state) => state.recording)
  const [requester, setRequester] = useState(facts.requester)
  const others = usePeople().data?.filter(({ id, active }) => active && id !== requester.id) ?? []
  const people = [requester, ...others].sort((left, right) => left.name.localeCompare(right.name))
  const fields: FormField[] = trigger.config.safeParse(start?.config).data?.fields ?? []
  const pinned = start?.pin?.output
  const values = Object.keys(input).length === 0 && isObject(pinned) ? pinned : input

  function choose(chosen: string): void {
    const { id, email, name } = people.find((person) => person.id === chosen) ?? requester
    setRequester({ id, email, name })
  }

  const requesterField = (
    <Field label="Requested by">
      <Select value={requester.id} onChange={({ target }) => choose(target.value)}>
        {people.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </Select>
    </Field>
  )
  return (
    <ValuesForm
      fields={fields}
      values={values}
      requester={requester}
      extra={requesterField}
      onSubmit={(given) => trial.start(given, requester)}
    >
      <SubmitButton>
        <Play />
        Run test
      </SubmitButton>
      <p className="text-xs text-muted-foreground">
        Nobody is told, nothing is stored, and no call is made unless you send it.
      </p>
    </ValuesForm>
  )
}
