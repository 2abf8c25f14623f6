import { isCall } from '@/lib/nodes/work'
import { hasCode } from '@/lib/queries/client'
import { runErrand } from '@/lib/queries/trials'
import type { RecordedResult } from '@/lib/trial/recording'
import type { Errand, World } from '@/lib/trial/rehearse'

/** A run gives way to the page about once a frame. */
const SLICE_MS = 12

const CUT_OFF: RecordedResult = {
  ok: false,
  unanswered: true,
  fault: { code: 'outcome_unknown', message: 'The connection to the server was lost while it made the call' },
}

/** The author's leave to act outside, for one run. */
export interface Permit {
  covers(errand: Errand): boolean
  /** Hears of all that was sent, even if its run has been given up meanwhile. */
  onSent(errand: Errand, result: RecordedResult): void
}

/** Has the server run scripts and look people up. A call or a mail leaves only where the author has just asked. */
export class BrowserWorld {
  /** So that running the test again neither repeats work nor draws other random numbers. */
  #results = new Map<string, RecordedResult>()
  #sending: Promise<unknown> = Promise.resolve()

  forget(): void {
    this.#results = new Map()
  }

  /** A run that began before a call was answered would invite the author to send it again. */
  async whenNothingIsUnderWay(): Promise<void> {
    await this.#sending.catch(() => undefined)
  }

  during(signal: AbortSignal, permit?: Permit): World {
    const results = this.#results
    let sliceEnd = performance.now() + SLICE_MS
    return {
      perform: async (errand) => {
        const { work, timeoutMs, step, question } = errand
        signal.throwIfAborted()
        if (isCall(work) || work.type === 'mail') return permit?.covers(errand) ? this.#send(errand, permit) : undefined
        const name = `${step.key} ${question} ${timeoutMs}`
        const result = results.get(name) ?? (await runErrand(work, timeoutMs, signal))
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

  #send(errand: Errand, permit: Permit): Promise<RecordedResult> {
    const results = this.#results
    const sending = runErrand(errand.work, errand.timeoutMs)
      .catch((error) => (hasCode(error, 'unreachable') ? CUT_OFF : Promise.reject(error)))
      .then((result) => {
        if (results === this.#results) permit.onSent(errand, result)
        return result
      })
    this.#sending = sending
    return sending
  }
}
