/** Lets a fixed number through at a time, in the order they came. */
export class Turnstile {
  private readonly waiting = new Set<() => void>()

  constructor(private freePlaces: number) {}

  /** Rejects if the signal fires first, and then no place was taken. */
  async enter(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted()
    if (this.freePlaces > 0) {
      this.freePlaces--
      return
    }
    await new Promise<void>((admit, reject) => {
      this.waiting.add(admit)
      signal.addEventListener('abort', () => {
        if (this.waiting.delete(admit)) reject(signal.reason)
      })
    })
  }

  leave(): void {
    const [next] = this.waiting
    if (next) {
      this.waiting.delete(next)
      next()
    } else this.freePlaces++
  }
}
