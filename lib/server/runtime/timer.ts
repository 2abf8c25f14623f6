import type { Db } from '../db/types'
import { log } from '../log'

const REQUESTS_PER_ROUND = 50
const RETRY_AFTER_ERROR_MS = 2000
/** A timer does not notice a suspended machine or a corrected clock, so it never sleeps for long. */
const LONGEST_SLEEP_MS = 60_000

/** One timer wakes all requests, those that have been due the longest first. */
export class DueTimer {
  #timeout: NodeJS.Timeout | undefined
  #armedFor = Infinity
  #rounds: Promise<void> = Promise.resolve()
  #isStopped = false
  /** Requests whose wake-up failed, and when to try them again. They must not hold up the others. */
  readonly #resting = new Map<string, number>()

  constructor(
    readonly db: Db,
    readonly column: 'wakeAt' | 'workAt',
    readonly wake: (requestId: string) => Promise<unknown>,
    readonly isReady: () => Promise<boolean> = async () => true,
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
      const upcoming = await this.db.request.findMany({
        where: { [this.column]: { gte: new Date(0) }, id: { notIn: [...this.#resting.keys()] } },
        select: { id: true, wakeAt: true, workAt: true },
        orderBy: { [this.column]: 'asc' },
        take: REQUESTS_PER_ROUND,
      })
      for (const { id, [this.column]: dueAt } of upcoming) {
        if (this.#isStopped) return
        if (Number(dueAt) > Date.now() || !(await this.isReady())) return this.armFor(Number(dueAt))
        await this.#wake(id)
      }
      if (upcoming.length === REQUESTS_PER_ROUND) this.armFor(Date.now())
    } catch (error) {
      log.error({ error }, 'The timer could not read what is due')
      this.armFor(Date.now() + RETRY_AFTER_ERROR_MS)
    }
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
