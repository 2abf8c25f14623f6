import { EventEmitter, once } from 'node:events'

const LONGEST_WAIT_MS = 1000

/** How much more work this process may begin. What does not fit waits in the database, for whoever has room. */
export class Room {
  readonly #freed = new EventEmitter().setMaxListeners(0)
  #size: number
  #taken = 0

  constructor(size: number) {
    this.#size = size
  }

  get free(): number {
    return this.#size - this.#taken
  }

  take(count: number): void {
    this.#taken += count
  }

  giveBack(count: number): void {
    this.#taken -= count
    if (count > 0) this.#freed.emit('freed')
  }

  /** From now on, all new work is left for another process, or the next start. */
  close(): void {
    this.#size = 0
  }

  /** Gives how much there is, after waiting a little for some. */
  async wait(): Promise<number> {
    if (this.free <= 0)
      await once(this.#freed, 'freed', { signal: AbortSignal.timeout(LONGEST_WAIT_MS) }).catch(() => undefined)
    return Math.max(this.free, 0)
  }
}
