import { setTimeout as sleep } from 'node:timers/promises'
import type pg from 'pg'
import type { News } from './backend'

const CHANNEL = 'throughline'
const RECONNECT_MS = 1000
/** After a notification, what else there is to tell gathers for this long. */
const PAUSE_MS = 10
/** A notification holds 8,000 bytes, and an item takes under 80. */
const ITEMS_AT_ONCE = 100

/** PostgreSQL's LISTEN and NOTIFY. What is said while a connection is down is lost, so nothing may depend on it. */
export class NewsChannel {
  readonly #untold: News[] = []
  #telling: Promise<void> | undefined
  #hangUp: (() => void) | undefined
  #isClosed = false

  constructor(readonly pool: pg.Pool) {}

  tell(news: News): void {
    this.#untold.push(news)
    this.#telling ??= this.#tellAll()
  }

  async #tellAll(): Promise<void> {
    while (this.#untold.length > 0) {
      const items = JSON.stringify(this.#untold.splice(0, ITEMS_AT_ONCE))
      // While the database is down, news would pile up.
      await this.pool.query('SELECT pg_notify($1, $2)', [CHANNEL, items]).catch(() => this.#untold.splice(0))
      if (this.#untold.length < ITEMS_AT_ONCE) await sleep(PAUSE_MS)
    }
    this.#telling = undefined
  }

  async listen(hear: (news: News) => void): Promise<void> {
    while (!this.#isClosed) {
      await this.#listenUntilCutOff(hear).catch(() => undefined)
      await sleep(RECONNECT_MS, undefined, { ref: false })
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true
    this.#hangUp?.()
    await this.#telling
  }

  async #listenUntilCutOff(hear: (news: News) => void): Promise<void> {
    const client = await this.pool.connect()
    try {
      await new Promise<void>((ended, broke) => {
        this.#hangUp = ended
        if (this.#isClosed) ended()
        client.on('error', broke).on('notification', ({ payload = '[]' }) => {
          for (const news of JSON.parse(payload)) hear(news)
        })
        client.query(`LISTEN ${CHANNEL}`).catch(broke)
      })
    } finally {
      client.release(true)
    }
  }
}
