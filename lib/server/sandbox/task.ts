import type { ScriptWork, WorkOptions, WorkResult } from '../../nodes/work'
import { createJob, type Job, type Outcome } from './job'
import { readOutput } from './output'

/** One call of `run`, until it has its result. */
export class Task {
  /** Whether it was once sent to a thread that was too slow to begin it. */
  wasGivenBack = false
  readonly #work: ScriptWork
  readonly #options: WorkOptions
  readonly #onResult: (result: WorkResult) => void
  #job: Job | undefined
  #isSettled = false

  constructor(work: ScriptWork, options: WorkOptions, onResult: (result: WorkResult) => void) {
    this.#work = work
    this.#options = options
    this.#onResult = onResult
  }

  /** Made on first use, so that a long queue holds no copies of its arguments. */
  get job(): Job {
    this.#job ??= createJob(this.#work, this.#options)
    return this.#job
  }

  get isSettled(): boolean {
    return this.#isSettled
  }

  finish(outcome: Outcome): void {
    const result = outcome.ok ? readOutput(outcome.output, this.job) : outcome
    this.settle(outcome.logs ? { ...result, logs: outcome.logs } : result)
  }

  /** Only the first result counts. */
  settle(result: WorkResult): void {
    if (this.#isSettled) return
    this.#isSettled = true
    this.#onResult(result)
  }
}
