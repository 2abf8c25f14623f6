'use client'

import { Play, Workflow } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { cn } from '@/components/ui/cn'
import { Page, PageHeader } from '@/components/ui/page'
import { PagedList } from '@/components/ui/paged-list'
import { Row, RowIcon, RowLink, Rows } from '@/components/ui/rows'
import { Time } from '@/components/ui/time'
import { useWorkflows } from '@/lib/queries/lists'
import type { WorkflowSummary } from '@/lib/server/services/workflows/views'
import { FirstWorkflow } from './first-workflow'
import { NewWorkflowDialog } from './new-workflow-dialog'

export function WorkflowsScreen(): ReactNode {
  const workflows = useWorkflows()
  return (
    <Page>
      <PageHeader
        title="Workflows"
        description="The processes that requests follow."
        actions={<NewWorkflowDialog variant={workflows.data?.length ? 'primary' : 'secondary'} />}
      />
      <Card>
        <PagedList list={workflows} empty={<FirstWorkflow />}>
          {(items) => (
            <Rows aria-label="Workflows">
              {items.map((workflow) => (
                <WorkflowRow key={workflow.key} workflow={workflow} />
              ))}
            </Rows>
          )}
        </PagedList>
      </Card>
    </Page>
  )
}

function WorkflowRow({ workflow }: { workflow: WorkflowSummary }): ReactNode {
  const { key, name, description, liveVersion, hasUnpublishedChanges, hasOutdatedParts, updatedAt } = workflow
  const isLive = liveVersion !== null
  return (
    <Row className="max-sm:flex-wrap">
      <RowIcon icon={Workflow} className="max-sm:hidden" />
      <div className="min-w-0 flex-1 max-sm:basis-full">
        <RowLink href={`/workflows/${key}`}>{name}</RowLink>
        <p className="truncate text-xs text-muted-foreground">{description || key}</p>
      </div>
      <div className="flex flex-wrap gap-1.5 max-sm:flex-1 sm:flex-row-reverse">
        {isLive ? <Badge tone="success">Live: v{liveVersion}</Badge> : <Badge>Draft</Badge>}
        {isLive && hasUnpublishedChanges && <Badge tone="info">Unpublished changes</Badge>}
        {hasOutdatedParts && <Badge tone="warning">Updates available</Badge>}
      </div>
      <span className="w-36 shrink-0 text-right text-xs text-muted-foreground max-lg:hidden">
        Edited <Time value={updatedAt} />
      </span>
      <Button asChild size="sm" className={cn('relative', !isLive && 'invisible')}>
        <Link href={`/start/${key}`} prefetch={false} aria-label={`Start ${name}`}>
          <Play />
          Start
        </Link>
      </Button>
    </Row>
  )
}
