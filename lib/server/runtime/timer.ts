import sql, { raw } from 'sql-template-tag'
import type { Driver } from '../db/driver'
import { log } from '../log'

/** They are in memory together, and advanced in one turn of the event loop. */
const REQUESTS_PER_ROUND = 20
const RETRY_AFTER_ERROR_MS = 2000
/** A timer does not notice a suspended machine or a corrected clock, so it never sleeps for long. */
const LONGEST_SLEEP_MS = 60_000

interface Upcoming {
  id: string
  dueAt: Date
}

/** One timer wakes all requests, those that have been due the longest first. */
export class DueTimer {
  #timeout: NodeJS.Timeout | undefined
  #armedFor = Infinity
  #rounds: Promise<void> = Promise.resolve()
  #isStopped = false
  /** Requests whose wake-up failed, and when to try them again. They must not hold up the others. */
  readonly #resting = new Map<string, number>()

  constructor(
    readonly driver: Driver,
    readonly column: 'wakeAt' | 'workAt',
    readonly wake: (requestId: string) => Promise<unknown>,
  ) {}

  /** Makes sure that the timer goes off by this time. */
  armFor(time: number): void {
    if (this.#isStopped || time >= this.#armedFor) return
    this.#armedFor = time
    clearTimeout(this.#timeout)
    const goOff = (): void => {
      this.#rounds = this.#rounds.then(() => this.#round())
    }
    this.#timeout = setTimeout(goOff, Math.min(Math.max(time - Date.now(), 0), LONGEST_SLEEP_MS))
  }

  async stop(): Promise<void> {
    this.#isStopped = true
    clearTimeout(this.#timeout)
    await this.#rounds
  }

  async #round(): Promise<void> {
    this.#armedFor = Infinity
    try {
      for (const [id, until] of this.#resting) {
        if (until <= Date.now()) this.#resting.delete(id)
        else this.armFor(until)
      }
      const upcoming = await this.#upcoming()
      const due = upcoming.filter(({ dueAt }) => Number(dueAt) <= Date.now())
      if (this.#isStopped) return
      // Side by side, so that they share their commit.
      await Promise.all(due.map(({ id }) => this.#wake(id)))
      // The next round finds those that are still due, and those that did not fit into this one.
      this.armFor(Number(upcoming[0]?.dueAt ?? Infinity))
    } catch (error) {
      log.error({ error }, 'The timer could not read what is due')
      this.armFor(Date.now() + RETRY_AFTER_ERROR_MS)
    }
  }

  async #upcoming(): Promise<Upcoming[]> {
    const column = raw(`"${this.column}"`)
    const rows = await this.driver.read<Upcoming>(sql`
      SELECT "id", ${column} AS "dueAt" FROM "Request" WHERE ${column} IS NOT NULL
      ORDER BY ${column} LIMIT ${REQUESTS_PER_ROUND + this.#resting.size}`)
    return rows.filter(({ id }) => !this.#resting.has(id)).slice(0, REQUESTS_PER_ROUND)
  }

  async #wake(id: string): Promise<void> {
    try {
      await this.wake(id)
    } catch (error) {
      log.error({ error, request: id }, 'A request could not be woken, and will be tried again')
      const until = Date.now() + RETRY_AFTER_ERROR_MS
      this.#resting.set(id, until)
      this.armFor(until)
    }
  }
}
