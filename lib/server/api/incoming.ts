// A call of the API, whether it comes through Next or straight from Node's server.
import type { IncomingMessage, ServerResponse } from 'node:http'
import { Readable } from 'node:stream'
import type { ReadableStream } from 'node:stream/web'

export type IncomingHeaders = Pick<Headers, 'get'>

export interface Incoming {
  method: string
  search: string
  headers: IncomingHeaders
  /** Fires if the caller hangs up. */
  signal: AbortSignal
  /** Can be asked for once. */
  body(): Readable
}

export function fromNext(request: Request): Incoming {
  const { method, url, headers } = request
  return {
    method,
    search: new URL(url).search,
    headers,
    // Node holds a signal's link to the connection only for as long as its Request lives.
    get signal() {
      return request.signal
    },
    body: () => (request.body ? Readable.fromWeb(request.body as ReadableStream) : Readable.from([])),
  }
}

export function fromNode(request: IncomingMessage, response: ServerResponse, search: string): Incoming {
  const hungUp = new AbortController()
  response.on('close', () => response.writableEnded || hungUp.abort())
  return {
    method: request.method ?? '',
    search,
    headers: { get: (name) => headerOf(request, name.toLowerCase()) },
    signal: hungUp.signal,
    body: () => request,
  }
}

function headerOf({ headers }: IncomingMessage, name: string): string | null {
  return Object.hasOwn(headers, name) ? String(headers[name]) : null
}
