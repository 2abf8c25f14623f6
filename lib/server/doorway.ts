import { setImmediate as nextTick } from 'node:timers/promises'

const LONGEST_PAUSE_MS = 50
/** Of one turn. A long one did work that was under way already, and let no more in than a short one. */
const MOST_COUNTED_MS = 10

/**
 * Node accepts one connection in a turn of the event loop, and a busy engine makes turns long. Callers would pile up
 * unseen in the system's queue, where they get no answer at all. So while they keep coming, commits wait.
 */
export class Doorway {
  #hasNewConnection = false
  #pause: Promise<void> | undefined

  noteConnection(): void {
    this.#hasNewConnection = true
  }

  /** Resolves at the end of this turn or, if connections keep coming, a short while later at most. */
  pause(): Promise<void> {
    this.#pause ??= this.#letIn()
    return this.#pause
  }

  async #letIn(): Promise<void> {
    await nextTick()
    let pausedMs = 0
    while (this.#hasNewConnection && pausedMs < LONGEST_PAUSE_MS) {
      this.#hasNewConnection = false
      const begunAt = performance.now()
      await nextTick()
      pausedMs += Math.min(performance.now() - begunAt, MOST_COUNTED_MS)
    }
    this.#pause = undefined
  }
}
