'use client'

import { ChevronLeft, ChevronRight, CircleX } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/input'
import type { StepView, Unfolded } from '@/lib/server/services/requests/views'
import { ProgressBar } from './progress-bar'
import { formatCount, iterationWord } from './trail'

interface IterationPickerProps {
  loop: StepView
  iterations: NonNullable<StepView['iterations']>
  unfolded: Unfolded
  hasMoreFailures: boolean
  onPick: (iteration: number) => void
}

/** How far a loop is, and which of its iterations is shown. People count them from 1. */
export function IterationPicker({
  loop,
  iterations,
  unfolded,
  hasMoreFailures,
  onPick,
}: IterationPickerProps): ReactNode {
  const { started, finished, total } = iterations
  const { iteration, failed } = unfolded
  const word = iterationWord(loop.kind)
  const nextFailed = failed.find((other) => other > iteration) ?? failed.find((other) => other < iteration)

  return (
    <fieldset
      aria-label={`Iterations of ${loop.name}`}
      className="grid min-w-0 grid-cols-1 gap-2 rounded-t-[inherit] border-b bg-muted/50 px-3 py-2.5"
    >
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-xs tabular-nums">
        <span className="font-medium">
          {formatCount(finished)}
          {total !== null && ` of ${formatCount(total)}`} done
        </span>
        {total !== null && <ProgressBar label="Items done" value={finished} max={total} status={loop.status} />}
        {failed.length > 0 && (
          <Badge tone="danger">
            {failed.length}
            {hasMoreFailures && '+'} failed
          </Badge>
        )}
      </div>
      <div className="flex flex-wrap items-center gap-1.5">
        <span aria-hidden className="mr-0.5 text-xs text-muted-foreground capitalize">
          {word}
        </span>
        <Button
          size="sm"
          iconOnly
          aria-label={`Previous ${word}`}
          disabled={iteration === 0}
          onClick={() => onPick(iteration - 1)}
        >
          <ChevronLeft />
        </Button>
        <NumberBox
          label={`Number of the ${word}`}
          value={iteration + 1}
          max={started}
          onChange={(number) => onPick(number - 1)}
        />
        <Button
          size="sm"
          iconOnly
          aria-label={`Next ${word}`}
          disabled={iteration + 1 >= started}
          onClick={() => onPick(iteration + 1)}
        >
          <ChevronRight />
        </Button>
        {nextFailed !== undefined && (
          <Button size="sm" className="ml-auto" onClick={() => onPick(nextFailed)}>
            <CircleX className="text-danger" />
            Next failed
          </Button>
        )}
      </div>
    </fieldset>
  )
}

interface NumberBoxProps {
  label: string
  value: number
  max: number
  onChange: (value: number) => void
}

function NumberBox({ label, value, max, onChange }: NumberBoxProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null)

  function commit(): void {
    if (typed) onChange(Math.min(Math.max(Number(typed), 1), max))
    setTyped(null)
  }

  return (
    <Input
      aria-label={label}
      inputMode="numeric"
      autoComplete="off"
      className="h-7 w-16 px-1 text-center tabular-nums pointer-coarse:h-8"
      value={typed ?? value}
      onFocus={({ target }) => target.select()}
      onChange={({ target }) => setTyped(target.value.replace(/\D/g, ''))}
      onBlur={commit}
      onKeyDown={({ key }) => key === 'Enter' && commit()}
    />
  )
}
