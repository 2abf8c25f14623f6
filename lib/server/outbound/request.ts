import { unescape as percentDecode } from 'node:querystring'
import { limits } from '../../limits'
import type { HttpWork, Part } from '../../nodes/work'
import { formatBytes, writeJson } from '../../value'
import { CallError } from './call-error'
import { parseMediaType } from './media-type'

export interface OutboundCall
  extends Pick<HttpWork, 'method' | 'url' | 'headers' | 'body' | 'isVerbatim' | 'replyAsFile'> {
  /** In place of a body. Its `contentType` holds whatever the headers say. */
  payload?: { bytes: Uint8Array; contentType?: string; parts?: Part[] }
  /** The query parameters that hold a key. Where this is not known, any of them may. */
  keyParameters?: string[]
  followsRedirects?: boolean
}

/** One request of a call: the first, or one that a redirect asks for. */
export interface OutgoingRequest {
  method: HttpWork['method']
  url: URL
  idempotencyKey: string
  /** By lower-case name. They may hold credentials, so they stay with the origin that the author named. */
  authorHeaders: Map<string, string>
  body?: { bytes: Uint8Array; mediaType: string; parts?: Part[] }
  /** The values of the call's `keyParameters`. */
  keys?: string[]
}

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/
const HEADER_VALUE = /^[\t\x20-\x7e\x80-\xff]*$/
const CONNECTION_HEADERS = [
  'connection',
  'content-length',
  'expect',
  'host',
  'keep-alive',
  'transfer-encoding',
  'upgrade',
]
const BODY_HEADERS = ['content-encoding', 'content-language', 'content-location', 'content-type']
const REDIRECT_STATUSES = [301, 302, 303, 307, 308]

export function firstRequest(work: OutboundCall, idempotencyKey: string): OutgoingRequest {
  const length = Object.entries(work.headers).reduce((sum, [name, value]) => sum + name.length + value.length, 0)
  if (work.url.length + length > limits.urlAndHeadersLength) {
    const limit = formatBytes(limits.urlAndHeadersLength)
    throw new CallError('value_too_large', `The URL and the headers together are longer than ${limit}`)
  }

  const url = parseWebUrl(work.url)
  if (!url) throw new CallError('invalid_url', 'The URL is not a whole address that starts with http:// or https://')

  const authorHeaders = checkHeaders(work.headers)
  if ((url.username || url.password) && !authorHeaders.has('authorization')) {
    const credentials = `${percentDecode(url.username)}:${percentDecode(url.password)}`
    authorHeaders.set('authorization', `Basic ${Buffer.from(credentials).toString('base64')}`)
  }
  const { payload } = work
  if (payload?.contentType) authorHeaders.set('content-type', payload.contentType)
  const body = payload
    ? { bytes: payload.bytes, mediaType: 'application/octet-stream', parts: payload.parts }
    : encodeBody(work, authorHeaders.get('content-type'))
  const keys = (work.keyParameters ?? []).flatMap((name) => url.searchParams.getAll(name))
  return { method: work.method, url, idempotencyKey, authorHeaders, body, keys }
}

export function isRedirect(status: number): boolean {
  return REDIRECT_STATUSES.includes(status)
}

/** The request that a redirect asks for, by the rules of the Fetch standard. */
export function redirectedRequest(previous: OutgoingRequest, status: number, location: string): OutgoingRequest {
  // Header values arrive as Latin-1, but servers write a Location in UTF-8.
  const url = parseWebUrl(Buffer.from(location, 'latin1').toString(), previous.url)
  if (!url)
    throw new CallError('invalid_redirect', 'The service redirected to something other than an http or https URL')

  const isSameOrigin = url.origin === previous.url.origin
  const authorHeaders = new Map(isSameOrigin ? previous.authorHeaders : [])
  // A service that has moved often copies the whole query into its redirect, key and all.
  for (const [name, value] of isSameOrigin ? [] : [...url.searchParams]) {
    if (previous.keys?.includes(value)) url.searchParams.delete(name, value)
  }
  const becomesGet =
    status === 303 ? previous.method !== 'HEAD' : (status === 301 || status === 302) && previous.method === 'POST'
  if (!becomesGet) return { ...previous, url, authorHeaders }

  for (const name of BODY_HEADERS) authorHeaders.delete(name)
  return { method: 'GET', url, authorHeaders, idempotencyKey: previous.idempotencyKey, keys: previous.keys }
}

/** Our own headers, and the author's over them. */
export function headersToSend({ idempotencyKey, body, authorHeaders }: OutgoingRequest): Map<string, string> {
  const headers = new Map([
    ['user-agent', 'Throughline'],
    ['accept', 'application/json, */*;q=0.8'],
    ['accept-encoding', 'gzip, deflate, br'],
    ['idempotency-key', idempotencyKey],
  ])
  if (body) headers.set('content-type', body.mediaType)
  for (const [name, value] of authorHeaders) headers.set(name, value)
  return headers
}

function parseWebUrl(text: string, base?: URL): URL | undefined {
  const url = URL.parse(text, base?.href)
  return url?.protocol === 'http:' || url?.protocol === 'https:' ? url : undefined
}

function checkHeaders(given: HttpWork['headers']): Map<string, string> {
  const headers = new Map<string, string>()
  for (const [spelling, value] of Object.entries(given)) {
    // A malformed name is not quoted: it may be a whole header line, secret and all.
    if (!HEADER_NAME.test(spelling)) {
      throw new CallError('invalid_header', 'The name of a header is empty, or has a space, a colon or the like in it')
    }
    const name = spelling.toLowerCase()
    const refuse = (message: string): CallError => new CallError('invalid_header', message, `Header: ${spelling}`)
    if (headers.has(name)) throw refuse('A header is set twice')
    if (CONNECTION_HEADERS.includes(name)) throw refuse('A header is set for you on every call, and cannot be changed')
    if (!HEADER_VALUE.test(value)) {
      throw refuse('The value of a header has a line break, a control character or a character outside Latin-1')
    }
    headers.set(name, value)
  }
  return headers
}

function encodeBody({ body, isVerbatim }: OutboundCall, contentType = 'application/json'): OutgoingRequest['body'] {
  if (body === undefined) return undefined
  const { essence, charset, isJson } = parseMediaType(contentType)
  const text = typeof body === 'string' && (isVerbatim || !isJson) ? body : writeJson(body)
  const bytes = Buffer.from(text)
  const isAscii = bytes.length === text.length
  if (!isAscii && !/^utf-?8$/i.test(charset)) {
    throw new CallError('invalid_header', 'The body is sent as UTF-8, and Content-Type names another character set')
  }
  return { bytes, mediaType: essence }
}
