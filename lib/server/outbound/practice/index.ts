// Outside systems to practise on, so that the examples run with no network and no settings.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { limits } from '../../../limits'
import { formatBytes, isObject, type Json, parseJson, writeJson } from '../../../value'
import { log } from '../../log'
import { type Answer, NO_REPLY, type PracticeHost } from './call'
import { routes } from './routes'

export type { PracticeHost }

/** `.invalid` is reserved, so this is nobody's real address. */
export const PRACTICE_ORIGIN = 'http://practice.throughline.invalid'

export interface PracticeService {
  /** Listens from the first call on. */
  start(): Promise<AddressInfo>
  close(): Promise<void>
}

export function createPracticeService(host: PracticeHost): PracticeService {
  const timers = new Set<NodeJS.Timeout>()
  let listening: Promise<Server> | undefined

  function later(ms: number, task: () => Promise<void>): boolean {
    if (timers.size >= limits.practice.answersOwed) return false
    const timer = setTimeout(() => {
      timers.delete(timer)
      task().catch((error) => log.warn({ error }, 'The practice service could not call back'))
    }, ms)
    timers.add(timer)
    return true
  }

  async function answer(request: IncomingMessage, hungUp: AbortSignal): Promise<Answer> {
    const sent = await readJson(request)
    const { pathname, searchParams: query } = new URL(PRACTICE_ORIGIN + request.url)
    const id = pathname.slice(pathname.lastIndexOf('/') + 1)
    const route = routes.find(({ path }) => path.replace('*', () => id) === pathname)
    if (!route) {
      const known = routes.map(({ method, path }) => `${method} ${path}`).join(', ')
      return [404, { message: `The practice service has only ${known}` }]
    }
    if (request.method !== route.method) return [405, { message: `${route.path} takes only ${route.method}` }]
    if (route.method !== 'GET' && sent === undefined)
      return [400, { message: `The body must be JSON of at most ${formatBytes(limits.practice.bodyBytes)}` }]

    const key = String(request.headers['idempotency-key'] ?? randomUUID())
    return route.handle({ key, id, query, body: isObject(sent) ? sent : {}, host, hungUp, later })
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const caller = new AbortController()
    response.on('close', () => caller.abort())
    const given = await answer(request, caller.signal).catch((): Answer => NO_REPLY)
    if (given === NO_REPLY) response.destroy()
    else response.writeHead(given[0], { 'content-type': 'application/json' }).end(writeJson(given[1]))
  }

  async function listen(): Promise<Server> {
    const server = createServer(serve)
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
      for (const timer of timers) clearTimeout(timer)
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
    if (size <= limits.practice.bodyBytes) chunks.push(chunk)
  }
  try {
    return size <= limits.practice.bodyBytes ? parseJson(Buffer.concat(chunks).toString()) : undefined
  } catch {
    return undefined
  }
}
