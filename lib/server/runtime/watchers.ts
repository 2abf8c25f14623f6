import { EventEmitter, on } from 'node:events'

const LOOK_AGAIN_MS = 2000

/** `settled`: closed or blocked. `changed`: a form may have been passed or refused. */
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
    // News from another process can be lost.
    const lookAgain = setInterval(() => this.announce(requestId, milestone), LOOK_AGAIN_MS)
    try {
      while (!(await isThere())) await announcements.next()
    } catch (error) {
      if (!over.signal.aborted) throw error
    } finally {
      clearTimeout(timeout)
      clearInterval(lookAgain)
      await announcements.return?.()
      giveUp()
    }
  }
}
