'use client'

import { ChevronsUp } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Card, CardHeader } from '@/components/ui/card'
import { cn } from '@/components/ui/cn'
import { lookOf } from '@/components/ui/status-badge'
import { Time } from '@/components/ui/time'
import { toneClasses } from '@/components/ui/tone'
import { limits } from '@/lib/limits'
import type { Progress } from '@/lib/server/services/requests/views'
import type { Outline } from '@/lib/workflow/outline'
import { AllStepsSheet } from './all-steps-sheet'
import { type Entry, isOpen } from './entries'
import { History } from './history'
import { StepItem } from './step-item'
import { timeTaken } from './time-taken'
import { TimelineItem } from './timeline-item'

/** A node, and which of its steps is unfolded. */
export interface Selection {
  node: string
  step?: string
}

interface TimelineProps {
  progress: Progress
  outline: Outline
  entries: Entry[]
  /** The request is open, and the last read of it worked. */
  isLive: boolean
  selection: Selection | null
  onSelect: (selection: Selection | null) => void
}

export function Timeline({ progress, outline, entries, isLive, selection, onSelect }: TimelineProps): ReactNode {
  const { request, stepsLeftOut, can } = progress
  const [latest, setLatest] = useState<number>(limits.timelineStepsAtOnce)
  const shown = entries.filter(
    ({ step }, index) => index >= entries.length - latest || isOpen(step) || step.id === selection?.step,
  )
  const total = entries.length + stepsLeftOut

  return (
    <Card>
      <CardHeader title="Progress Path" actions={isLive && <LiveMark />} />
      {shown.length < total && (
        <div className="flex flex-wrap items-center gap-x-1 border-b py-1.5 pr-2 pl-4 text-xs text-muted-foreground">
          <span className="mr-auto">
            The latest {shown.length} of {total} steps
          </span>
          {shown.length < entries.length && (
            <Button variant="ghost" size="sm" onClick={() => setLatest(latest + limits.timelineStepsAtOnce)}>
              <ChevronsUp />
              Show earlier
            </Button>
          )}
          {stepsLeftOut > 0 && <AllStepsSheet request={request.id} outline={outline} />}
        </div>
      )}
      <ol aria-label="Steps" className="p-2">
        {shown.map((entry) => {
          const { id, node } = entry.step
          return (
            <StepItem
              key={id}
              request={request.id}
              entry={entry}
              seeStepData={can.seeStepData}
              isHighlighted={selection?.node === node}
              isExpanded={selection?.step === id}
              onToggle={() => onSelect(selection?.step === id ? null : { node, step: id })}
            />
          )
        })}
        {request.closedAt && <Ending progress={progress} closedAt={request.closedAt} />}
      </ol>
    </Card>
  )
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
      <History notes={notes.filter(({ step }) => step === null)} />
    </TimelineItem>
  )
}
