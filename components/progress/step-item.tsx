'use client'

import { ChevronDown } from 'lucide-react'
import type { ReactNode } from 'react'
import { KindIcon } from '@/components/canvas/kind-look'
import { portLabel } from '@/components/canvas/node-card'
import { ForkDialog } from '@/components/repair/fork-dialog'
import { mayHaveHappened } from '@/components/repair/outcome'
import { isUnanswered } from '@/components/tasks/passage'
import { TaskForm } from '@/components/tasks/task-form'
import { Callout } from '@/components/ui/callout'
import { cn } from '@/components/ui/cn'
import { StatusBadge, shownStatusOf } from '@/components/ui/status-badge'
import { Time } from '@/components/ui/time'
import { isUnhappyPort } from '@/lib/nodes/ports'
import { DEFAULT_PORT } from '@/lib/workflow/file'
import { CLEAN_UP } from '@/lib/workflow/plan'
import { HIDDEN_NODE } from '@/lib/workflow/veil'
import { CallbackWait } from './callback-wait'
import { type Entry, isOpen, lineageOf } from './entries'
import { History } from './history'
import { Holders } from './holders'
import { StepData } from './step-data'
import { actsOnErrors, StepError } from './step-error'
import { timeTaken } from './time-taken'
import { TimelineItem } from './timeline-item'
import type { PathView } from './use-path-view'

interface StepItemProps {
  view: PathView
  entry: Entry
  /** The steps that run under this one. */
  children?: ReactNode
}

export function StepItem({ view, entry, children }: StepItemProps): ReactNode {
  const { request, can } = view.progress
  const { step, tasks, notes } = entry
  const isExpanded = view.chosenStep === step.id
  const isHighlighted = isExpanded || (view.call === entry.call && view.selectedNode === step.node)
  const myTask = tasks.find((task) => task.isMine && isUnanswered(task))
  // The step's own error tells of the present block, so its note would only repeat it.
  const presentBlock = step.status === 'blocked' ? notes.findLast(({ kind }) => kind === 'blocked') : undefined

  return (
    <TimelineItem
      id={step.id}
      aria-label={step.name}
      aria-current={isHighlighted || undefined}
      marker={<KindIcon kind={step.kind} className="size-8 rounded-lg *:size-4" />}
      className={cn('scroll-my-16', isHighlighted ? 'bg-primary-soft' : 'has-[>div>button:hover]:bg-muted')}
    >
      <button
        type="button"
        aria-expanded={isExpanded}
        onClick={() => view.choose(isExpanded ? null : entry)}
        className="flex gap-2 rounded-sm text-left"
      >
        <span className="wrap-anywhere min-w-0 flex-1">
          <span className={cn('font-medium', isExpanded ? 'block' : 'line-clamp-3')}>{step.name}</span>
          <Facts entry={entry} />
        </span>
        <StatusBadge status={shownStatusOf(step)} className="mt-2" />
        <ChevronDown
          aria-hidden
          className={cn(
            'mt-2.5 size-4 shrink-0 text-muted-foreground transition-transform',
            isExpanded && 'rotate-180',
          )}
        />
      </button>

      <History
        notes={notes.filter((note) => note !== presentBlock)}
        tasks={tasks}
        opensRecord={(task) => task.isMine || can.seeStepData}
      />
      {isRemoved(view, entry) && (
        <p className="text-xs text-muted-foreground">Version {request.version} no longer has this step.</p>
      )}
      {isVetoed(entry) && (
        <p className="wrap-anywhere text-xs">{step.reason}, so the request does not go on from here.</p>
      )}
      {step.status === 'cancelled' && <p className="wrap-anywhere text-xs text-muted-foreground">{step.reason}</p>}
      {step.kind === 'purge' && step.status === 'completed' && <p className="wrap-anywhere text-xs">{step.reason}</p>}
      {step.kind === 'purge' && step.status === 'cancelled' && (
        <p className="text-xs">It wiped its fields all the same.</p>
      )}
      {endedInDoubt(entry) && (
        <Callout tone="warning" title="The call may have gone through">
          It was sent, and no reply was recorded. Check the other system.
        </Callout>
      )}
      {step.status === 'blocked' && <p className="wrap-anywhere text-xs text-blocked">{step.error?.message}</p>}
      {step.status === 'failed' && step.error && <StepError error={step.error} can={can} />}
      {step.kind === 'callback' && (
        <CallbackWait request={request.id} step={step} showsUrl={can.repair && can.seeStepData} />
      )}
      <Holders tasks={tasks} canNudge={can.nudge} />
      {myTask && (
        <section
          aria-label="Your task"
          className="relative z-20 @max-md:-ml-11 grid grid-cols-1 gap-3 rounded-lg border bg-surface p-3 shadow-xs [--gutter:0.75rem]"
        >
          <h3 className="wrap-anywhere text-base font-medium">{myTask.title}</h3>
          <TaskForm key={myTask.id} task={myTask} />
        </section>
      )}

      {isExpanded && (
        <>
          <p className="text-xs text-muted-foreground">
            Started <Time value={step.startedAt} format="absolute" />
          </p>
          {can.seeStepData && <StepData request={request.id} entry={entry} showsCodes={actsOnErrors(can)} />}
          {/* A step inside another starts again with the outermost one. */}
          {can.fork && (
            <ForkDialog progress={view.progress} blueprint={view.blueprint} from={lineageOf(entry).at(-1)?.step} />
          )}
        </>
      )}
      {children}
    </TimelineItem>
  )
}

/** It was given up while nobody knew whether its call had taken effect. */
function endedInDoubt({ step }: Entry): boolean {
  return (step.status === 'cancelled' || step.status === 'failed') && mayHaveHappened(step.error)
}

/** It ran before the request was moved. */
function isRemoved({ blueprint }: PathView, { step }: Entry): boolean {
  if (step.node === CLEAN_UP || step.node === HIDDEN_NODE) return false
  return step.within === null && !isOpen(step) && !blueprint.nodes.some(({ id }) => id === step.node)
}

/** A fork took its result over, and did not run it. */
function isCarried({ step }: Entry): boolean {
  return step.reason?.startsWith('Carried over from request #') ?? false
}

/** Only an admin or a veto skips a step, and an admin leaves a note. */
function isVetoed(entry: Entry): boolean {
  const { step, notes } = entry
  return !isCarried(entry) && step.status === 'skipped' && !notes.some(({ kind }) => kind === 'skipped')
}

function dueLabel({ step }: Entry): string {
  if (step.error) return 'next try'
  return { delay: 'waits until', callback: 'times out' }[step.kind] ?? 'due'
}

function Facts({ entry }: { entry: Entry }): ReactNode {
  const { step } = entry
  if (isVetoed(entry)) return <span className="block text-xs text-muted-foreground">Did not run</span>
  const isSubmission =
    step.kind === 'trigger' && step.within === null && step.status === 'completed' && !isCarried(entry)
  const badgeTellsPort = shownStatusOf(step) !== step.status
  const ports = badgeTellsPort ? [] : step.ports.filter((port) => port !== DEFAULT_PORT)
  return (
    <span className="block text-xs text-muted-foreground tabular-nums">
      {isOpen(step) || isSubmission ? (
        <>
          {isSubmission ? 'Submitted' : 'Started'} <Time value={isSubmission ? step.changedAt : step.startedAt} />
        </>
      ) : (
        (isCarried(entry) && step.reason) || timeTaken(step.startedAt, step.changedAt)
      )}
      {step.attempts > 1 && ` · ${step.attempts} attempts`}
      {ports.length > 0 && (
        <>
          {' → '}
          <span className={cn('font-medium', ports.some(isUnhappyPort) ? 'text-danger' : 'text-foreground')}>
            {ports.map(portLabel).join(', ')}
          </span>
        </>
      )}
      {step.status === 'waiting' && step.dueAt && (
        <>
          {` · ${dueLabel(entry)} `}
          <Time value={step.dueAt} format="absolute" />
        </>
      )}
    </span>
  )
}
