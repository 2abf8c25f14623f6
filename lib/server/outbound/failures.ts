// Whether a failed call may be made again. A wrong `always` here sends a payment twice.
import { STATUS_CODES } from 'node:http'
import type { WorkFailure } from '../../nodes/work'
import { CallError } from './call-error'
import type { Reply } from './exchange'
import { Interruption } from './interrupter'
import { redact } from './redact'
import type { OutgoingRequest } from './request'

/** How far a call has come. */
export interface Progress {
  /** The first request, and one more for each redirect that was followed. */
  requests: OutgoingRequest[]
  /** Whether a byte of any of them may have gone out. */
  mayHaveArrived: boolean
  /** Besides those in the requests themselves. */
  secrets?: string[]
}

export const NAME_NOT_FOUND = /^(ENOTFOUND|EAI_\w+)$/
export const TLS_PROBLEM = /CERT|TLS|SSL|^UNABLE_TO_|^EPROTO$/

export function statusFailure({ status, headers }: Reply, excerpt: string, progress: Progress): WorkFailure {
  // The service's own reason phrase could hold anything.
  const message = `The service answered ${status} ${STATUS_CODES[status] ?? ''}`.trim()
  const fault = { code: 'http_status', message, detail: describe(progress, excerpt) }

  const wasTurnedAway = status === 429 || status === 503
  const wasRedirected = progress.requests.length > 1
  if (!wasTurnedAway && status !== 408 && status < 500) {
    return { ok: false, fault, retry: 'never', ...(wasRedirected && { wasRedirected }) }
  }

  // A gateway gave up on the service behind it, which may still have done the work.
  if (status === 504) return { ok: false, fault, retry: 'if_repeatable', unanswered: true }

  const retry = wasTurnedAway && !wasRedirected ? 'always' : 'if_repeatable'
  const retryAfterMs = parseRetryAfter(headers['retry-after'])
  return retryAfterMs === undefined ? { ok: false, fault, retry } : { ok: false, fault, retry, retryAfterMs }
}

export function errorFailure(error: unknown, progress: Progress): WorkFailure {
  if (error instanceof CallError) {
    const fault = { code: error.code, message: error.message, detail: describe(progress, error.quote) }
    return { ok: false, fault, retry: 'never' }
  }

  // Only the error's code is shown, since its message may quote the URL.
  const cause = error instanceof Interruption ? '' : String((error as NodeJS.ErrnoException).code ?? '')
  const fault = { ...explain(error, cause, progress), detail: describe(progress, cause) }
  // It is how far the call came that decides, never the kind of error.
  return progress.mayHaveArrived
    ? { ok: false, fault, retry: 'if_repeatable', unanswered: true }
    : { ok: false, fault, retry: 'always' }
}

function explain(error: unknown, cause: string, { mayHaveArrived }: Progress): { code: string; message: string } {
  if (error instanceof Interruption) {
    if (error.code === 'cancelled') return { code: 'cancelled', message: 'The call was stopped before it finished' }
    if (mayHaveArrived) return { code: 'timeout', message: 'The service did not answer in time' }
    return { code: 'timeout', message: 'No connection to the service was made in time' }
  }
  if (NAME_NOT_FOUND.test(cause))
    return { code: 'host_not_found', message: "The service's name could not be looked up" }
  if (cause === 'ECONNREFUSED') return { code: 'connection_failed', message: 'The service refused the connection' }
  if (TLS_PROBLEM.test(cause)) {
    return { code: 'tls_failed', message: 'The secure connection failed, or its certificate is not trusted' }
  }
  return mayHaveArrived
    ? { code: 'connection_lost', message: 'The connection was lost before the service had answered in full' }
    : { code: 'connection_failed', message: 'No connection to the service could be made' }
}

/** Names the origin only: the path of a webhook is its secret. */
function describe({ requests, secrets }: Progress, quote: string): string | undefined {
  const last = requests.at(-1)
  const call = last && `${last.method} ${last.url.origin}${requests.length > 1 ? ' (after a redirect)' : ''}`
  return [call, redact(quote, requests, secrets)].filter(Boolean).join('\n') || undefined
}

/** Seconds, or a date. */
function parseRetryAfter(header = ''): number | undefined {
  const text = header.trim()
  if (/^\d+(\.\d+)?$/.test(text)) return Math.min(Math.ceil(Number(text) * 1000), Number.MAX_SAFE_INTEGER)
  if (!/^[a-z]{3}/i.test(text)) return undefined
  // The oldest of HTTP's three date formats names no zone, and means GMT.
  const date = Date.parse(/GMT|UTC/.test(text) ? text : `${text} GMT`)
  return Number.isNaN(date) ? undefined : Math.max(0, date - Date.now())
}
