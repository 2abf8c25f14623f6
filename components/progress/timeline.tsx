'use client'

import type { ReactNode } from 'react'
import { Card, CardHeader } from '@/components/ui/card'
import { cn } from '@/components/ui/cn'
import { lookOf } from '@/components/ui/status-badge'
import { Time } from '@/components/ui/time'
import { toneClasses } from '@/components/ui/tone'
import type { NoteView, Progress } from '@/lib/server/services/requests/views'
import { History } from './history'
import { LikelyNext } from './likely-next'
import { StepList } from './step-list'
import { timeTaken } from './time-taken'
import { TimelineItem } from './timeline-item'
import type { PathView } from './use-path-view'

interface TimelineProps {
  view: PathView
  /** The request is open, and the last read of it worked. */
  isLive: boolean
}

export function Timeline({ view, isLive }: TimelineProps): ReactNode {
  const { progress, tree } = view
  const { closedAt } = progress.request
  const turns = progress.notes.filter(isTurn)
  return (
    <Card>
      <CardHeader title="Progress Path" actions={isLive && <LiveMark />} />
      {turns.length > 0 && (
        <section aria-label="History of the request" className="border-b px-4 py-3">
          <History notes={turns} />
        </section>
      )}
      <StepList view={view} scope={tree.top} label="Steps" empty="No step has started yet.">
        {closedAt && <Ending progress={progress} closedAt={closedAt} />}
      </StepList>
      <LikelyNext next={progress.next} />
    </Card>
  )
}

/** It is about the whole request, and is not how it ended. */
function isTurn({ step, kind }: NoteView): boolean {
  return step === null && ['moved', 'forked', 'continued', 'recovered', 'amended'].includes(kind)
}

function LiveMark(): ReactNode {
  return (
    <span className="flex items-center gap-1.5 text-xs text-muted-foreground">
      <span className="size-1.5 animate-pulse rounded-full bg-info" />
      Live
    </span>
  )
}

function Ending({ progress: { request, notes }, closedAt }: { progress: Progress; closedAt: string }): ReactNode {
  const { label, tone, icon: Icon } = lookOf(request.status, request.override !== null)
  const { text, soft, border } = toneClasses[tone]
  const marker = (
    <span className={cn('grid place-items-center rounded-full border', text, soft, border)}>
      <Icon aria-hidden className="size-4" />
    </span>
  )
  return (
    <TimelineItem aria-label="End of the request" marker={marker}>
      <div>
        <p className={cn('font-medium', tone !== 'neutral' && text)}>Request {label.toLowerCase()}</p>
        <p className="text-xs text-muted-foreground">
          <Time value={closedAt} format="absolute" /> · after {timeTaken(request.createdAt, closedAt)}
        </p>
      </div>
      <History notes={notes.filter((note) => note.step === null && !isTurn(note))} />
    </TimelineItem>
  )
}
