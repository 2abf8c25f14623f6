const NEXT_TICKET = 0
const TIMED_TICKET = 1
const IS_SWOLLEN = 2
const CELLS = 3

const NO_TICKET = -1

/**
 * How far a thread has got, in memory that it shares with the server, so that neither has to wake the other to tell.
 * The jobs that a thread is sent have tickets, counted from 0. Each is either claimed or withdrawn, never both.
 */
export class Progress {
  readonly #cells: BigInt64Array

  static create(): Progress {
    const progress = new Progress(new SharedArrayBuffer(CELLS * BigInt64Array.BYTES_PER_ELEMENT))
    progress.stopClock()
    return progress
  }

  constructor(readonly buffer: SharedArrayBuffer) {
    this.#cells = new BigInt64Array(buffer)
  }

  /** For the thread, before it runs a job. False if the server has withdrawn it. */
  claim(ticket: number): boolean {
    const expected = BigInt(ticket)
    return Atomics.compareExchange(this.#cells, NEXT_TICKET, expected, expected + 1n) === expected
  }

  /** For the server. Withdraws the unclaimed tickets below `end`, which are the last ones, and counts them. */
  withdrawBefore(end: number): number {
    return end - Number(Atomics.exchange(this.#cells, NEXT_TICKET, BigInt(end)))
  }

  /** Whether it is claimed or withdrawn. */
  isTaken(ticket: number): boolean {
    return Atomics.load(this.#cells, NEXT_TICKET) > BigInt(ticket)
  }

  startClock(ticket: number): void {
    Atomics.store(this.#cells, TIMED_TICKET, BigInt(ticket))
  }

  stopClock(): void {
    Atomics.store(this.#cells, TIMED_TICKET, BigInt(NO_TICKET))
  }

  /** The ticket of the script whose time is counting. */
  timedTicket(): number | undefined {
    const ticket = Number(Atomics.load(this.#cells, TIMED_TICKET))
    return ticket === NO_TICKET ? undefined : ticket
  }

  markSwollen(): void {
    Atomics.store(this.#cells, IS_SWOLLEN, 1n)
  }

  /** Whether a script has used much memory. The only sure way to give that back is to end the thread. */
  isSwollen(): boolean {
    return Atomics.load(this.#cells, IS_SWOLLEN) === 1n
  }
}
