// The one way out: every HTTP call of a workflow is made here.
import type { Dispatcher } from 'undici'
import { limits } from '../../limits'
import type { HttpWork, WorkOptions, WorkResult } from '../../nodes/work'
import { createAgent } from './agent'
import { createGuard } from './allow-list'
import { CallError } from './call-error'
import { exchange, type Reply } from './exchange'
import { errorFailure, Interruption, type Progress, statusFailure } from './failures'
import { createPracticeService } from './practice-service'
import { readBody, readExcerpt } from './reply-body'
import { firstRequest, isRedirect, type OutgoingRequest, redirectedRequest } from './request'

export { parseAllowHosts } from './allow-list'
export { PRACTICE_ORIGIN } from './practice-service'

export interface Outbound {
  /** Makes one attempt and reports what happened. It never throws, and never tries again. */
  send(work: HttpWork, options: WorkOptions): Promise<WorkResult>
  /** Calls that are under way end as `cancelled`. */
  close(): Promise<void>
}

/** Throws if an entry of `allowHosts` is malformed. */
export function createOutbound({ allowHosts }: { allowHosts: string[] }): Outbound {
  const practice = createPracticeService()
  const agent = createAgent(createGuard(allowHosts), practice)
  const cancellers = new Set<() => void>()
  let isClosed = false

  return {
    async send(work, options) {
      const stop = new AbortController()
      const cancel = (): void => stop.abort(new Interruption('cancelled'))
      const deadline = setTimeout(() => stop.abort(new Interruption('timeout')), options.timeoutMs)
      options.signal.addEventListener('abort', cancel)
      cancellers.add(cancel)
      if (isClosed || options.signal.aborted) cancel()
      try {
        return await call(agent, work, { ...options, signal: stop.signal })
      } finally {
        clearTimeout(deadline)
        options.signal.removeEventListener('abort', cancel)
        cancellers.delete(cancel)
      }
    },
    async close() {
      isClosed = true
      for (const cancel of cancellers) cancel()
      await Promise.all([agent.destroy(), practice.close()])
    },
  }
}

async function call(agent: Dispatcher, work: HttpWork, options: WorkOptions): Promise<WorkResult> {
  const progress: Progress = { requests: [], mayHaveArrived: false }
  let reply: Reply | undefined
  try {
    reply = await followRedirects(agent, firstRequest(work, options.idempotencyKey), progress, options.signal)
    if (reply.status >= 400) return statusFailure(reply, await readExcerpt(reply), progress)
    const body = await readBody(reply, options.maxValueBytes)
    return { ok: true, value: { status: reply.status, headers: reply.headers, body } }
  } catch (error) {
    return errorFailure(error, progress)
  } finally {
    reply?.body.destroy()
  }
}

async function followRedirects(
  agent: Dispatcher,
  request: OutgoingRequest,
  progress: Progress,
  signal: AbortSignal,
): Promise<Reply> {
  progress.requests.push(request)
  const onSend = (): void => {
    progress.mayHaveArrived = true
  }
  const reply = await exchange(agent, request, { signal, onSend })
  const { location } = reply.headers
  if (!isRedirect(reply.status) || location === undefined) return reply

  reply.body.destroy()
  if (progress.requests.length > limits.redirects) {
    throw new CallError('too_many_redirects', `The service redirected more than ${limits.redirects} times`)
  }
  return followRedirects(agent, redirectedRequest(request, reply.status, location), progress, signal)
}
