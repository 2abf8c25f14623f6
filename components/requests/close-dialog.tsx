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
    label: 'Withdraw my request…',
    hint: 'Take back what you asked for. If the workflow has a clean-up, it runs.',
    icon: Undo2,
    action: withdrawRequestAction,
    afterwards: 'If its workflow has a clean-up, that runs first.',
  },
  cancel: {
    verb: 'Cancel',
    label: 'Cancel as operator…',
    hint: 'Stop the request at once, with no clean-up.',
    icon: Ban,
    action: cancelRequestAction,
    afterwards: 'No clean-up runs: what is already done stays done.',
  },
}

interface CloseDialogProps {
  request: RequestSummary
  how: keyof typeof closings
  /** A button to open it, in place of the usual one. */
  children?: ReactNode
}

export function CloseDialog({ request, how, children }: CloseDialogProps): ReactNode {
  const { verb, label, hint, icon: Icon, action, afterwards } = closings[how]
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
      hint={hint}
      trigger={
        children ?? (
          <Button>
            <Icon />
            {label}
          </Button>
        )
      }
    >
      {() => <ReasonField />}
    </FormDialog>
  )
}
