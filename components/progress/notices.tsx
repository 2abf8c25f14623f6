// What somebody who opens a request has to know first.
import type { ReactNode } from 'react'
import { RetryButton } from '@/components/blocked/retry-button'
import { SkipDialog } from '@/components/blocked/skip-dialog'
import { Callout } from '@/components/ui/callout'
import type { Override } from '@/lib/engine'
import type { Progress } from '@/lib/server/services/requests/views'
import type { Outline } from '@/lib/workflow/outline'
import { type Entry, nodeName } from './entries'
import { StepError } from './step-error'

const overrideCauses: Record<Override['reason'], string> = {
  loop_protection: 'It came back too many times to',
  step_budget: 'It had used up all its steps on reaching',
}

interface NoticesProps {
  progress: Progress
  outline: Outline
  entries: Entry[]
}

export function Notices({ progress: { request, can }, outline, entries }: NoticesProps): ReactNode {
  const { override, error } = request
  const blocked = entries.filter(({ step }) => step.status === 'blocked')
  return (
    <>
      {override && (
        <Callout tone="warning" title="This request did not finish its work">
          {overrideCauses[override.reason]} “{nodeName(outline, override.node)}”, so loop protection stopped it. Its
          open steps were cancelled, and it has no result.
        </Callout>
      )}
      {request.status === 'failed' && error && (
        <Callout tone="danger" title={`Failed at “${nodeName(outline, error.node)}”`}>
          <StepError error={error} />
        </Callout>
      )}
      {blocked.map(({ step, node }) => (
        <Callout key={step.id} tone="blocked" title={`“${node.name}” is blocked`} className="p-4">
          {step.error && <StepError error={step.error} />}
          {can.repair ? (
            <div className="mt-3 flex flex-wrap gap-2">
              <RetryButton request={request.id} step={step} nodeName={node.name} variant="primary" />
              <SkipDialog request={request.id} step={step.id} node={node} />
            </div>
          ) : (
            <p className="mt-1 text-muted-foreground">Nothing is lost. An admin can retry or skip this step.</p>
          )}
        </Callout>
      ))}
    </>
  )
}
