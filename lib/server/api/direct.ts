// Next's routing costs more than starting a request does, so the most frequent calls are served ahead of it.
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import { log } from '../log'
import { fromNode } from './incoming'
import { Reply } from './reply'
import type { RouteHandler } from './route'

/** By method and path, such as `GET /api/v1/requests/[id]`. */
export type DirectRoutes = Record<string, RouteHandler>

/** An address that is spelt in any other way, with escapes say, goes to Next, which has the same handlers. */
export function servingDirectly(routes: DirectRoutes, otherwise: RequestListener): RequestListener {
  const patterns = Object.entries(routes).map(([call, handler]) => ({
    pattern: new RegExp(`^${call.replace(/\[(\w+)\]/g, '(?<$1>[\\w-]+)')}(?<search>\\?[^#]*)?$`),
    handler,
  }))

  return (request, response) => {
    const call = `${request.method} ${request.url}`
    for (const { pattern, handler } of patterns) {
      const parts = pattern.exec(call)?.groups
      if (!parts) continue
      serve(handler, parts, request, response).catch((error) => {
        log.error({ error }, 'A reply could not be sent')
        response.destroy()
      })
      return
    }
    otherwise(request, response)
  }
}

async function serve(
  handler: RouteHandler,
  { search = '', ...params }: Record<string, string>,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const reply = await handler.answer(fromNode(request, response, search), params)
  const isWhole = reply instanceof Reply
  response.statusCode = reply.status
  response.setHeaders(isWhole ? new Map(Object.entries(reply.headers)) : reply.headers)
  response.end(isWhole ? reply.text : Buffer.from(await reply.arrayBuffer()))
}
