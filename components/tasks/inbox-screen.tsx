'use client'

import { Inbox, MousePointerClick } from 'lucide-react'
import Link from 'next/link'
import { type ReactNode, useState } from 'react'
import { Avatar } from '@/components/ui/avatar'
import { Button } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { cn } from '@/components/ui/cn'
import { EmptyState } from '@/components/ui/empty-state'
import { Page, PageHeader } from '@/components/ui/page'
import { PagedList } from '@/components/ui/paged-list'
import { Row, Rows } from '@/components/ui/rows'
import { Time } from '@/components/ui/time'
import { useInbox } from '@/lib/queries/lists'
import type { InboxTask } from '@/lib/server/services/tasks/views'
import { TaskPanel } from './task-panel'

const allDone = (
  <EmptyState
    icon={Inbox}
    title="Nothing is waiting for you"
    description="When a request needs your answer, it appears here."
    action={
      <Button asChild>
        <Link href="/start">Start a request</Link>
      </Button>
    }
  />
)

export function InboxScreen(): ReactNode {
  const tasks = useInbox()
  // The task itself and not its place, so that a list which changes never puts another one under the pointer.
  const [chosen, setChosen] = useState<InboxTask>()
  const isSplit = chosen !== undefined || Boolean(tasks.data?.length)

  return (
    <Page>
      <PageHeader title="Inbox" description="What is waiting for your answer, oldest first." />
      <div
        className={cn('grid grid-cols-1 items-start gap-4', isSplit && 'lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]')}
      >
        <Card className={cn(chosen && 'max-lg:hidden')}>
          <PagedList list={tasks} empty={allDone}>
            {(items) => (
              <Rows aria-label="Tasks">
                {items.map((task) => (
                  <TaskRow key={task.id} task={task} isChosen={task.id === chosen?.id} onChoose={setChosen} />
                ))}
              </Rows>
            )}
          </PagedList>
        </Card>
        {chosen && (
          <TaskPanel
            key={chosen.id}
            task={chosen}
            onClose={() => setChosen((now) => (now?.id === chosen.id ? undefined : now))}
          />
        )}
        {isSplit && !chosen && (
          <EmptyState
            icon={MousePointerClick}
            title="Choose a task"
            description="See what was submitted, and give your answer."
            className="sticky top-8 rounded-lg border border-dashed max-lg:hidden"
          />
        )}
      </div>
    </Page>
  )
}

interface TaskRowProps {
  task: InboxTask
  isChosen: boolean
  onChoose: (task: InboxTask) => void
}

function TaskRow({ task, isChosen, onChoose }: TaskRowProps): ReactNode {
  return (
    <Row className={cn(isChosen && 'bg-primary-soft hover:bg-primary-soft')}>
      <Avatar name={task.requester.name} size="lg" />
      <div className="min-w-0 flex-1">
        <div className="flex items-baseline gap-2">
          <button
            type="button"
            aria-current={isChosen}
            onClick={() => onChoose(task)}
            className="min-w-0 flex-1 truncate rounded-sm text-left font-medium after:absolute after:inset-0"
          >
            {task.title}
          </button>
          <Time value={task.createdAt} className="text-xs text-muted-foreground" />
        </div>
        <p className="truncate text-xs text-muted-foreground">
          {task.requester.name} · {task.workflowName} #{task.requestNumber}
        </p>
      </div>
    </Row>
  )
}
