import type { Dispatcher } from 'undici'

/** Gives false once it has had enough. */
export type Take = (chunk: Buffer) => boolean

interface Reader {
  take: Take
  resolve(): void
  reject(error: Error): void
}

/**
 * A reply's body as it comes, perhaps compressed. Most are a few bytes, which cost far less than a stream would.
 * It never asks the connection to pause: its one reader takes all that comes, up to a limit, and then closes it.
 */
export class IncomingBody {
  /** Why it did not arrive in full. */
  error: Error | undefined
  #hasEnded = false
  /** What came before the reader did. */
  #early: Buffer[] | undefined = []
  #reader: Reader | undefined

  constructor(readonly controller: Dispatcher.DispatchController) {}

  /** Settles at the end of the body, or when `take` has had enough. */
  read(take: Take): Promise<void> {
    return new Promise((resolve, reject) => {
      const early = this.#early ?? []
      this.#early = undefined
      if (this.error) reject(this.error)
      else if (!early.every(take) || this.#hasEnded) resolve()
      else this.#reader = { take, resolve, reject }
    })
  }

  /** Before the end of the body, this closes the connection too. */
  close(): void {
    if (!this.#hasEnded) this.controller.abort(new Error('The rest of the reply is not needed'))
  }

  push(chunk: Buffer): void {
    this.#early?.push(chunk)
    if (!this.#reader || this.#reader.take(chunk)) return
    this.#reader.resolve()
    this.#reader = undefined
  }

  end(error?: Error): void {
    this.#hasEnded = true
    this.error = error
    if (error) this.#reader?.reject(error)
    else this.#reader?.resolve()
  }
}
