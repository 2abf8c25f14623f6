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
import { useLiveVersion, useMovePreview } from '@/lib/queries/repair'
import { useChange } from '@/lib/queries/use-change'
import type { RequestSummary } from '@/lib/server/services/requests/views'
import { MoveEffects, readMoveOptions, TargetField, useTarget } from './move-fields'

/** Whoever has just published a fix expects a retry to run it. */
export function NewerVersionNotice({ request }: { request: RequestSummary }): ReactNode {
  const live = useLiveVersion(request.workflow)
  if (live === undefined || live === request.version) return null
  return (
    <Callout title={`Version ${live} is live, but a retry runs version ${request.version}`} className="px-4">
      If version {live} has the fix, move this request to it.
      <div className="mt-2">
        <MoveButton request={request} label={`Move to version ${live}…`} />
      </div>
    </Callout>
  )
}

interface MoveButtonProps {
  request: RequestSummary
  label?: string
}

export function MoveButton({ request, label = 'Move to a version…' }: MoveButtonProps): ReactNode {
  const [isOpen, setIsOpen] = useState(false)
  return (
    <>
      <Button onClick={() => setIsOpen(true)}>
        <ArrowRightLeft />
        {label}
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
