import { ClipboardPen } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Checkbox } from '@/components/ui/checkbox'
import { cn } from '@/components/ui/cn'
import { Row } from '@/components/ui/rows'
import { Time } from '@/components/ui/time'
import type { ListedTask } from '@/lib/server/services/tasks/list'
import { decisionLook } from './decisions'
import { DueTime } from './due-time'
import { Highlights } from './highlights'
import { describePassage } from './passage'
import { isSelectable } from './use-selection'

interface TaskRowProps {
  task: ListedTask
  isChosen: boolean
  isSelected: boolean
  onChoose: () => void
  onToggle: () => void
}

export function TaskRow({ task, isChosen, isSelected, onChoose, onToggle }: TaskRowProps): ReactNode {
  const isOpen = task.status === 'open'
  const passage = describePassage(task)
  return (
    <Row data-task={task.id} className={cn('items-start', isChosen && 'bg-primary-soft hover:bg-primary-soft')}>
      {isSelectable(task) && (
        <Checkbox
          aria-label={`Select ${task.title}, #${task.requestNumber}`}
          checked={isSelected}
          onCheckedChange={onToggle}
          className="z-10 mt-0.5 after:-inset-3"
        />
      )}
      {isOpen && !isSelectable(task) && (
        <ClipboardPen role="img" aria-label="A form" className="mt-0.5 size-4 shrink-0 text-muted-foreground" />
      )}
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-0.5">
        <div className="flex items-baseline gap-2">
          <button
            type="button"
            data-opens
            aria-current={isChosen}
            onClick={onChoose}
            className={cn(
              'min-w-0 flex-1 scroll-my-28 truncate text-left font-medium outline-none after:absolute after:inset-0',
              'after:-outline-offset-2 after:outline-ring focus-visible:after:outline-2 focus-visible:after:outline-solid',
            )}
          >
            {task.title}
          </button>
          <Time value={task.closedAt ?? task.createdAt} className="text-xs text-muted-foreground" />
        </div>
        <p className="flex whitespace-pre text-xs text-muted-foreground">
          <span className="max-w-1/2 shrink-0 truncate">{task.requester.name}</span>
          {' · '}
          <span className="truncate">{task.workflowName}</span> #{task.requestNumber}
        </p>
        <Highlights highlights={task.highlights} />
        <div className="mt-1 flex flex-wrap gap-1.5 empty:hidden">
          {isOpen ? <DueTime dueAt={task.dueAt} /> : <Outcome task={task} />}
          {passage && (
            <Badge tone="info">
              <span className="truncate first-letter:uppercase">{passage}</span>
            </Badge>
          )}
        </div>
      </div>
    </Row>
  )
}

function Outcome({ task: { decision, reason } }: { task: ListedTask }): ReactNode {
  if (!decision) return <span className="wrap-anywhere text-xs text-muted-foreground">{reason}</span>
  const { icon: Icon, tone, outcome } = decisionLook[decision]
  return (
    <Badge tone={tone}>
      <Icon aria-hidden />
      You {outcome}
    </Badge>
  )
}
