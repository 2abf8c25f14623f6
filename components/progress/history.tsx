// What people and the engine did to a step, a line each.

import {
  ArrowRightLeft,
  Ban,
  BellRing,
  CircleX,
  GitFork,
  LifeBuoy,
  type LucideIcon,
  OctagonAlert,
  PencilLine,
  RotateCw,
  SkipForward,
  StepForward,
  TriangleAlert,
  Undo2,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { decisionLook } from '@/components/tasks/decisions'
import { describePassage } from '@/components/tasks/passage'
import { RecordDialog } from '@/components/tasks/task-record'
import { cn } from '@/components/ui/cn'
import { CodeBlock } from '@/components/ui/code-block'
import { Time } from '@/components/ui/time'
import { type Tone, toneClasses } from '@/components/ui/tone'
import type { Corrections, NoteKind } from '@/lib/engine'
import type { AmendmentView, NoteView } from '@/lib/server/services/requests/views'
import type { TaskView } from '@/lib/server/services/tasks/views'
import { writeJson } from '@/lib/value'
import { Amendments } from './amendments'

interface Happening {
  id: string
  at: string
  icon: LucideIcon
  tone: Tone
  who?: string
  what: string
  /** The person's own words. */
  quote: string | null
  /** The values that a retry replaced, a line each. */
  changes?: string
  amendments?: AmendmentView[]
  /** Of an answer. */
  task?: TaskView
}

const noteLook: Record<Exclude<NoteKind, 'logged' | 'found'>, Pick<Happening, 'icon' | 'tone' | 'what'>> = {
  attempt_failed: { icon: CircleX, tone: 'danger', what: 'An attempt failed' },
  blocked: { icon: OctagonAlert, tone: 'blocked', what: 'Was blocked' },
  recovered: { icon: LifeBuoy, tone: 'info', what: 'Was interrupted, and recovered by itself' },
  stopped: { icon: TriangleAlert, tone: 'warning', what: 'Stopped on reaching' },
  retried: { icon: RotateCw, tone: 'info', what: 'retried it' },
  failed: { icon: CircleX, tone: 'danger', what: 'failed it' },
  moved: { icon: ArrowRightLeft, tone: 'info', what: 'moved the request' },
  forked: { icon: GitFork, tone: 'info', what: 'started this request as a fork' },
  continued: { icon: StepForward, tone: 'info', what: 'started this request to continue another' },
  skipped: { icon: SkipForward, tone: 'neutral', what: 'skipped it' },
  cancelled: { icon: Ban, tone: 'neutral', what: 'cancelled the request' },
  reassigned: { icon: ArrowRightLeft, tone: 'info', what: 'reassigned it' },
  escalated: { icon: TriangleAlert, tone: 'warning', what: 'Was escalated' },
  nudged: { icon: BellRing, tone: 'neutral', what: 'sent a reminder' },
  amended: { icon: PencilLine, tone: 'info', what: 'changed submitted values' },
  withdrawn: { icon: Undo2, tone: 'neutral', what: 'withdrew the request' },
}

function fromNote({ id, at, kind, by, text, error, versions, corrections, amendments }: NoteView): Happening[] {
  if (kind === 'logged' || kind === 'found') return []
  const look = noteLook[kind]
  if (kind === 'stopped') return [{ ...look, id, at, what: `${look.what} “${text}”`, quote: null }]
  if (kind === 'escalated') {
    return [
      { ...look, id, at, what: text ? `${look.what} to ${text}` : 'There was nobody to escalate it to', quote: null },
    ]
  }
  const changes = corrections ? describeCorrections(corrections) : ''
  const what = [
    look.what,
    versions && ` from version ${versions.from} to version ${versions.to}`,
    changes && ' with corrected data',
    error && `: ${error.message}`,
  ]
  return [{ ...look, id, at, who: by?.name, what: what.join(''), quote: text, changes, amendments }]
}

function describeCorrections({ input = {}, vars = {} }: Corrections): string {
  const lines = Object.entries({ input, vars }).flatMap(([part, values]) =>
    Object.entries(values).map(([name, value]) => `${part}.${name} = ${writeJson(value)}`),
  )
  return lines.join('\n')
}

function fromTask(task: TaskView): Happening[] {
  const { id, closedAt, decision, assignee, comment } = task
  if (!decision || !closedAt) return []
  const { icon, tone, outcome } = decisionLook[decision]
  return [
    {
      id,
      at: closedAt,
      icon,
      tone,
      who: assignee.name,
      what: `${outcome} ${describePassage(task)}`.trim(),
      quote: comment,
      task,
    },
  ]
}

interface HistoryProps {
  notes: NoteView[]
  tasks?: TaskView[]
  /** Whether the viewer may see the values that an answer was given on. */
  opensRecord?: (task: TaskView) => boolean
}

export function History({ notes, tasks = [], opensRecord }: HistoryProps): ReactNode {
  const happenings = [...notes.flatMap(fromNote), ...tasks.flatMap(fromTask)].sort((a, b) => a.at.localeCompare(b.at))
  if (happenings.length === 0) return null
  return (
    <ul className="grid grid-cols-1 gap-1.5">
      {happenings.map(({ id, at, icon: Icon, tone, who, what, quote, changes, amendments = [], task }) => (
        <li key={id} className="flex gap-1.5 text-xs text-muted-foreground">
          <Icon aria-hidden className={cn('mt-px size-3.5 shrink-0', toneClasses[tone].text)} />
          <div className="wrap-anywhere min-w-0 flex-1">
            <p>
              {who && <span className="font-medium text-foreground">{who} </span>}
              {what} · <Time value={at} />
              {task && opensRecord?.(task) && (
                <>
                  {' '}
                  · <RecordDialog task={task} />
                </>
              )}
            </p>
            {amendments.length > 0 && <Amendments amendments={amendments} />}
            {changes && <CodeBlock className="mt-1 max-h-32 text-foreground">{changes}</CodeBlock>}
            {quote && (
              <blockquote className="mt-1 whitespace-pre-wrap border-l-2 border-input pl-2 text-sm text-foreground">
                {quote}
              </blockquote>
            )}
          </div>
        </li>
      ))}
    </ul>
  )
}
