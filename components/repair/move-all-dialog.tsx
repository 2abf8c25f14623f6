'use client'

import { ArrowRightLeft } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Loaded } from '@/components/ui/loaded'
import { moveRequestsAction } from '@/lib/actions/repair'
import { counted } from '@/lib/counted'
import { useMovePreviews } from '@/lib/queries/repair'
import { BulkDialog } from './bulk-dialog'
import { MoveEffects, readMoveOptions, TargetField, useTarget } from './move-fields'
import { RefusedList } from './refused-list'

interface Source {
  workflow: string
  from: number
}

export function MoveAllButton({ openRequests, ...source }: Source & { openRequests: number }): ReactNode {
  const [isOpen, setIsOpen] = useState(false)
  return (
    <>
      {openRequests > 0 && (
        <Button size="sm" className="mt-1 w-fit" onClick={() => setIsOpen(true)}>
          <ArrowRightLeft />
          Move open requests…
        </Button>
      )}
      {/* It outlasts its button, which goes once no request is left. */}
      {isOpen && <MoveAllDialog {...source} onClose={() => setIsOpen(false)} />}
    </>
  )
}

function MoveAllDialog({ workflow, from, onClose }: Source & { onClose: () => void }): ReactNode {
  const target = useTarget(workflow, from)
  const to = target.version ?? from
  const previews = useMovePreviews(workflow, from, target.version)
  const all = previews.data ?? []
  const movable = all.filter(({ refusals }) => refusals.length === 0)
  const refused = all
    .filter(({ refusals }) => refusals.length > 0)
    .map(({ request, refusals }) => ({ request, message: refusals.join(' ') }))

  return (
    <BulkDialog
      title={`Move the open requests of version ${from}`}
      description="Each keeps what it has done, and goes on from the same steps in the other version."
      submitLabel={movable.length > 0 ? `Move ${counted(movable.length, 'request')}` : 'Move requests'}
      outcome={`moved to version ${to}`}
      canSubmit={movable.length > 0}
      expected={all.length}
      sender={(read) => (after) => moveRequestsAction(workflow, { from, to, after, ...readMoveOptions(read) })}
      onClose={onClose}
    >
      <TargetField target={target}>
        <Loaded query={previews}>
          {() => (
            <>
              {all.length === 0 && <p className="text-muted-foreground">No request is open on this version now.</p>}
              <RefusedList title={`${counted(refused.length, 'request')} cannot move`} refused={refused} />
              <MoveEffects moves={movable} />
            </>
          )}
        </Loaded>
      </TargetField>
    </BulkDialog>
  )
}
