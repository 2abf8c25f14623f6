'use client'

import { useQueryClient } from '@tanstack/react-query'
import { Ban, Trash2, Undo2, Workflow } from 'lucide-react'
import Link from 'next/link'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { ReasonField } from '@/components/requests/reason-field'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { cancelRequestAction, eraseRequestAction, withdrawRequestAction } from '@/lib/actions/requests'
import { hasCode, unwrap } from '@/lib/queries/client'
import { useChange } from '@/lib/queries/use-change'
import type { Progress, RequestSummary } from '@/lib/server/services/requests/views'

const closings = {
  withdraw: { verb: 'Withdraw', icon: Undo2, action: withdrawRequestAction },
  cancel: { verb: 'Cancel', icon: Ban, action: cancelRequestAction },
}

export function RequestActions({ progress: { request, can } }: { progress: Progress }): ReactNode {
  return (
    <>
      {can.withdraw && <CloseDialog request={request} how="withdraw" />}
      {can.cancel && <CloseDialog request={request} how="cancel" />}
      {can.erase && <EraseDialog request={request} />}
      {can.edit && (
        <Button asChild>
          <Link href={`/workflows/${request.workflow}`} prefetch={false}>
            <Workflow />
            Workflow
          </Link>
        </Button>
      )}
    </>
  )
}

function CloseDialog({ request, how }: { request: RequestSummary; how: keyof typeof closings }): ReactNode {
  const { verb, icon: Icon, action } = closings[how]
  const close = useChange((read: ReadControl) => action(request.id, read('reason')), {
    // If the request closed meanwhile, this dialog goes with its button, and its message with it.
    onError: (error) => hasCode(error, 'request_closed') && toast.warning(error.message),
  })
  return (
    <FormDialog
      title={`${verb} request #${request.number}?`}
      description="Its open steps and tasks are cancelled, and it cannot be reopened. What is already done stays done."
      submitLabel={`${verb} request`}
      cancelLabel="Keep it open"
      variant="danger"
      change={close}
      trigger={
        <Button>
          <Icon />
          {verb}…
        </Button>
      }
    >
      {() => <ReasonField />}
    </FormDialog>
  )
}

function EraseDialog({ request }: { request: RequestSummary }): ReactNode {
  const router = useRouter()
  const client = useQueryClient()

  async function erase(): Promise<void> {
    await unwrap(eraseRequestAction(request.id))
    client.removeQueries({ queryKey: ['/requests'] })
    toast.success(`Request #${request.number} is erased.`)
    router.replace('/requests')
  }

  return (
    <ConfirmDialog
      title={`Erase request #${request.number}?`}
      description="Its values, steps, answers and comments are deleted for everybody. This cannot be undone."
      confirmLabel="Erase request"
      variant="danger"
      onConfirm={erase}
      trigger={
        <Button>
          <Trash2 />
          Erase…
        </Button>
      }
    />
  )
}
