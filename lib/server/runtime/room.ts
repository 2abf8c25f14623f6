const LONGEST_WAIT_MS = 1000

/** How much more work this process may begin. What does not fit waits in the database, for whoever has room. */
export class Room {
  readonly #waiting = new Set<() => void>()
  #size: number
  #taken = 0
  /** To requests that are being woken for it. */
  #promised = 0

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
    this.#callWaiting()
  }

  /** From now on, all new work is left for another process, or the next start. */
  close(): void {
    this.#size = 0
  }

  /** Runs `wake` once there is a place that no other such call counts on, or after waiting a little for one in vain. */
  async whenFree(wake: (hasRoom: boolean) => Promise<unknown>): Promise<unknown> {
    const hasRoom = await new Promise<boolean>((resolve) => {
      const end = (isPromised: boolean): void => {
        clearTimeout(timeout)
        this.#waiting.delete(call)
        resolve(isPromised)
      }
      const call = (): void => end(true)
      const timeout = setTimeout(end, LONGEST_WAIT_MS, false)
      this.#waiting.add(call)
      this.#callWaiting()
    })
    try {
      return await wake(hasRoom)
    } finally {
      if (hasRoom) this.#promised--
      this.#callWaiting()
    }
  }

  #callWaiting(): void {
    for (const call of this.#waiting) {
      if (this.free <= this.#promised) return
      this.#promised++
      call()
    }
  }
}
