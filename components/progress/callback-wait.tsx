'use client'

import type { ReactNode } from 'react'
import { ValueList } from '@/components/requests/value-list'
import { CopyButton } from '@/components/ui/copy-button'
import { Input } from '@/components/ui/input'
import { Loaded } from '@/components/ui/loaded'
import { useStepDetail } from '@/lib/queries/request'
import type { StepView } from '@/lib/server/services/requests/views'
import type { JsonObject } from '@/lib/value'
import { ProgressBar } from './progress-bar'

interface CallbackWaitProps {
  request: string
  step: StepView
  showsUrl: boolean
}

export function CallbackWait({ request, step, showsUrl }: CallbackWaitProps): ReactNode {
  const isWaiting = step.status === 'waiting'
  return (
    <>
      {isWaiting && <p className="text-xs">Waiting for an outside system to call back</p>}
      {/* Once the answer is there, "40%" would only mislead. */}
      {step.progress && step.status !== 'completed' && <Report step={step} report={step.progress} />}
      {isWaiting && showsUrl && <CallbackUrl request={request} step={step} />}
    </>
  )
}

/** A `percent` or `message` of another type than expected is listed with the other values. */
function Report({ step, report }: { step: StepView; report: JsonObject }): ReactNode {
  const { percent, message } = report
  const hasBar = typeof percent === 'number' && percent >= 0 && percent <= 100
  const hasText = typeof message === 'string'
  const others = Object.entries(report).filter(
    ([key]) => !(key === 'percent' && hasBar) && !(key === 'message' && hasText),
  )
  return (
    <div className="grid grid-cols-1 gap-2 rounded-lg border bg-surface p-3">
      {hasText && <p className="wrap-anywhere whitespace-pre-wrap">{message}</p>}
      {hasBar && (
        <div className="flex items-center gap-3 text-xs font-medium tabular-nums">
          <ProgressBar label="Reported progress" value={percent} max={100} status={step.status} />
          {Math.floor(percent)}%
        </div>
      )}
      {others.length > 0 && <ValueList value={Object.fromEntries(others)} />}
    </div>
  )
}

function CallbackUrl({ request, step }: { request: string; step: StepView }): ReactNode {
  return (
    <Loaded query={useStepDetail(request, step)}>
      {({ callbackUrl }) =>
        callbackUrl && (
          <div className="flex items-center gap-1.5">
            <Input
              readOnly
              aria-label="Callback URL"
              value={callbackUrl}
              className="h-7 truncate font-mono text-xs"
              onFocus={({ target }) => target.select()}
            />
            <CopyButton value={callbackUrl} label="Copy URL" showLabel />
          </div>
        )
      }
    </Loaded>
  )
}
