'use client'

import { Check, SkipForward } from 'lucide-react'
import type { ReactNode } from 'react'
import { ReasonField } from '@/components/requests/reason-field'
import { Button } from '@/components/ui/button'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { Select } from '@/components/ui/select'
import { Textarea } from '@/components/ui/textarea'
import { skipStepAction } from '@/lib/actions/requests'
import { blankReplyOf } from '@/lib/nodes/call/describe'
import { FAILURE_PORT } from '@/lib/nodes/ports'
import { useChange } from '@/lib/queries/use-change'
import type { StepView } from '@/lib/server/services/requests/views'
import { DEFAULT_PORT } from '@/lib/workflow/file'
import { mayHaveHappened } from './outcome'

interface SkipDialogProps {
  request: string
  step: StepView
  ports: string[]
  seesData: boolean
}

export function SkipDialog({ request, step, ports, seesData }: SkipDialogProps): ReactNode {
  const skip = useChange((read: ReadControl) =>
    skipStepAction(request, step.id, {
      outputJson: read('output').trim() || 'null',
      port: read('port') || undefined,
      reason: read('reason'),
    }),
  )
  const didHappen = mayHaveHappened(step.error)
  const isCall = step.kind === 'action' || step.kind === 'query'
  const hasDefault = ports.includes(DEFAULT_PORT)
  const endsItsPath = ports.every((port) => port === FAILURE_PORT)

  return (
    <FormDialog
      title={didHappen ? `“${step.name}” did happen` : `Skip “${step.name}”`}
      description={describeSkip(didHappen, seesData)}
      submitLabel={didHappen && seesData ? 'Go on with this reply' : 'Skip step'}
      change={skip}
      trigger={
        <Button>
          {didHappen ? <Check /> : <SkipForward />}
          {didHappen ? 'Yes, it happened…' : 'Skip…'}
        </Button>
      }
    >
      {() => (
        <>
          {seesData && (
            <Field
              label={didHappen ? 'Reply' : 'Output'}
              help={`JSON, which later steps read as steps.${step.node}. Left empty, it is null.`}
            >
              <Textarea
                name="output"
                defaultValue={didHappen && isCall ? JSON.stringify(blankReplyOf(step.kind), null, 2) : undefined}
                rows={didHappen ? 6 : 4}
                placeholder="null"
                spellCheck={false}
                className="font-mono"
              />
            </Field>
          )}
          {ports.length > 0 && (
            <Field label="Port" help="The way that the request goes on from here.">
              <Select name="port" required={!endsItsPath} defaultValue={hasDefault ? DEFAULT_PORT : ''}>
                {!hasDefault && <option value="">{endsItsPath ? 'None' : 'Choose…'}</option>}
                {ports.map((port) => (
                  <option key={port} value={port}>
                    {port}
                  </option>
                ))}
              </Select>
            </Field>
          )}
          <ReasonField />
        </>
      )}
    </FormDialog>
  )
}

function describeSkip(didHappen: boolean, seesData: boolean): string {
  if (!seesData)
    return 'The request goes on, and later steps get no output from this one. Giving one needs the right “See data”.'
  return didHappen
    ? 'Nothing is sent again. The step is skipped, and the request goes on with the reply that you give here.'
    : 'The step does not run. The request goes on as if it had given this output.'
}
