import { Readable } from 'node:stream'
import type { Dispatcher } from 'undici'
import { headersToSend, type OutgoingRequest } from './request'

export interface Reply {
  status: number
  /** By lower-case name. The values of a repeated header are joined with commas. */
  headers: Record<string, string>
  /** As it came, perhaps compressed. Destroying it before its end closes the connection. */
  body: Readable
  /** How much of the body has arrived so far. */
  receivedBytes: number
}

interface ExchangeOptions {
  signal: AbortSignal
  /** Called just before the first byte is written. If it has not been called when this fails, it never will be. */
  onSend(): void
}

/**
 * Sends one request, at most once, and gives the reply as soon as its headers are in.
 * undici's `request` does not tell whether a request went out, and ignores a signal while it connects.
 */
export function exchange(agent: Dispatcher, request: OutgoingRequest, options: ExchangeOptions): Promise<Reply> {
  const { signal, onSend } = options
  return new Promise((resolve, reject) => {
    signal.throwIfAborted()
    let sending: Dispatcher.DispatchController | undefined
    let reply: Reply | undefined

    const fail = (error: Error): void => {
      reply?.body.destroy(error)
      reject(error)
    }
    signal.addEventListener('abort', () => (sending ? sending.abort(signal.reason) : fail(signal.reason)))

    const { url, method, body } = request
    const headers = [...headersToSend(request)].flat()
    agent.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers, body: body?.bytes, idempotent: false },
      {
        onRequestStart(controller) {
          if (signal.aborted) return controller.abort(signal.reason)
          // undici puts a request back in its queue when it closes a connection for reasons of its own.
          if (sending) return controller.abort(new Error('The connection closed after the request went out'))
          sending = controller
          onSend()
        },
        onResponseStart(controller, status, received) {
          if (status < 200) return
          reply = { status, headers: joinValues(received), body: bodyStream(controller), receivedBytes: 0 }
          resolve(reply)
        },
        onResponseData(_controller, chunk) {
          if (!reply) return
          reply.receivedBytes += chunk.length
          reply.body.push(chunk)
        },
        onResponseEnd: () => reply?.body.push(null),
        onResponseError: (_controller, error) => fail(error),
      },
    )
  })
}

/** It never asks the connection to pause: its reader takes all that comes, up to a limit, and then destroys it. */
function bodyStream(controller: Dispatcher.DispatchController): Readable {
  const stream = new Readable({
    read() {},
    destroy(error, done) {
      if (!stream.readableEnded) controller.abort(error ?? new Error('The rest of the reply is not needed'))
      done(error)
    },
  })
  // An error may come before the reader does, which still finds it on the stream.
  return stream.on('error', () => {})
}

function joinValues(headers: Record<string, string | string[] | undefined>): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, values = '']) => [name, [values].flat().join(', ')]))
}
