import { setImmediate as nextTick } from 'node:timers/promises'

const LONGEST_HOLD_MS = 100

/**
 * Node accepts one connection in a turn of the event loop, and a busy engine makes turns long. Callers would pile up
 * unseen in the system's queue, where they get no answer at all. So while they keep coming, the engine stands still.
 */
export class Doorway {
  #hasNewConnection = false
  #hold: Promise<void> | undefined

  noteConnection(): void {
    this.#hasNewConnection = true
  }

  /** Resolves after a turn with no new connection, or a short while at most. */
  clear(): Promise<void> | undefined {
    if (this.#hasNewConnection) this.#hold ??= this.#letIn()
    return this.#hold
  }

  async #letIn(): Promise<void> {
    // The rest of this turn does not count. It may be long, and past the point where connections are accepted.
    await nextTick()
    const until = performance.now() + LONGEST_HOLD_MS
    do {
      this.#hasNewConnection = false
      await nextTick()
    } while (this.#hasNewConnection && performance.now() < until)
    this.#hold = undefined
  }
}
