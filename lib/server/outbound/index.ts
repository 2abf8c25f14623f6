// The one way out: every HTTP call of a workflow is made here, and every other socket of one comes from here.
import type { Socket } from 'node:net'
import type { Dispatcher } from 'undici'
import { limits } from '../../limits'
import type { Exchange, WorkOptions, WorkResult } from '../../nodes/work'
import type { Json } from '../../value'
import { createAgent } from './agent'
import { createGuard } from './allow-list'
import { CallError } from './call-error'
import { exchange, type Reply } from './exchange'
import { errorFailure, type Progress, statusFailure } from './failures'
import { GuardedSocket } from './guarded-socket'
import { Interrupter } from './interrupter'
import { createPracticeService, type PracticeHost } from './practice'
import { type Content, readContent, readExcerpt } from './reply-body'
import type { ReceivedFile } from './reply-file'
import { firstRequest, isRedirect, type OutboundCall, type OutgoingRequest, redirectedRequest } from './request'
import { transcribe } from './transcript'

export { parseAllowHosts } from './allow-list'
export { PRACTICE_ORIGIN } from './practice'

export type { OutboundCall, PracticeHost, ReceivedFile }

interface OutboundOptions extends Pick<WorkOptions, 'idempotencyKey' | 'timeoutMs' | 'maxValueBytes' | 'signal'> {
  /** To be hidden in errors, besides what the URL and the headers hold. */
  secrets?: string[]
  /** Gives what stands for the file in the reply. Without it, a reply that is a file fails the call. */
  keepFile?(file: ReceivedFile): Promise<Json>
  /** `url` is where the call ended, after its redirects. */
  onExchange?(exchange: Exchange, url: URL): void
}

export interface Outbound {
  /** Makes one attempt and reports what happened. It never tries again, and throws only what `keepFile` does. */
  send(work: OutboundCall, options: OutboundOptions): Promise<WorkResult>
  /** For a protocol other than HTTP. It connects only to an address that a call may go to. */
  createSocket(): Socket
  /** Calls that are under way end as `cancelled`. */
  close(): Promise<void>
}

/** Throws if an entry of `allowHosts` is malformed. */
export function createOutbound({
  allowHosts,
  practiceHost,
}: {
  allowHosts: string[]
  practiceHost: PracticeHost
}): Outbound {
  const practice = createPracticeService(practiceHost)
  const guard = createGuard(allowHosts)
  const agent = createAgent(guard, practice)
  const cancellers = new Set<() => void>()
  let isClosed = false

  return {
    async send(work, options) {
      const interrupter = new Interrupter()
      const cancel = (): void => interrupter.interrupt('cancelled')
      const deadline = setTimeout(() => interrupter.interrupt('timeout'), options.timeoutMs)
      options.signal.addEventListener('abort', cancel)
      cancellers.add(cancel)
      if (isClosed || options.signal.aborted) cancel()
      try {
        return await call(agent, work, options, interrupter)
      } finally {
        clearTimeout(deadline)
        options.signal.removeEventListener('abort', cancel)
        cancellers.delete(cancel)
      }
    },
    createSocket: () => new GuardedSocket(guard),
    async close() {
      isClosed = true
      for (const cancel of cancellers) cancel()
      await Promise.all([agent.destroy(), practice.close()])
    },
  }
}

async function call(
  agent: Dispatcher,
  work: OutboundCall,
  options: OutboundOptions,
  interrupter: Interrupter,
): Promise<WorkResult> {
  const { idempotencyKey, maxValueBytes, secrets, keepFile } = options
  const progress: Progress = { requests: [], mayHaveArrived: false, secrets }
  const lastUrl = (): URL => (progress.requests.at(-1) as OutgoingRequest).url
  const startedAt = Date.now()
  let reply: Reply | undefined
  let refusal: string | undefined
  let content: Content
  try {
    const first = firstRequest(work, idempotencyKey)
    reply = await followRedirects(agent, first, progress, interrupter, work.followsRedirects)
    if (reply.status >= 400) {
      refusal = await readExcerpt(reply)
      return statusFailure(reply, refusal, progress)
    }
    content = await readContent(reply, lastUrl(), { maxValueBytes, asFile: work.replyAsFile })
    if ('file' in content && !keepFile)
      throw new CallError('binary_reply', "The service's reply is a file, not JSON or text")
  } catch (error) {
    return errorFailure(error, progress)
  } finally {
    reply?.body.close()
    const transcript = options.onExchange && transcribe(progress, work.keyParameters, reply, refusal, startedAt)
    if (transcript) options.onExchange?.(transcript, lastUrl())
  }
  const body = 'file' in content ? ((await keepFile?.(content.file)) as Json) : content.value
  return { ok: true, value: { status: reply.status, headers: reply.headers, body } }
}

async function followRedirects(
  agent: Dispatcher,
  request: OutgoingRequest,
  progress: Progress,
  interrupter: Interrupter,
  follows = true,
): Promise<Reply> {
  progress.requests.push(request)
  const onSend = (): void => {
    progress.mayHaveArrived = true
  }
  const reply = await exchange(agent, request, { interrupter, onSend })
  const { location } = reply.headers
  if (!isRedirect(reply.status) || location === undefined) return reply

  reply.body.close()
  if (!follows) throw new CallError('invalid_redirect', 'The service redirected, and this call may not follow')
  if (progress.requests.length > limits.redirects) {
    throw new CallError('too_many_redirects', `The service redirected more than ${limits.redirects} times`)
  }
  return followRedirects(agent, redirectedRequest(request, reply.status, location), progress, interrupter)
}
