import {
  Ban,
  CircleCheck,
  CircleX,
  Clock,
  CornerUpLeft,
  LoaderCircle,
  type LucideIcon,
  OctagonAlert,
  SkipForward,
  ThumbsDown,
  TimerOff,
  TriangleAlert,
  Undo2,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from './badge'
import { cn } from './cn'
import { type Tone, toneClasses } from './tone'

export interface StatusLook {
  label: string
  tone: Tone
  icon: LucideIcon
}

export const statusLook = {
  running: { label: 'Running', tone: 'info', icon: LoaderCircle },
  waiting: { label: 'Waiting', tone: 'warning', icon: Clock },
  blocked: { label: 'Blocked', tone: 'blocked', icon: OctagonAlert },
  completed: { label: 'Completed', tone: 'success', icon: CircleCheck },
  rejected: { label: 'Rejected', tone: 'danger', icon: ThumbsDown },
  failed: { label: 'Failed', tone: 'danger', icon: CircleX },
  withdrawn: { label: 'Withdrawn', tone: 'neutral', icon: Undo2 },
  cancelled: { label: 'Cancelled', tone: 'neutral', icon: Ban },
  skipped: { label: 'Skipped', tone: 'neutral', icon: SkipForward },
  sent_back: { label: 'Sent back', tone: 'warning', icon: CornerUpLeft },
  timed_out: { label: 'Timed out', tone: 'danger', icon: TimerOff },
} as const satisfies Record<string, StatusLook>

export type Status = keyof typeof statusLook

const refusals = new Map<string | undefined, Status>([
  ['rejected', 'rejected'],
  ['sent_back', 'sent_back'],
  ['timeout', 'timed_out'],
])

/** To the engine a refused step is `completed`, which would read as a success. */
export function shownStatusOf({ kind, status, ports }: { kind: string; status: Status; ports: string[] }): Status {
  // A Decision's ports are named by its author.
  if (status !== 'completed' || kind === 'decision') return status
  return refusals.get(ports[0]) ?? status
}

const overriddenLook: StatusLook = {
  label: 'Completed: stopped by loop protection',
  tone: 'warning',
  icon: TriangleAlert,
}

export function lookOf(status: Status, overridden = false): StatusLook {
  return overridden && status === 'completed' ? overriddenLook : statusLook[status]
}

interface StatusProps {
  status: Status
  /** The request was ended by loop protection. */
  overridden?: boolean
  className?: string
}

/** The icon alone, in its colour. Screen readers skip it, so put the label nearby. */
export function StatusIcon({ status, overridden, className }: StatusProps): ReactNode {
  const { icon: Icon, tone } = lookOf(status, overridden)
  return (
    <Icon
      aria-hidden
      strokeWidth={2.25}
      className={cn(
        'size-4 shrink-0',
        toneClasses[tone].text,
        status === 'running' && 'animate-spin',
        status === 'blocked' && 'rounded-sm bg-blocked p-px text-blocked-foreground',
        className,
      )}
    />
  )
}

export function StatusBadge({ status, overridden, className }: StatusProps): ReactNode {
  const { label, tone } = lookOf(status, overridden)
  return (
    <Badge tone={tone} data-status={status} className={className}>
      <StatusIcon status={status} overridden={overridden} className="p-0 text-current" />
      <span className="truncate">{label}</span>
    </Badge>
  )
}
