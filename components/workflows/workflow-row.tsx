import { Archive, Ellipsis, Play, Workflow } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Row, RowIcon, RowLink } from '@/components/ui/rows'
import { Time } from '@/components/ui/time'
import { builtIn } from '@/lib/nodes/built-in'
import type { WorkflowSummary } from '@/lib/server/services/workflows/views'
import { sourceIcons } from './source-look'
import { StateBadge } from './state-badge'
import { ActionMenu, useWorkflowActions } from './workflow-actions'

export function WorkflowRow({ workflow }: { workflow: WorkflowSummary }): ReactNode {
  const { key, name, description, state, liveVersion, hasUnpublishedChanges, hasOutdatedParts, updatedAt } = workflow
  const { actions, dialogs } = useWorkflowActions(workflow)
  const isPublished = liveVersion !== null
  const canStart = isPublished && state === 'active'
  return (
    <Row className="max-sm:flex-wrap">
      <RowIcon icon={state === 'archived' ? Archive : Workflow} className="max-sm:hidden" />
      <div className="min-w-0 flex-1 max-sm:basis-full">
        <RowLink href={`/workflows/${key}`}>{name}</RowLink>
        <p className="truncate text-xs text-muted-foreground">{description || key}</p>
      </div>
      <div className="flex flex-wrap gap-1.5 max-sm:flex-1 sm:flex-row-reverse">
        <StateBadge workflow={workflow} />
        {isPublished && hasUnpublishedChanges && <Badge tone="info">Unpublished changes</Badge>}
        {hasOutdatedParts && <Badge tone="warning">Updates available</Badge>}
        {workflow.startsBy.map((source) => {
          const Icon = sourceIcons[source]
          const isFailing = source === 'schedule' && workflow.hasFailingSchedule
          return (
            <Badge key={source} tone={isFailing ? 'danger' : 'neutral'}>
              <Icon aria-hidden />
              {isFailing ? 'Schedule failing' : builtIn[source].name}
            </Badge>
          )
        })}
      </div>
      <span className="w-36 shrink-0 text-right text-xs text-muted-foreground max-lg:hidden">
        Edited <Time value={updatedAt} />
      </span>
      <div className="-mr-1.5 flex gap-1">
        <Button asChild size="sm" className={cn('relative', !canStart && 'invisible max-sm:hidden')}>
          <Link href={`/start/${key}`} prefetch={false} aria-label={`Start ${name}`}>
            <Play />
            Start
          </Link>
        </Button>
        <ActionMenu actions={actions}>
          <Button size="sm" variant="ghost" iconOnly aria-label={`Actions for ${name}`} className="relative">
            <Ellipsis />
          </Button>
        </ActionMenu>
      </div>
      {dialogs}
    </Row>
  )
}
