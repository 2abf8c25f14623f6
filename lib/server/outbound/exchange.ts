import type { Dispatcher } from 'undici'
import { IncomingBody } from './incoming-body'
import type { Interrupter } from './interrupter'
import { headersToSend, type OutgoingRequest } from './request'

export interface Reply {
  status: number
  /** By lower-case name. The values of a repeated header are joined with commas. */
  headers: Record<string, string>
  body: IncomingBody
}

interface ExchangeOptions {
  interrupter: Interrupter
  /** Called just before the first byte is written. If it has not been called when this fails, it never will be. */
  onSend(): void
}

/**
 * Sends one request, at most once, and gives the reply as soon as its headers are in.
 * undici's `request` does not tell whether a request went out, and ignores a signal while it connects.
 */
export function exchange(agent: Dispatcher, request: OutgoingRequest, options: ExchangeOptions): Promise<Reply> {
  const { interrupter, onSend } = options
  return new Promise((resolve, reject) => {
    if (interrupter.reason) throw interrupter.reason
    let sending: Dispatcher.DispatchController | undefined
    let incoming: IncomingBody | undefined
    interrupter.onInterrupt = (reason) => (sending ? sending.abort(reason) : reject(reason))

    const { url, method, body } = request
    const headers = headersToSend(request)
    agent.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers, body: body?.bytes, idempotent: false },
      {
        onRequestStart(controller) {
          if (interrupter.reason) return controller.abort(interrupter.reason)
          // undici puts a request back in its queue when it closes a connection for reasons of its own.
          if (sending) return controller.abort(new Error('The connection closed after the request went out'))
          sending = controller
          onSend()
        },
        onResponseStart(controller, status, received) {
          if (status < 200) return
          incoming = new IncomingBody(controller)
          resolve({ status, headers: joinValues(received), body: incoming })
        },
        onResponseData: (_controller, chunk) => incoming?.push(chunk),
        onResponseEnd: () => incoming?.end(),
        onResponseError: (_controller, error) => (incoming ? incoming.end(error) : reject(error)),
      },
    )
  })
}

/** In place, since undici makes the object for this reply alone. */
function joinValues(headers: Record<string, string | string[] | undefined>): Record<string, string> {
  for (const name of Object.keys(headers)) {
    const values = headers[name]
    if (Array.isArray(values)) headers[name] = values.join(', ')
  }
  return headers as Record<string, string>
}
