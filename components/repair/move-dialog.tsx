'use client'

import { ArrowRightLeft } from 'lucide-react'
import { type ReactNode, useId, useState } from 'react'
import { toast } from 'sonner'
import { ReasonField } from '@/components/requests/reason-field'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Dialog } from '@/components/ui/dialog'
import { Form, type ReadControl, SubmitButton } from '@/components/ui/form'
import { Loaded } from '@/components/ui/loaded'
import { moveRequestAction } from '@/lib/actions/repair'
import { useMovePreview } from '@/lib/queries/repair'
import { useChange } from '@/lib/queries/use-change'
import type { RequestSummary } from '@/lib/server/services/requests/views'
import { MoveEffects, readMoveOptions, TargetField, useTarget } from './move-fields'

export function MoveButton({ request }: { request: RequestSummary }): ReactNode {
  const [isOpen, setIsOpen] = useState(false)
  return (
    <>
      <Button onClick={() => setIsOpen(true)}>
        <ArrowRightLeft />
        Move…
      </Button>
      {isOpen && <MoveDialog request={request} onClose={() => setIsOpen(false)} />}
    </>
  )
}

function MoveDialog({ request, onClose }: { request: RequestSummary; onClose: () => void }): ReactNode {
  const formId = useId()
  const target = useTarget(request.workflow, request.version)
  const preview = useMovePreview(request.id, target.version)
  const move = useChange(
    ({ version, read }: { version: number; read: ReadControl }) =>
      moveRequestAction(request.id, { version, ...readMoveOptions(read) }),
    {
      onSuccess({ number, version }) {
        toast.success(`Request #${number} is on version ${version}.`)
        onClose()
      },
    },
  )
  const { version } = target
  const canMove = version !== undefined && preview.data?.refusals.length === 0

  return (
    <Dialog
      open
      onOpenChange={() => !move.isPending && onClose()}
      title={`Move request #${request.number}`}
      description={`It is on version ${request.version}. It keeps what it has done, and goes on from the same steps in the other version.`}
      footer={
        <>
          <Button onClick={onClose}>Not now</Button>
          <SubmitButton form={formId} disabled={!canMove} loading={move.isPending}>
            Move request
          </SubmitButton>
        </>
      }
    >
      <Form id={formId} onSubmit={(read) => canMove && move.mutate({ version, read })}>
        <TargetField target={target}>
          <Loaded query={preview}>
            {(found) =>
              found.refusals.length === 0 ? (
                <MoveEffects moves={[found]} />
              ) : (
                <Callout tone="danger" title={`It cannot move to version ${version}`}>
                  {found.refusals.map((refusal) => (
                    <p key={refusal}>{refusal}</p>
                  ))}
                </Callout>
              )
            }
          </Loaded>
          <ReasonField />
        </TargetField>
        {move.error && canMove && <Callout tone="danger">{move.error.message}</Callout>}
      </Form>
    </Dialog>
  )
}
