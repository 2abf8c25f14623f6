'use client'

import { RotateCw } from 'lucide-react'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { Button, type ButtonProps } from '@/components/ui/button'
import { retryStepAction } from '@/lib/actions/requests'
import { useChange } from '@/lib/queries/use-change'
import type { StepView } from '@/lib/server/services/requests/views'

interface RetryButtonProps extends Pick<ButtonProps, 'variant' | 'size' | 'className'> {
  request: string
  step: StepView
}

/** Asks nothing, so it is not for a call that may have happened. */
export function RetryButton({ request, step, ...look }: RetryButtonProps): ReactNode {
  const retry = useChange(() => retryStepAction(request, step.id), {
    onSuccess: () => toast(`Trying “${step.name}” again.`),
    onError: (error) => toast.error(error.message),
  })
  return (
    <Button {...look} loading={retry.isPending} onClick={() => retry.mutate()}>
      <RotateCw />
      Retry
    </Button>
  )
}
