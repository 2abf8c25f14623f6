import { Play } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Field } from '@/components/ui/field'
import { SubmitButton } from '@/components/ui/form'
import { PersonPicker } from '@/components/ui/person-picker'
import type { Field as FormField } from '@/lib/nodes/fields'
import type { Person } from '@/lib/nodes/kind'
import { trigger } from '@/lib/nodes/kinds/trigger'
import { isObject } from '@/lib/value'
import { useEditor } from '../state/context'
import { useTrial, useTrialState } from './context'
import { ValuesForm } from './values-form'

/** The form that starts a test. */
export function TestInput(): ReactNode {
  const trial = useTrial()
  const start = useEditor(({ history }) => history.present.file.nodes.find(({ kind }) => kind === 'trigger'))
  const { input, facts } = useTrialState((state) => state.recording)
  const [chosen, setChosen] = useState<Person>()
  const requester = chosen ?? facts.requester
  const fields: FormField[] = trigger.config.safeParse(start?.config).data?.fields ?? []
  const pinned = start?.pin?.output
  const values = Object.keys(input).length === 0 && isObject(pinned) ? pinned : input

  const requesterField = (
    <Field label="Requested by">
      <PersonPicker
        value={chosen?.email}
        placeholder={facts.requester.name}
        onChange={(_, person) => setChosen(person)}
      />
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
