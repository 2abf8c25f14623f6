import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { Time } from '@/components/ui/time'
import { CallError } from '@/lib/queries/client'

/** A sync block straight after the form stopped. */
export function isRefusedByBlock(error: Error): boolean {
  return error instanceof CallError && error.body.node !== undefined
}

/** Why a form was not taken, where no single field is at fault. */
export function Refusal({ error }: { error: Error }): ReactNode {
  const body = error instanceof CallError ? error.body : undefined
  if (body?.code === 'queue_full' || body?.code === 'overloaded') {
    return (
      <Callout tone="danger" title="Too many requests are waiting to start">
        Your values are kept. Try again in {body.retryAfterSeconds} seconds.
      </Callout>
    )
  }
  if (body?.code === 'start_limit') {
    const freeAt = Date.now() + (body.retryAfterSeconds ?? 0) * 1000
    return (
      <Callout tone="danger" title={error.message}>
        Your values are kept. Try again after <Time value={freeAt} format="absolute" />.
      </Callout>
    )
  }
  if (body?.code === 'workflow_paused' || body?.code === 'workflow_archived') {
    return (
      <Callout tone="danger" title="Your request was not started">
        {error.message} Your values are kept on this page.
      </Callout>
    )
  }
  if (!isRefusedByBlock(error)) return <Callout tone="danger">{error.message}</Callout>
  return (
    <Callout tone="danger" title={body?.explanation ?? 'This was not accepted'}>
      <p>Your values are kept, and you can submit again.</p>
      <p className="mt-1 text-xs text-muted-foreground">{error.message}</p>
    </Callout>
  )
}
