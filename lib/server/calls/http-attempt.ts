import { limits } from '../../limits'
import type { HttpSettings } from '../../nodes/call/connection'
import type { Exchange, HttpWork, WorkOptions, WorkResult } from '../../nodes/work'
import type { Json } from '../../value'
import type { Outbound, OutboundCall, ReceivedFile } from '../outbound'
import type { ConnectionStore, OpenConnection } from './connection-store'
import { addressUnder, secretsOf, withCredentials } from './credentials'
import { keepFile, loadPayload } from './files'
import { GiveUp, giveUp, toFailure } from './give-up'
import { type Page, type Reply, readPages } from './pages'
import { scrub, scrubText, spellingsOf } from './scrub'
import { needsToken, type Tokens } from './tokens'
import { pause, waitForTurn } from './turns'

export interface Means {
  store: ConnectionStore
  tokens: Tokens
  outbound: Outbound
}

const SHORTEST_PAUSE_MS = 1000

/** One attempt of an Action: its connection, its turn, its files and all its pages. */
export class HttpAttempt {
  #deadline: number
  readonly #exchanges: Exchange[] = []
  /** Of every token that it has used. */
  #spellings: string[] = []
  #lastUrl: URL | undefined
  #connection: OpenConnection<HttpSettings> | undefined

  constructor(
    readonly means: Means,
    readonly work: HttpWork,
    readonly options: WorkOptions,
  ) {
    this.#deadline = Date.now() + options.timeoutMs
  }

  async run(opened?: OpenConnection<HttpSettings>): Promise<WorkResult> {
    const clean = (text: string): string => scrubText(text, this.#spellings)
    const cleanExchanges = (): Exchange[] =>
      this.#exchanges.map(({ request, status, reply, tookMs, page }) => ({
        request: clean(request),
        status,
        reply: reply && clean(reply),
        tookMs,
        page,
      }))
    try {
      const value = await this.#call(opened)
      return { ok: true, value: scrub(value, this.#spellings), exchanges: cleanExchanges() }
    } catch (error) {
      const failure = toFailure(error)
      const { detail } = failure.fault
      return { ...failure, fault: { ...failure.fault, detail: detail && clean(detail) }, exchanges: cleanExchanges() }
    }
  }

  async #call(opened: OpenConnection<HttpSettings> | undefined): Promise<Json> {
    const { store } = this.means
    const { method, url, headers, body, isVerbatim, connection: use, paging, replyAsFile } = this.work
    this.#connection = opened ?? (use && (await store.openFor(use, 'http')))
    const first: OutboundCall = {
      method,
      url: this.#connection ? addressUnder(this.#connection, url) : url,
      headers: withTraceParent(headers, this.options),
      body,
      isVerbatim,
      payload: await loadPayload(store.db, this.work, this.options),
      replyAsFile,
    }
    if (paging) return readPages(first, paging, (call, page) => this.#readPage(call, page), this.options.maxValueBytes)
    return replyOf(await this.#send(first))
  }

  /** A retry would begin again at the first page, so past that one a service's wish to wait is met here. */
  async #readPage(call: OutboundCall, page: number): Promise<Page | null> {
    const result = await this.#send(call, page)
    if (result.ok || page === 1) return { reply: replyOf(result), url: this.#lastUrl as URL }
    const status = this.#exchanges.at(-1)?.status
    if (status === 404) return null
    const waitMs = Math.max(result.retryAfterMs ?? 0, SHORTEST_PAUSE_MS)
    if ((status !== 429 && status !== 503) || Date.now() + waitMs >= this.#deadline) throw new GiveUp(result)
    await pause(waitMs, this.options.signal)
    return this.#readPage(call, page)
  }

  #send(call: OutboundCall, page?: number): Promise<WorkResult> {
    return this.#connection ? this.#sendThroughConnection(call, page) : this.#exchange(call, page)
  }

  async #sendThroughConnection(call: OutboundCall, page: number | undefined): Promise<WorkResult> {
    // The token comes first: calls that waited for it with their turns in hand would all leave at once.
    const isTokenNew = await this.#renewToken(false)
    await this.#takeTurn()
    const result = await this.#exchange(call, page)
    // A token can be revoked before its time, and a 401 says that nothing was done.
    const isTurnedAway = !result.ok && this.#exchanges.at(-1)?.status === 401 && !result.wasRedirected
    if (!isTurnedAway || isTokenNew || !(await this.#renewToken(true))) return result
    await this.#takeTurn()
    return this.#exchange(call, page)
  }

  async #takeTurn(): Promise<void> {
    if (!this.#connection) return
    const { signal, requestId, turnAt } = this.options
    const isFirst = this.#exchanges.length === 0
    this.#deadline += await waitForTurn(this.means.store.db, this.#connection, {
      deadline: this.#deadline,
      signal,
      requestId,
      canDefer: isFirst && requestId !== undefined,
      reservedAt: isFirst ? turnAt : undefined,
    })
  }

  async #renewToken(wasRefused: boolean): Promise<boolean> {
    const connection = this.#connection
    if (!connection || !('tokenUrl' in connection.settings.auth) || !(wasRefused || needsToken(connection)))
      return false
    this.#connection = (await this.means.tokens.renew(connection)) as OpenConnection<HttpSettings>
    return true
  }

  #exchange(call: OutboundCall, page: number | undefined): Promise<WorkResult> {
    const connection = this.#connection
    const { idempotencyKey, maxValueBytes, signal } = this.options
    const timeoutMs = this.#deadline - Date.now()
    if (timeoutMs <= 0) {
      const fault = { code: 'timeout', message: 'The time limit ran out before the call could be sent' }
      throw new GiveUp({ ok: false, fault, retry: 'always' })
    }
    if (connection) this.#spellings = [...new Set([...spellingsOf(secretsOf(connection)), ...this.#spellings])]
    return this.means.outbound.send(connection ? withCredentials(call, connection) : call, {
      timeoutMs,
      maxValueBytes,
      signal,
      // A service that honours the key would answer every page with the first.
      idempotencyKey: page && page > 1 ? `${idempotencyKey}-${page}` : idempotencyKey,
      secrets: this.#spellings,
      keepFile: (file) => this.#keep(file),
      onExchange: (exchange, url) => {
        this.#lastUrl = url
        exchange.page = page
        this.#exchanges.splice(limits.exchangesKept - 1, 1, exchange)
      },
    })
  }

  #keep(file: ReceivedFile): Promise<Json> {
    if (
      this.#spellings.some((spelling) =>
        Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.length).includes(spelling),
      )
    ) {
      throw giveUp('secret_in_reply', "The reply is a file that holds the connection's credentials, so it was not kept")
    }
    return keepFile(this.means.store.db, { ...file, name: scrubText(file.name, this.#spellings) }, this.options)
  }
}

/** An author's own header is left as it is. */
function withTraceParent(headers: HttpWork['headers'], { traceParent }: WorkOptions): HttpWork['headers'] {
  if (!traceParent || Object.keys(headers).some((name) => name.toLowerCase() === 'traceparent')) return headers
  return { ...headers, traceparent: traceParent }
}

function replyOf(result: WorkResult): Reply {
  if (!result.ok) throw new GiveUp(result)
  return result.value as Reply
}
