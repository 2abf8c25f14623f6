'use client'

import { Ban, ChevronRight, RotateCw } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { mayHaveHappened } from '@/components/repair/outcome'
import { RetryButton } from '@/components/repair/retry-button'
import { OrphanButtons } from '@/components/tasks/reassign-dialog'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { PagedList } from '@/components/ui/paged-list'
import { Row, RowLink, Rows } from '@/components/ui/rows'
import { Time } from '@/components/ui/time'
import { counted } from '@/lib/counted'
import { useBlockedSteps } from '@/lib/queries/lists'
import type { BlockedGroup } from '@/lib/server/services/requests/blocked'
import type { BlockedStep } from '@/lib/server/services/requests/views'
import type { GroupRepair } from './group-dialog'

interface GroupRowProps {
  group: BlockedGroup
  onRepair: (how: GroupRepair['how']) => void
}

export function GroupRow({ group, onRepair }: GroupRowProps): ReactNode {
  const { workflowName, nodeName, within, code, message, steps, requests, since } = group
  const [isOpen, setIsOpen] = useState(false)
  return (
    <li aria-label={`${nodeName} in ${workflowName}: ${code}`}>
      <div className="relative flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3 transition-colors hover:bg-muted">
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => setIsOpen(!isOpen)}
          className="flex min-w-0 flex-1 basis-72 gap-3 rounded-sm text-left after:absolute after:inset-0"
        >
          <ChevronRight
            aria-hidden
            className={cn('mt-0.5 size-4 shrink-0 text-muted-foreground transition-transform', isOpen && 'rotate-90')}
          />
          <span className="wrap-anywhere grid min-w-0 grid-cols-1 gap-0.5">
            <span className="flex flex-wrap items-center gap-x-2">
              <span className="truncate font-medium">{nodeName}</span>
              <span className="truncate text-muted-foreground">
                {workflowName}
                {within && ` › ${within}`}
              </span>
              <Badge tone="blocked">
                {steps > requests && `${counted(steps, 'step')} in `}
                {counted(requests, 'request')}
              </Badge>
            </span>
            <span className="line-clamp-2">{message}</span>
            <span className="text-xs text-muted-foreground">
              <code>{code}</code> · {steps > 1 ? 'oldest blocked' : 'blocked'} <Time value={since} />
            </span>
          </span>
        </button>
        <div className="relative ml-7 flex gap-2">
          <Button size="sm" onClick={() => onRepair('retry')}>
            <RotateCw />
            Retry all…
          </Button>
          <Button size="sm" onClick={() => onRepair('cancel')}>
            <Ban />
            Cancel all…
          </Button>
        </div>
      </div>
      {isOpen && <GroupSteps group={group} />}
    </li>
  )
}

function GroupSteps({ group: { workflow, node, code, within } }: { group: BlockedGroup }): ReactNode {
  return (
    <div className="border-t bg-background">
      <PagedList list={useBlockedSteps({ workflow, node, code, within })} empty={null}>
        {(items) => (
          <Rows aria-label="Blocked steps">
            {items.map((blocked) => (
              <StepRow key={blocked.step.id} {...blocked} />
            ))}
          </Rows>
        )}
      </PagedList>
    </div>
  )
}

function StepRow({ request, step, orphans }: BlockedStep): ReactNode {
  return (
    <Row className="py-2 pl-11">
      <div className="grid min-w-0 flex-1 grid-cols-1 items-center gap-x-6 gap-y-1 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
        <div>
          <RowLink href={`/requests/${request.id}`}>Request #{request.number}</RowLink>
          <p className="flex whitespace-pre text-xs text-muted-foreground">
            {request.isWithdrawing && 'Withdrawing · '}
            <span className="truncate">{request.requester.name}</span> · Version {request.version} ·{' '}
            <Time value={step.changedAt} />
          </p>
        </div>
        <p className="wrap-anywhere line-clamp-2 text-muted-foreground">{step.error?.message}</p>
      </div>
      {orphans.length > 0 ? (
        <div className="relative grid justify-items-end gap-1">
          <OrphanButtons tasks={orphans} />
        </div>
      ) : mayHaveHappened(step.error) ? (
        <span className="flex shrink-0 items-center gap-1 font-medium text-link">
          Did it happen?
          <ChevronRight aria-hidden className="size-4" />
        </span>
      ) : (
        <RetryButton request={request.id} step={step} size="sm" className="relative" />
      )}
    </Row>
  )
}
