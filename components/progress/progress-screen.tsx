'use client'

import { type ReactNode, useMemo, useState } from 'react'
import { flushSync } from 'react-dom'
import { ProgressGraph } from '@/components/canvas/progress-graph'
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
import { useProgress, useRequestValues } from '@/lib/queries/request'
import type { Blueprint, Progress } from '@/lib/server/services/requests/views'
import { toEntries } from './entries'
import { Notices } from './notices'
import { RequestActions } from './request-actions'
import { type Selection, Timeline } from './timeline'

export function ProgressScreen({ initial, blueprint }: { initial: Progress; blueprint: Blueprint }): ReactNode {
  const { data: progress = initial, error } = useProgress(initial.request.id, initial)
  const entries = useMemo(() => toEntries(progress, blueprint), [progress, blueprint])
  const [selection, setSelection] = useState<Selection | null>(null)
  const { request, steps } = progress

  function selectNode(node: string | null): void {
    const step = steps.findLast((candidate) => candidate.node === node)?.id
    // At once, because a step that was folded away has to be on the page before it can be scrolled to.
    flushSync(() => setSelection(node === null ? null : { node, step }))
    if (step) document.getElementById(step)?.scrollIntoView({ block: 'nearest' })
  }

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
        actions={<RequestActions progress={progress} />}
      />
      {hasCode(error, 'internal_error') && (
        <Callout tone="warning" title="This may be out of date">
          {error?.message}
        </Callout>
      )}

      <div className="grid grid-cols-1 items-start gap-5 lg:grid-cols-2">
        <div className="grid grid-cols-1 gap-5">
          <Notices progress={progress} outline={blueprint} entries={entries} />
          <Timeline
            progress={progress}
            outline={blueprint}
            entries={entries}
            isLive={request.closedAt === null && !error}
            selection={selection}
            onSelect={setSelection}
          />
          {request.closedAt && <Result request={request.id} closedAt={request.closedAt} />}
          <Section title="Submitted values">
            <SubmittedValues request={request.id} fields={blueprint.fields} />
          </Section>
        </div>
        <Card
          role="region"
          aria-label="Graph"
          className="relative h-128 overflow-hidden lg:sticky lg:top-8 lg:h-[calc(100dvh-11rem)] lg:min-h-96"
        >
          <ProgressGraph
            outline={blueprint}
            steps={steps}
            selectedNode={selection?.node ?? null}
            onSelectNode={selectNode}
          />
          {progress.stepsLeftOut > 0 && (
            <p className="absolute inset-x-0 top-0 border-b bg-surface px-4 py-2 text-xs text-muted-foreground">
              The graph counts only the latest {steps.length} steps.
            </p>
          )}
        </Card>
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
