'use client'

import type { ReactNode } from 'react'
import { RequestStatus } from '@/components/requests/request-status'
import { SubmittedValues } from '@/components/requests/submitted-values'
import { ValueList } from '@/components/requests/value-list'
import { NotFoundState } from '@/components/shell/not-found-state'
import { Callout } from '@/components/ui/callout'
import { Card, CardContent, CardHeader } from '@/components/ui/card'
import { Loaded } from '@/components/ui/loaded'
import { Page, PageHeader } from '@/components/ui/page'
import { Time } from '@/components/ui/time'
import { hasCode } from '@/lib/queries/client'
import { useRequestValues } from '@/lib/queries/request'
import type { Blueprint, Progress } from '@/lib/server/services/requests/views'
import { GraphCard } from './graph-card'
import { Notices } from './notices'
import { RelativesCard } from './relatives-card'
import { RequestActions } from './request-actions'
import { Timeline } from './timeline'
import { usePathView } from './use-path-view'
import { WaitingCard } from './waiting-card'

export function ProgressScreen(first: { initial: Progress; blueprint: Blueprint }): ReactNode {
  const view = usePathView(first.initial, first.blueprint)
  const { progress, blueprint, error } = view
  const { request, notes } = progress
  // A retry may have corrected the input.
  const lastRetry = notes.findLast(({ kind }) => kind === 'retried')?.id

  if (hasCode(error, 'not_found')) return <NotFoundState />
  return (
    <Page width="wide">
      <PageHeader
        breadcrumb={[{ label: 'Requests', href: '/requests' }]}
        title={
          <>
            {request.workflowName} <span className="font-normal text-muted-foreground">#{request.number}</span>
          </>
        }
        badge={
          <span role="status" aria-label="Status of the request" className="flex min-w-0">
            <RequestStatus request={request} />
          </span>
        }
        description={
          <>
            Started by {request.requester.name} · <Time value={request.createdAt} /> · Version {request.version}
          </>
        }
        actions={<RequestActions progress={progress} blueprint={blueprint} />}
      />
      {hasCode(error, 'internal_error') && (
        <Callout tone="warning" title="This may be out of date">
          {error?.message}
        </Callout>
      )}

      <div className="grid grid-cols-1 items-start gap-5 lg:grid-cols-2">
        <div className="grid grid-cols-1 gap-5">
          <Notices view={view} blueprint={blueprint} />
          <WaitingCard waiting={progress.waiting} />
          <RelativesCard relatives={progress.relatives} />
          <Timeline view={view} isLive={request.closedAt === null && !error} />
          {request.closedAt && <Result request={request.id} closedAt={request.closedAt} />}
          <Section title="Submitted values">
            <SubmittedValues request={request.id} fields={blueprint.fields} edition={lastRetry} />
          </Section>
        </div>
        <GraphCard view={view} blueprint={blueprint} />
      </div>
    </Page>
  )
}

function Result({ request, closedAt }: { request: string; closedAt: string }): ReactNode {
  const values = useRequestValues(request, closedAt)
  if (values.isPending || values.data?.output === null) return null
  return (
    <Section title="Result">
      <Loaded query={values}>{({ output }) => <ValueList value={output} />}</Loaded>
    </Section>
  )
}

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Card role="region" aria-label={title}>
      <CardHeader title={title} />
      <CardContent>{children}</CardContent>
    </Card>
  )
}
