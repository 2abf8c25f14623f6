/** Below this, one thread keeps up with the server, and waking another costs more than it saves. */
const WORTH_SPREADING_MS = 1
/** So that a lone slow script, or a thread that lost its core for a moment, does not tip the mean. */
const MOST_COUNTED_MS = 4
const SCRIPTS_REMEMBERED = 32

/** A moving mean of how long scripts take. */
export class Pace {
  #meanMs = 0

  note(tookMs: number): void {
    this.#meanMs += (Math.min(tookMs, MOST_COUNTED_MS) - this.#meanMs) / SCRIPTS_REMEMBERED
  }

  /** Whether scripts would finish sooner on several cores. */
  get isWorthSpreading(): boolean {
    return this.#meanMs > WORTH_SPREADING_MS
  }
}
