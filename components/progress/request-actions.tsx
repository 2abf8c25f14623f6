'use client'

import { useQueryClient } from '@tanstack/react-query'
import { Trash2, Workflow } from 'lucide-react'
import Link from 'next/link'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { ContinueDialog, ForkDialog } from '@/components/repair/fork-dialog'
import { MoveButton } from '@/components/repair/move-dialog'
import { CloseDialog } from '@/components/requests/close-dialog'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { eraseRequestAction } from '@/lib/actions/requests'
import { unwrap } from '@/lib/queries/client'
import type { Blueprint, Progress, RequestSummary } from '@/lib/server/services/requests/views'

export function RequestActions({ progress, blueprint }: { progress: Progress; blueprint: Blueprint }): ReactNode {
  const { request, can, steps } = progress
  return (
    <>
      {can.move && <MoveButton request={request} />}
      {can.fork && steps.length > 0 && <ForkDialog progress={progress} blueprint={blueprint} />}
      {can.continue && <ContinueDialog request={request} />}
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
