// A supplier to practise on, so that the built-in example runs with no outside service and no settings.
import { createHash, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { limits } from '../../limits'
import { formatBytes, isObject, type Json, parseJson } from '../../value'

/** `.invalid` is reserved, so this is nobody's real address. */
export const PRACTICE_ORIGIN = 'http://practice.throughline.invalid'

export interface PracticeService {
  /** Listens from the first call on. */
  start(): Promise<AddressInfo>
  close(): Promise<void>
}

type Answer = [status: number, body: Record<string, string>]

export function createPracticeService(): PracticeService {
  const ordersTurnedAway = new Set<string>()
  let listening: Promise<Server> | undefined

  async function answer(request: IncomingMessage): Promise<Answer> {
    const order = await readJson(request)
    if (request.url?.split('?')[0] !== '/orders')
      return [404, { message: 'The practice service has only POST /orders' }]
    if (request.method !== 'POST') return [405, { message: 'Orders are placed with POST' }]
    if (order === undefined)
      return [400, { message: `The body must be JSON of at most ${formatBytes(limits.practiceOrderBytes)}` }]

    const key = String(request.headers['idempotency-key'] ?? randomUUID())
    const digest = createHash('sha256').update(key).digest('hex')
    if (isObject(order) && order.simulateOutage === true && !ordersTurnedAway.has(digest)) {
      ordersTurnedAway.add(digest)
      const [oldest = ''] = ordersTurnedAway
      if (ordersTurnedAway.size > limits.practiceOutagesRemembered) ordersTurnedAway.delete(oldest)
      return [503, { message: 'The practice service is simulating an outage. The next attempt will succeed.' }]
    }
    return [201, { orderNumber: `PO-${digest.slice(0, 8).toUpperCase()}`, status: 'confirmed' }]
  }

  async function listen(): Promise<Server> {
    const server = createServer((request, response) => {
      answer(request).then(
        ([status, body]) =>
          response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body)),
        () => response.destroy(),
      )
    })
    await once(server.listen(0, '127.0.0.1').unref(), 'listening')
    return server
  }

  return {
    async start() {
      listening ??= listen().catch((error) => {
        listening = undefined
        throw error
      })
      return (await listening).address() as AddressInfo
    },
    async close() {
      const server = await listening?.catch(() => undefined)
      if (!server?.listening) return
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}

/** Reads to the end even past the limit, so that the sender hears the refusal and not a broken connection. */
async function readJson(request: IncomingMessage): Promise<Json | undefined> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of request) {
    size += chunk.length
    if (size <= limits.practiceOrderBytes) chunks.push(chunk)
  }
  try {
    return size <= limits.practiceOrderBytes ? parseJson(Buffer.concat(chunks).toString()) : undefined
  } catch {
    return undefined
  }
}
