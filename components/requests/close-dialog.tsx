'use client'

import { Ban, Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { Button } from '@/components/ui/button'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { cancelRequestAction, withdrawRequestAction } from '@/lib/actions/requests'
import { hasCode } from '@/lib/queries/client'
import { useChange } from '@/lib/queries/use-change'
import type { RequestSummary } from '@/lib/server/services/requests/views'
import { ReasonField } from './reason-field'

const closings = {
  withdraw: {
    verb: 'Withdraw',
    icon: Undo2,
    action: withdrawRequestAction,
    afterwards: 'If its workflow has a clean-up, that runs first.',
  },
  cancel: { verb: 'Cancel', icon: Ban, action: cancelRequestAction, afterwards: 'What is already done stays done.' },
}

interface CloseDialogProps {
  request: RequestSummary
  how: keyof typeof closings
  /** A button to open it, in place of the usual one. */
  children?: ReactNode
}

export function CloseDialog({ request, how, children }: CloseDialogProps): ReactNode {
  const { verb, icon: Icon, action, afterwards } = closings[how]
  const close = useChange((read: ReadControl) => action(request.id, read('reason')), {
    // If the request closed meanwhile, this dialog goes with its button, and its message with it.
    onError: (error) => hasCode(error, 'request_closed') && toast.warning(error.message),
  })
  return (
    <FormDialog
      title={`${verb} request #${request.number}?`}
      description={`Its open steps and tasks are cancelled, and it cannot be reopened. ${afterwards}`}
      submitLabel={`${verb} request`}
      cancelLabel="Keep it open"
      variant="danger"
      change={close}
      trigger={
        children ?? (
          <Button>
            <Icon />
            {verb}…
          </Button>
        )
      }
    >
      {() => <ReasonField />}
    </FormDialog>
  )
}
