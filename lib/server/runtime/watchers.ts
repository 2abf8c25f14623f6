import { EventEmitter, once } from 'node:events'

/** Lets callers wait until a request is closed or blocked. */
export class Watchers {
  readonly #settled = new EventEmitter().setMaxListeners(0)

  announceSettled(requestId: string): void {
    this.#settled.emit(requestId)
  }

  /** Resolves when the request settles, the time is up or the caller has gone. */
  async wait(requestId: string, ms: number, isSettled: () => Promise<boolean>, signal?: AbortSignal): Promise<void> {
    const over = new AbortController()
    const giveUp = (): void => over.abort()
    const timeout = setTimeout(giveUp, ms)
    signal?.addEventListener('abort', giveUp, { signal: over.signal })
    // Listening starts before looking, or a commit between the two would be missed.
    const announced = once(this.#settled, requestId, { signal: over.signal }).catch(() => undefined)
    try {
      if (!(await isSettled())) await announced
    } finally {
      clearTimeout(timeout)
      giveUp()
    }
  }
}
