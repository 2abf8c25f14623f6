'use client'

import { ArrowLeft, ArrowUpRight } from 'lucide-react'
import Link from 'next/link'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { describeTrail, picksOf, type Trail } from '@/components/progress/trail'
import { SubmittedValues } from '@/components/requests/submitted-values'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Card, CardContent } from '@/components/ui/card'
import { Loaded } from '@/components/ui/loaded'
import { Time } from '@/components/ui/time'
import { useBlueprint, useProgress } from '@/lib/queries/request'
import type { InboxTask } from '@/lib/server/services/tasks/views'
import { isUnanswered, TaskForm } from './task-form'

export function TaskPanel({ task, onClose }: { task: InboxTask; onClose: () => void }): ReactNode {
  const blueprint = useBlueprint(task.request)
  // Kept, because once the task is closed only this leads to it.
  const [trail, setTrail] = useState<Trail>()
  const progress = useProgress(task.request, picksOf(trail ?? [])).data
  const located = progress?.waitingForMe.find(({ step }) => step.id === task.step)
  if (located && !trail) setTrail(located.under)
  // Somebody else may decide while this is being read.
  const latest = progress?.tasks.find(({ id }) => id === task.id) ?? task
  const heading = useRef<HTMLHeadingElement>(null)
  useEffect(() => heading.current?.focus(), [])

  return (
    <Card role="region" aria-label="Task" className="divide-y lg:sticky lg:top-8">
      <CardContent className="grid grid-cols-1 justify-items-start gap-1 sm:px-5">
        <Button variant="ghost" size="sm" onClick={onClose} className="-ml-2 lg:hidden">
          <ArrowLeft />
          All tasks
        </Button>
        <h2
          ref={heading}
          tabIndex={-1}
          className="wrap-anywhere scroll-mt-32 text-lg font-semibold tracking-tight outline-none"
        >
          {task.title}
        </h2>
        <p className="wrap-anywhere text-muted-foreground">
          {task.workflowName} #{task.requestNumber} · {task.requester.name} · <Time value={task.createdAt} />
        </p>
        {trail && trail.length > 0 && <p className="wrap-anywhere text-muted-foreground">In {describeTrail(trail)}</p>}
        <Link
          href={`/requests/${task.request}`}
          className="flex items-center gap-1 rounded-sm text-link hover:underline"
        >
          Progress Path
          <ArrowUpRight aria-hidden className="size-3.5" />
        </Link>
      </CardContent>
      <CardContent className="sm:p-5">
        <Loaded query={blueprint}>{({ fields }) => <SubmittedValues request={task.request} fields={fields} />}</Loaded>
      </CardContent>
      <CardContent className="sm:p-5">
        {isUnanswered(latest) ? (
          <TaskForm task={latest} onAnswered={onClose} />
        ) : (
          <Callout title="This task is closed">{latest.reason ?? 'You have answered it'}.</Callout>
        )}
      </CardContent>
    </Card>
  )
}
