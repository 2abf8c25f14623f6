import { runErrand } from '@/lib/queries/trials'
import type { RecordedResult } from '@/lib/trial/recording'
import type { Errand, World } from '@/lib/trial/rehearse'

/** A run gives way to the page about once a frame. */
const SLICE_MS = 12

export type CallPermit = (errand: Errand) => boolean

/** Has the server run scripts and look people up. It makes a call only where the author has just asked for that. */
export class BrowserWorld {
  /** So that running the test again neither repeats work nor draws other random numbers. */
  #results = new Map<string, RecordedResult>()
  /** A run that takes over from another waits for these, so that nobody is invited to send them twice. */
  readonly #callsUnderWay = new Map<string, Promise<RecordedResult>>()

  forget(): void {
    this.#results = new Map()
  }

  /** `onCalled` hears of every call that was made, even if its run has been given up meanwhile. */
  during(
    signal: AbortSignal,
    mayCall: CallPermit | undefined,
    onCalled: (errand: Errand, result: RecordedResult) => void,
  ): World {
    const results = this.#results
    let sliceEnd = performance.now() + SLICE_MS
    return {
      perform: async (errand) => {
        const { work, timeoutMs, step, question } = errand
        signal.throwIfAborted()
        const name = `${step.key} ${question} ${timeoutMs}`
        if (work.type === 'http') {
          const call = this.#callsUnderWay.get(name) ?? (mayCall?.(errand) ? this.#call(name, errand) : undefined)
          const result = await call
          if (result && results === this.#results) onCalled(errand, result)
          return result
        }
        const result = results.get(name) ?? (await runErrand(work, timeoutMs))
        results.set(name, result)
        return result
      },
      async pause() {
        if (performance.now() > sliceEnd) {
          await new Promise((resolve) => setTimeout(resolve))
          sliceEnd = performance.now() + SLICE_MS
        }
        signal.throwIfAborted()
      },
    }
  }

  #call(name: string, { work, timeoutMs }: Errand): Promise<RecordedResult> {
    const call = runErrand(work, timeoutMs).finally(() => this.#callsUnderWay.delete(name))
    this.#callsUnderWay.set(name, call)
    return call
  }
}
