'use client'

import { CircleCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { Card } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { Page, PageHeader } from '@/components/ui/page'
import { PagedList } from '@/components/ui/paged-list'
import { Row, RowLink, Rows } from '@/components/ui/rows'
import { StatusIcon } from '@/components/ui/status-badge'
import { Time } from '@/components/ui/time'
import { useBlockedSteps } from '@/lib/queries/lists'
import type { BlockedStep } from '@/lib/server/services/requests/views'
import { AlertList } from './alert-list'
import { RetryButton } from './retry-button'

const nothingBlocked = (
  <EmptyState
    icon={CircleCheck}
    tone="success"
    title="Nothing is blocked"
    description="When a step fails and its workflow does not handle it, it waits here for you."
  />
)

export function BlockedScreen(): ReactNode {
  const steps = useBlockedSteps()
  return (
    <Page>
      <PageHeader
        title="Blocked"
        description="Steps that cannot go on without an admin. Open one to see more or skip it."
      />
      <AlertList />
      <Card>
        <PagedList list={steps} empty={nothingBlocked}>
          {(items) => (
            <Rows aria-label="Blocked steps">
              {items.map((blocked) => (
                <BlockedRow key={blocked.step.id} {...blocked} />
              ))}
            </Rows>
          )}
        </PagedList>
      </Card>
    </Page>
  )
}

function BlockedRow({ request, step }: BlockedStep): ReactNode {
  return (
    <Row className="items-start">
      <StatusIcon status="blocked" className="mt-0.5" />
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-x-6 gap-y-1 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
        <div>
          <RowLink href={`/requests/${request.id}`}>{step.name}</RowLink>
          <p className="flex gap-1 text-xs text-muted-foreground">
            <span className="truncate">{request.workflowName}</span> <span>#{request.number}</span>
            {step.within && <span className="truncate">› {step.within}</span>}
          </p>
        </div>
        <div>
          <p className="wrap-anywhere line-clamp-3">{step.error?.message}</p>
          <p className="text-xs text-muted-foreground">
            <code>{step.error?.code}</code> · <Time value={step.changedAt} />
          </p>
        </div>
      </div>
      <RetryButton request={request.id} step={step} size="sm" className="relative self-center" />
    </Row>
  )
}
