import { log } from '../log'

const RETRY_AFTER_ERROR_MS = 2000
/** News from another process can be lost, and a timer notices neither a suspended machine nor a corrected clock. */
const LONGEST_SLEEP_MS = 60_000

/** Does what is due, and gives the time at which more will be. */
type Round = () => Promise<number>

/** Runs rounds of some work, one at a time, and sleeps in between. The work is handed to it, as it needs the services. */
export class Alarm {
  #round: Round | undefined
  #timeout: NodeJS.Timeout | undefined
  #rounds: Promise<void> = Promise.resolve()
  #isQueued = false

  start(round: Round): void {
    this.#round = round
    this.ring()
  }

  /** Has a round begin now, or straight after the one that is under way. */
  ring(): void {
    if (this.#isQueued) return
    this.#isQueued = true
    this.#rounds = this.#rounds.then(() => this.#run())
  }

  async stop(): Promise<void> {
    this.#round = undefined
    await this.#rounds
    clearTimeout(this.#timeout)
  }

  async #run(): Promise<void> {
    this.#isQueued = false
    clearTimeout(this.#timeout)
    if (!this.#round) return
    const dueAt = await this.#round().catch((error) => {
      log.error({ error }, 'What is due could not be read')
      return Date.now() + RETRY_AFTER_ERROR_MS
    })
    this.#timeout = setTimeout(() => this.ring(), Math.min(Math.max(dueAt - Date.now(), 0), LONGEST_SLEEP_MS))
  }
}
