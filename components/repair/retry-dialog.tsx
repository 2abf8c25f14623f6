'use client'

import { PencilLine, RotateCw } from 'lucide-react'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { ReasonField } from '@/components/requests/reason-field'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import type { FormErrors } from '@/components/ui/form-errors'
import { Loaded } from '@/components/ui/loaded'
import { retryCorrectedAction } from '@/lib/actions/repair'
import { useCorrectable } from '@/lib/queries/repair'
import { useChange } from '@/lib/queries/use-change'
import type { StepView } from '@/lib/server/services/requests/views'
import { DATA_PARTS, sendCorrected } from './corrections'
import { DataFields } from './data-fields'
import { mayHaveHappened } from './outcome'

interface RetryDialogProps {
  request: string
  step: StepView
}

export function RetryDialog({ request, step, seesData }: RetryDialogProps & { seesData: boolean }): ReactNode {
  const isResend = mayHaveHappened(step.error)
  const retry = useChange(
    (read: ReadControl) => sendCorrected(read, (body) => retryCorrectedAction(request, step.id, body)),
    { onSuccess: () => toast(`Trying “${step.name}” again.`) },
  )
  return (
    <FormDialog
      title={isResend ? `Send “${step.name}” again?` : `Correct and retry “${step.name}”`}
      description={
        isResend
          ? 'It goes out under the same idempotency key.'
          : 'The step runs again. Changes are optional, and hold for the rest of the request.'
      }
      submitLabel={isResend ? 'Send it again' : 'Retry step'}
      change={retry}
      fields={DATA_PARTS}
      trigger={
        <Button>
          {isResend ? <RotateCw /> : <PencilLine />}
          {isResend ? 'No, send it again…' : 'Correct data…'}
        </Button>
      }
    >
      {(errors) => (
        <>
          {isResend && (
            <Callout tone="warning" title="The call may already have happened">
              If it did, this could do it twice. Check the other system first.
            </Callout>
          )}
          {seesData && <Correctable request={request} step={step} errors={errors} />}
          <ReasonField />
        </>
      )}
    </FormDialog>
  )
}

function Correctable({ request, step, errors }: RetryDialogProps & { errors: FormErrors }): ReactNode {
  return (
    <>
      {step.within && <p className="text-muted-foreground">This is the data of the sub-workflow {step.within}.</p>}
      <Loaded query={useCorrectable(request, step.id)}>
        {({ correctable }) => correctable && <DataFields data={correctable} errors={errors} />}
      </Loaded>
    </>
  )
}
