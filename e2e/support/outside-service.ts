import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'

/** A reply that is never sent. */
export const NO_REPLY = new Promise(() => {})

/** A real HTTP service on loopback. `reply(call, count)` gives `{ status, headers, json }` or `bytes`, or a promise of it. */
export async function outsideService(reply = () => ({})) {
  const calls = []
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request
    const bytes = await buffer(request).catch(() => Buffer.alloc(0))
    const call = { method, url, headers, bytes, body: bytes.toString(), hungUp: false }
    response.on('close', () => {
      call.hungUp = !response.writableEnded
    })
    const answer = await reply(call, calls.push(call))
    response.writeHead(answer.status ?? 200, { 'content-type': 'application/json', ...answer.headers })
    response.end(answer.bytes ?? JSON.stringify(answer.json ?? {}))
  })
  // Unreferenced, so that a test need not close it.
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  return { url: `http://127.0.0.1:${server.address().port}`, calls }
}
