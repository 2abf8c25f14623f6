'use client'

import { RotateCw } from 'lucide-react'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { ReasonField } from '@/components/requests/reason-field'
import { Button, type ButtonProps } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { retryStepAction } from '@/lib/actions/requests'
import { useChange } from '@/lib/queries/use-change'
import type { StepView } from '@/lib/server/services/requests/views'

interface RetryButtonProps extends Pick<ButtonProps, 'variant' | 'size' | 'className'> {
  request: string
  step: StepView
}

const noForm: ReadControl = () => ''

export function RetryButton({ request, step, ...look }: RetryButtonProps): ReactNode {
  const mayHaveHappened = step.error?.code === 'outcome_unknown'
  const retry = useChange((read: ReadControl) => retryStepAction(request, step.id, read('reason')), {
    onSuccess: () => toast(`Trying “${step.name}” again.`),
    onError: (error) => !mayHaveHappened && toast.error(error.message),
  })
  const button = (
    <Button {...look} loading={retry.isPending} onClick={mayHaveHappened ? undefined : () => retry.mutate(noForm)}>
      <RotateCw />
      Retry
    </Button>
  )
  if (!mayHaveHappened) return button

  return (
    <FormDialog trigger={button} title={`Retry “${step.name}”?`} submitLabel="Send it again" change={retry}>
      {() => (
        <>
          <Callout tone="warning" title="The call may already have happened">
            No reply came back, so sending it again could do it twice. Check the other system first. If it did happen,
            skip this step instead.
          </Callout>
          <ReasonField />
        </>
      )}
    </FormDialog>
  )
}
