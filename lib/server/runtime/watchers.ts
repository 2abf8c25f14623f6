import { EventEmitter, on } from 'node:events'

/** `settled`: closed or blocked. `changed`: any commit. */
export type Milestone = 'settled' | 'changed'

/** Lets callers wait for a request to get somewhere. */
export class Watchers {
  readonly #milestones = new EventEmitter().setMaxListeners(0)

  announce(requestId: string, milestone: Milestone): void {
    this.#milestones.emit(`${milestone} ${requestId}`)
  }

  /** Resolves when `isThere` says so, the time is up or the caller has gone. */
  async wait(
    requestId: string,
    milestone: Milestone,
    ms: number,
    isThere: () => Promise<boolean>,
    signal?: AbortSignal,
  ): Promise<void> {
    const over = new AbortController()
    const giveUp = (): void => over.abort()
    const timeout = setTimeout(giveUp, ms)
    signal?.addEventListener('abort', giveUp, { signal: over.signal })
    // Listening starts before looking, or a commit between the two would be missed.
    const announcements = on(this.#milestones, `${milestone} ${requestId}`, { signal: over.signal })
    try {
      while (!(await isThere())) await announcements.next()
    } catch (error) {
      if (!over.signal.aborted) throw error
    } finally {
      clearTimeout(timeout)
      await announcements.return?.()
      giveUp()
    }
  }
}
