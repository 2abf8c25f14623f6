'use client'

import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { PagedList } from '@/components/ui/paged-list'
import { Row, Rows } from '@/components/ui/rows'
import { Sheet } from '@/components/ui/sheet'
import { StatusBadge, shownStatusOf } from '@/components/ui/status-badge'
import { useAllSteps } from '@/lib/queries/request'

interface AllStepsProps {
  request: string
}

/** For a history too long for the timeline, which holds only its end. */
export function AllStepsSheet(props: AllStepsProps): ReactNode {
  return (
    <Sheet
      title="All steps"
      description="Oldest first."
      bodyClassName="px-1"
      trigger={
        <Button variant="ghost" size="sm">
          List all steps
        </Button>
      }
    >
      <AllSteps {...props} />
    </Sheet>
  )
}

function AllSteps({ request }: AllStepsProps): ReactNode {
  const list = useAllSteps(request)
  return (
    <PagedList list={list} empty={null}>
      {(steps) => (
        <Rows>
          {steps.map((step, index) => (
            <Row key={step.id} className="py-2">
              <span className="min-w-6 text-xs text-muted-foreground tabular-nums">{index + 1}</span>
              <span className="min-w-0 flex-1 truncate">{step.name}</span>
              <span className="max-w-24 truncate text-xs text-muted-foreground">{step.ports.join(', ')}</span>
              <StatusBadge status={shownStatusOf(step)} />
            </Row>
          ))}
        </Rows>
      )}
    </PagedList>
  )
}
