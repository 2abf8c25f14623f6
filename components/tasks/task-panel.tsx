'use client'

import { ArrowLeft, ArrowUpRight } from 'lucide-react'
import Link from 'next/link'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { History } from '@/components/progress/history'
import { describeTrail, picksOf, type Trail } from '@/components/progress/trail'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Card, CardContent } from '@/components/ui/card'
import { cn } from '@/components/ui/cn'
import { Loaded } from '@/components/ui/loaded'
import { Time } from '@/components/ui/time'
import { useProgress } from '@/lib/queries/request'
import { useTask } from '@/lib/queries/task'
import type { Progress } from '@/lib/server/services/requests/views'
import type { TaskDetail, TaskView } from '@/lib/server/services/tasks/views'
import { decisionLook } from './decisions'
import { DueTime } from './due-time'
import { describePassage, isUnanswered } from './passage'
import { ReassignDialog } from './reassign-dialog'
import { TaskForm } from './task-form'
import { TaskRecord } from './task-record'

interface TaskPanelProps {
  id: string
  /** Where it stands beside the list. Without this, it is the whole page. */
  onBack?: () => void
  onAnswered?: () => void
  className?: string
}

export function TaskPanel({ id, className, ...props }: TaskPanelProps): ReactNode {
  const query = useTask(id)
  return (
    <Card role="region" aria-label="Task" className={className}>
      {props.onBack && (
        <Button variant="ghost" size="sm" onClick={props.onBack} className="mt-2 -mb-2 ml-2 lg:hidden">
          <ArrowLeft />
          All tasks
        </Button>
      )}
      <div className={cn(!query.data && 'p-5')}>
        <Loaded query={query}>{(task) => <Opened task={task} {...props} />}</Loaded>
      </div>
    </Card>
  )
}

function Opened({ task, onBack, onAnswered }: Omit<TaskPanelProps, 'id'> & { task: TaskDetail }): ReactNode {
  // Kept, because once the task is closed only this leads to it.
  const [trail, setTrail] = useState<Trail>()
  const progress = useProgress(task.request, picksOf(trail ?? [])).data
  const located = progress?.waitingForMe.find(({ step }) => step.id === task.step)
  if (located && !trail) setTrail(located.under)
  // Somebody else may decide while this is being read.
  const latest = progress?.tasks.find(({ id }) => id === task.id) ?? task
  const isOpen = isUnanswered(latest) && task.isMine
  const passage = describePassage(task)

  const Heading = onBack ? 'h2' : 'h1'
  const heading = useRef<HTMLHeadingElement>(null)
  useEffect(() => heading.current?.focus(), [])

  return (
    <>
      <CardContent className="grid grid-cols-1 gap-1 border-b sm:px-5">
        <Heading
          ref={heading}
          tabIndex={-1}
          className="wrap-anywhere scroll-mt-40 text-lg font-semibold tracking-tight outline-none"
        >
          {task.title}
        </Heading>
        <p className="wrap-anywhere text-muted-foreground">
          {task.workflowName} #{task.requestNumber} · {task.requester.name} · <Time value={task.createdAt} />
        </p>
        {trail && trail.length > 0 && <p className="wrap-anywhere text-muted-foreground">In {describeTrail(trail)}</p>}
        {passage && <p className="wrap-anywhere">This came to you {passage}.</p>}
        <div className="mt-1 flex flex-wrap items-center gap-x-3 gap-y-1.5">
          {isOpen && <DueTime dueAt={task.dueAt} />}
          <Link
            href={`/requests/${task.request}`}
            className="mr-auto flex items-center gap-1 rounded-sm text-link hover:underline"
          >
            Progress and comments
            <ArrowUpRight aria-hidden className="size-3.5" />
          </Link>
          {latest.canReassign && <ReassignDialog task={task} onReassigned={onAnswered} />}
        </div>
      </CardContent>
      <CardContent className="grid grid-cols-1 gap-5 [--gutter:1rem] sm:p-5 sm:[--gutter:1.25rem]">
        {isOpen ? (
          <TaskForm task={latest} onAnswered={onAnswered}>
            <EarlierAnswers task={task} progress={progress} />
          </TaskForm>
        ) : (
          <>
            <Closed task={latest} progress={progress} />
            <TaskRecord id={task.id} />
            <EarlierAnswers task={task} progress={progress} />
          </>
        )}
      </CardContent>
    </>
  )
}

function EarlierAnswers({ task, progress }: { task: TaskView; progress?: Progress }): ReactNode {
  const answers = progress?.tasks.filter(({ id, decision }) => decision && id !== task.id) ?? []
  const notes = progress?.notes.filter(
    ({ kind, step }) => kind === 'amended' || (kind === 'reassigned' && step === task.step),
  )
  if (!notes || answers.length + notes.length === 0) return null
  return (
    <section aria-label="So far" className="grid grid-cols-1 gap-2">
      <p className="font-medium">So far</p>
      <History notes={notes} tasks={answers} />
    </section>
  )
}

function Closed({ task, progress }: { task: TaskView; progress?: Progress }): ReactNode {
  const { isMine, assignee, decision, comment, reason, closedAt } = task
  const present = progress?.tasks.find((other) => other.isMine && isUnanswered(other))
  const action = present && (
    <Button asChild variant="primary">
      <Link href={`/inbox/${present.id}`}>Go to your present task</Link>
    </Button>
  )
  if (!closedAt) return <Callout action={action}>This task is with {assignee.name}.</Callout>
  const title = decision ? `${isMine ? 'You' : assignee.name} ${decisionLook[decision].outcome}` : 'This task is closed'
  return (
    <Callout tone={decision === 'approve' || decision === 'submit' ? 'success' : 'info'} title={title} action={action}>
      <p className="whitespace-pre-wrap empty:hidden">{decision ? comment : `${reason}.`}</p>
      <Time value={closedAt} format="absolute" className="text-xs" />
    </Callout>
  )
}
