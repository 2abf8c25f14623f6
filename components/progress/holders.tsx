'use client'

import { BellRing } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { toast } from 'sonner'
import { describePassage } from '@/components/tasks/passage'
import { ReassignDialog } from '@/components/tasks/reassign-dialog'
import { Avatar } from '@/components/ui/avatar'
import { Button } from '@/components/ui/button'
import { Time } from '@/components/ui/time'
import { nudgeStepAction } from '@/lib/actions/tasks'
import { useChange } from '@/lib/queries/use-change'
import type { TaskView } from '@/lib/server/services/tasks/views'

const LISTED_AT_FIRST = 5

/** Who has a step now, and since when. */
export function Holders({ tasks, canNudge }: { tasks: TaskView[]; canNudge: boolean }): ReactNode {
  const [showsAll, setShowsAll] = useState(false)
  const open = tasks.filter(({ closedAt }) => closedAt === null).sort((a, b) => Number(b.isMine) - Number(a.isMine))
  const nudged = open.find(({ status, isMine }) => status === 'open' && !isMine)
  if (open.length === 0) return null
  const listed = showsAll ? open : open.slice(0, LISTED_AT_FIRST)
  return (
    <>
      <ul aria-label="Who has it" className="grid grid-cols-1 gap-1.5">
        {listed.map((task) => (
          <li key={task.id} className="flex items-center gap-2 text-xs">
            <Avatar name={task.assignee.name} />
            <div className="wrap-anywhere min-w-0 flex-1">
              <p className="line-clamp-3 font-medium">
                {standingOf(task)} <span className="font-normal">{describePassage(task)}</span>
              </p>
              <p className="text-muted-foreground">
                Asked <Time value={task.createdAt} />
                {task.remindedAt && (
                  <>
                    {' · reminded '}
                    <Time value={task.remindedAt} />
                  </>
                )}
              </p>
            </div>
            {task.canReassign && <ReassignDialog task={task} />}
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {canNudge && nudged && <NudgeButton task={nudged} />}
        {listed.length < open.length && (
          <Button variant="ghost" size="sm" onClick={() => setShowsAll(true)}>
            Show all {open.length}
          </Button>
        )}
      </div>
    </>
  )
}

function standingOf({ status, isMine, assignee: { name } }: TaskView): string {
  if (status === 'orphaned') return `${name} has left`
  return status === 'checking' ? `Checking the answer of ${name}` : `Waiting for ${isMine ? 'you' : name}`
}

function NudgeButton({ task: { request, step } }: { task: TaskView }): ReactNode {
  const nudge = useChange(() => nudgeStepAction(request, step), {
    onSuccess: () => toast.success('They have been reminded.'),
    onError: (error) => toast.warning(error.message),
  })
  return (
    <Button size="sm" loading={nudge.isPending} onClick={() => nudge.mutate()}>
      <BellRing />
      Nudge
    </Button>
  )
}
