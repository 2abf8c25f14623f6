// A call and its reply as people are shown them.
import { STATUS_CODES } from 'node:http'
import { limits } from '../../limits'
import { describePart } from '../../nodes/call/describe'
import type { Exchange, Part } from '../../nodes/work'
import { formatBytes } from '../../value'
import type { Reply } from './exchange'
import type { Progress } from './failures'
import { redact } from './redact'
import { HIDDEN, SECRET_NAME, urlWithoutSecrets, withoutCallbackTokens } from './redact-call'
import { headersToSend, type OutgoingRequest } from './request'

/** Any other header that an author sets may hold a key. */
const HARMLESS_HEADERS = [
  'accept',
  'accept-language',
  'content-type',
  'idempotency-key',
  'if-match',
  'traceparent',
  'user-agent',
]
const TELLING_REPLY_HEADERS = /^(content-type|retry-after|www-authenticate)$|request-?id|rate-?limit/
const TEXT_TYPE = /json$|xml$|^text\/|urlencoded$/

const SECRET_IN_JSON = new RegExp(
  `("[\\w-]{0,40}(?:${SECRET_NAME.source})[\\w-]{0,40}"\\s*:\\s*)"(?:[^"\\\\]|\\\\.?)*"?`,
  'gi',
)
const SECRET_IN_FORM = new RegExp(`((?:^|&)[\\w%-]{0,40}(?:${SECRET_NAME.source})[\\w%-]{0,40}=)[^&]*`, 'gi')

/** Undefined for a call that was refused before it could be put together. */
export function transcribe(
  progress: Progress,
  keyParameters: string[] | undefined,
  reply: Reply | undefined,
  refusal: string | undefined,
  startedAt: number,
): Exchange | undefined {
  const [first] = progress.requests
  if (!first) return undefined
  const head = [`${first.method} ${urlWithoutSecrets(first.url, keyParameters)}`]
  for (const [name, value] of headersToSend(first)) {
    if (name !== 'accept-encoding') head.push(`${name}: ${HARMLESS_HEADERS.includes(name) ? value : HIDDEN}`)
  }
  return {
    request: withoutCallbackTokens(toText(head, describeBody(first))),
    status: reply?.status ?? null,
    reply: reply && describeReply(reply, refusal ?? '', progress),
    tookMs: Date.now() - startedAt,
  }
}

function describeBody({ body, authorHeaders }: OutgoingRequest): string {
  if (!body) return ''
  const { bytes, mediaType, parts } = body
  if (parts) return describeParts(parts)
  if (!TEXT_TYPE.test(mediaType))
    return `(${formatBytes(bytes.length)} of ${authorHeaders.get('content-type')?.split(';')[0]})`
  const start = new TextDecoder().decode(bytes.subarray(0, limits.faultDetailLength))
  const masked = start.replace(SECRET_IN_JSON, `$1"${HIDDEN}"`).replace(SECRET_IN_FORM, `$1${HIDDEN}`)
  return bytes.length > limits.faultDetailLength ? `${masked}… (${formatBytes(bytes.length)})` : masked
}

function describeParts(parts: Part[]): string {
  const lines = parts.map((part) => {
    if (SECRET_NAME.test(part.name)) return `${part.name}: ${HIDDEN}`
    return describePart(part).slice(0, limits.faultDetailLength).replace(SECRET_IN_JSON, `$1"${HIDDEN}"`)
  })
  const text = lines.join('\n')
  return text.length > limits.faultDetailLength ? `${text.slice(0, limits.faultDetailLength)}…` : text
}

function describeReply({ status, headers }: Reply, excerpt: string, { requests, secrets }: Progress): string {
  const telling = Object.entries(headers).filter(([name]) => TELLING_REPLY_HEADERS.test(name))
  const lines = telling.map(
    ([name, value]) => `${name}: ${name === 'content-type' ? value.split(';')[0] : redact(value, requests, secrets)}`,
  )
  return toText(
    [`${status} ${STATUS_CODES[status] ?? ''}`.trim(), ...lines.slice(0, 10)],
    excerpt && withoutCallbackTokens(redact(excerpt, requests, secrets)),
  )
}

function toText(head: string[], body: string): string {
  return [head.join('\n').slice(0, 2 * limits.faultDetailLength), body].filter(Boolean).join('\n\n')
}
