import type pg from 'pg'
import type { News } from './backend'

const CHANNEL = 'throughline'
const RECONNECT_MS = 1000

/** PostgreSQL's LISTEN and NOTIFY. What is said while a connection is down is lost, so nothing may depend on it. */
export class NewsChannel {
  #hangUp: (() => void) | undefined
  #isClosed = false

  constructor(readonly pool: pg.Pool) {}

  tell(news: News): void {
    this.pool.query('SELECT pg_notify($1, $2)', [CHANNEL, JSON.stringify(news)]).catch(() => undefined)
  }

  async listen(hear: (news: News) => void): Promise<void> {
    while (!this.#isClosed) {
      await this.#listenUntilCutOff(hear).catch(() => undefined)
      await new Promise((resume) => setTimeout(resume, RECONNECT_MS).unref())
    }
  }

  close(): void {
    this.#isClosed = true
    this.#hangUp?.()
  }

  async #listenUntilCutOff(hear: (news: News) => void): Promise<void> {
    const client = await this.pool.connect()
    try {
      await new Promise<void>((ended, broke) => {
        this.#hangUp = ended
        if (this.#isClosed) ended()
        client.on('error', broke).on('notification', ({ payload = '{}' }) => hear(JSON.parse(payload)))
        client.query(`LISTEN ${CHANNEL}`).catch(broke)
      })
    } finally {
      client.release(true)
    }
  }
}
