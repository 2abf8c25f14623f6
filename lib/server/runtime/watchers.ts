/** News from another process can be lost. */
const LOOK_AGAIN_MS = 2000

/** `settled`: closed or blocked. `changed`: a form may have been passed or refused. */
export type Milestone = 'settled' | 'changed'

/** Lets callers wait for a request to get somewhere. */
export class Watchers {
  readonly #listeners = new Map<string, Set<() => void>>()

  announce(requestId: string, milestone: Milestone): void {
    for (const listener of this.#listeners.get(`${milestone} ${requestId}`) ?? []) listener()
  }

  /** Resolves when `isThere` says so, the time is up or the caller has gone. */
  async wait(
    requestId: string,
    milestone: Milestone,
    ms: number,
    isThere: () => Promise<boolean>,
    signal?: AbortSignal,
  ): Promise<void> {
    const deadline = performance.now() + ms
    let hasHeard = false
    let rouse = (): void => {}
    const listener = (): void => {
      hasHeard = true
      rouse()
    }
    // Listening starts before looking, or a commit between the two would be missed.
    const stopListening = this.#listen(`${milestone} ${requestId}`, listener)
    signal?.addEventListener('abort', listener)
    try {
      while (!(await isThere()) && performance.now() < deadline && !signal?.aborted) {
        if (!hasHeard) {
          await new Promise<void>((resume) => {
            const timeout = setTimeout(resume, Math.min(Math.max(deadline - performance.now(), 1), LOOK_AGAIN_MS))
            rouse = () => resume(clearTimeout(timeout))
          })
        }
        hasHeard = false
      }
    } finally {
      stopListening()
      signal?.removeEventListener('abort', listener)
    }
  }

  #listen(topic: string, listener: () => void): () => void {
    const listeners = this.#listeners.get(topic) ?? new Set()
    this.#listeners.set(topic, listeners.add(listener))
    return () => {
      listeners.delete(listener)
      if (listeners.size === 0) this.#listeners.delete(topic)
    }
  }
}
