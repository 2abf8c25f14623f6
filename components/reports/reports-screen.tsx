'use client'

import { ChartColumn } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { Card } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { Loaded } from '@/components/ui/loaded'
import { Page, PageHeader } from '@/components/ui/page'
import { totalOf } from '@/lib/outcomes'
import { useReport, useReportedWorkflows } from '@/lib/queries/reports'
import { HeatCard } from './heat-card'
import { OutcomeCard } from './outcome-card'
import { OverdueCard } from './overdue-card'
import { RequestTable } from './request-table'
import { ScopeBar } from './scope-bar'
import { TimeCard } from './time-card'
import { type Narrowing, NOT_NARROWED, useReportParams } from './use-report-params'
import { WorkflowsCard } from './workflows-card'

export function ReportsScreen({ canErase }: { canErase: boolean }): ReactNode {
  const params = useReportParams()
  const { scope, narrowing, reportQuery } = params
  const workflows = useReportedWorkflows().data
  const report = useReport({ ...reportQuery, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone })
  const table = useRef<HTMLDivElement>(null)

  /** The table then holds the requests behind one figure, and no others. */
  function showBehind(figure: Partial<Narrowing>): void {
    params.narrow({ ...NOT_NARROWED, ...figure })
    table.current?.focus({ preventScroll: true })
    table.current?.scrollIntoView({ block: 'start' })
  }

  if (workflows?.length === 0) {
    return (
      <Page width="wide">
        <PageHeader title="Reports" description="How requests end, and how long they take." />
        <Card>
          <EmptyState
            icon={ChartColumn}
            title="Nothing to report yet"
            description="Once a workflow is published and has requests, their outcomes and times show here."
          />
        </Card>
      </Page>
    )
  }
  return (
    <Page width="wide">
      <PageHeader
        title="Reports"
        description="Requests by when they were started. Choose a figure to list those behind it."
      />
      <ScopeBar scope={scope} workflows={workflows ?? []} onChange={params.setScope} />
      <Loaded query={report}>
        {(figures) => (
          <>
            <div
              aria-busy={report.isPlaceholderData}
              className="grid grid-cols-1 gap-5 transition-opacity aria-busy:opacity-60"
            >
              <OutcomeCard report={figures} narrowing={narrowing} onChoose={showBehind} />
              <div className="grid grid-cols-1 gap-5 lg:grid-cols-[minmax(0,1fr)_minmax(0,2fr)]">
                <TimeCard time={figures.timeToFinish} />
                <OverdueCard
                  overdue={figures.overdue}
                  namesWorkflow={!scope.workflow}
                  onShow={() => showBehind({ overdue: 'true' })}
                />
              </div>
              {totalOf(figures.counts) > 0 &&
                (scope.workflow ? (
                  <HeatCard query={reportQuery} onShow={(node) => showBehind({ node })} />
                ) : (
                  <WorkflowsCard workflows={figures.workflows} onChoose={(workflow) => params.setScope({ workflow })} />
                ))}
            </div>
            <RequestTable ref={table} params={params} canErase={canErase} />
          </>
        )}
      </Loaded>
    </Page>
  )
}
