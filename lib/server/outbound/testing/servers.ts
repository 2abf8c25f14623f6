// Loopback servers and clients for one test. All of them are closed when it ends.
import { once } from 'node:events'
import { createServer as createHttpServer } from 'node:http'
import { createServer as createTcpServer } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { limits } from '../../../limits'
import { createOutbound } from '..'

async function listen(server) {
  const sockets = []
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy()
    server.close()
  })
  const { port } = server.address()
  return { port, url: `http://127.0.0.1:${port}`, sockets, server }
}

/** Records every request, and lets `respond(response, request)` answer it. */
export async function serve(respond = (response) => response.end()) {
  const requests = []
  const server = createHttpServer(async (incoming, response) => {
    const { method, url, headers } = incoming
    const request = { method, url, headers, body: (await buffer(incoming)).toString() }
    requests.push(request)
    respond(response, request)
  })
  return { ...(await listen(server)), requests }
}

export const serveTcp = (onConnection) => listen(createTcpServer(onConnection))

export const answer = (status, headers?, body?) => (response) => response.writeHead(status, headers).end(body)

/** The address of a server of ours that has just stopped. */
export async function stoppedServer() {
  const { server, url } = await serveTcp(() => {})
  await once(server.close(), 'close')
  return url
}

export function client(allowHosts = ['127.0.0.1'], practiceHost = undefined) {
  const outbound = createOutbound({ allowHosts, practiceHost })
  onTestFinished(() => outbound.close())
  const send = (url, work = {}, options = {}) =>
    outbound.send(
      { type: 'http', method: 'GET', url, headers: {}, ...work },
      {
        idempotencyKey: 'step-0001',
        timeoutMs: 20_000,
        maxValueBytes: limits.valueBytes.default,
        signal: new AbortController().signal,
        ...options,
      },
    )
  return { send, close: outbound.close }
}

export const send = (url, work?, options?) => client().send(url, work, options)
