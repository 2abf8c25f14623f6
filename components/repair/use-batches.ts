// Runs a change to many requests, a batch at a time.
import { useEffect, useRef, useState } from 'react'
import type { ActionResult } from '@/lib/actions/result'
import { type CallError, unwrap } from '@/lib/queries/client'
import { useChange } from '@/lib/queries/use-change'
import type { Batch } from '@/lib/server/services/requests/bulk'

export type SendBatch = (after: string | undefined) => Promise<ActionResult<Batch>>

export interface Batches extends Pick<Batch, 'done' | 'refused'> {
  phase: 'ready' | 'running' | 'stopping' | 'stopped' | 'finished'
  error: Error | null
  start(send: SendBatch): void
  /** The batch under way is finished first. */
  stop(): void
  /** After a stop or an error, goes on behind the last batch that was answered. */
  resume(): void
}

export function useBatches(): Batches {
  const [total, setTotal] = useState<Batch>({ done: 0, refused: [], next: null })
  const [phase, setPhase] = useState<Batches['phase']>('ready')
  const mustStop = useRef(false)

  async function sendAll(send: SendBatch): Promise<ActionResult<void>> {
    mustStop.current = false
    setPhase('running')
    let { next } = total
    do {
      const batch = await unwrap(send(next ?? undefined))
      next = batch.next
      setTotal(({ done, refused }) => ({ ...batch, done: done + batch.done, refused: [...refused, ...batch.refused] }))
    } while (next !== null && !mustStop.current)
    setPhase(next === null ? 'finished' : 'stopped')
    return { ok: true, value: undefined }
  }

  const run = useChange((send: SendBatch) => sendAll(send).catch(toRefusal), { onError: () => setPhase('stopped') })

  // Nothing goes on unseen once the page is left.
  useEffect(
    () => () => {
      mustStop.current = true
    },
    [],
  )

  return {
    done: total.done,
    refused: total.refused,
    phase,
    error: run.error,
    start: run.mutate,
    stop() {
      mustStop.current = true
      setPhase('stopping')
    },
    resume: () => run.variables && run.mutate(run.variables),
  }
}

function toRefusal(error: CallError): ActionResult<void> {
  return { ok: false, error: error.body }
}
