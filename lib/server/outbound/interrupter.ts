/** Why we ended a call ourselves. */
export class Interruption extends Error {
  override name = 'Interruption'

  constructor(readonly code: 'timeout' | 'cancelled') {
    super(code)
  }
}

/** Ends a call early. It stands in for an AbortController, which is dear to make and to listen to. */
export class Interrupter {
  /** The first one stands. */
  reason: Interruption | undefined
  /** A call has one request under way at a time, so one listener is enough. */
  onInterrupt: ((reason: Interruption) => void) | undefined

  interrupt(code: Interruption['code']): void {
    if (this.reason) return
    this.reason = new Interruption(code)
    this.onInterrupt?.(this.reason)
  }
}
