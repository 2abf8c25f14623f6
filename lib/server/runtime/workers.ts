import { setTimeout as sleep } from 'node:timers/promises'
import { type Effect, type Instruction, type Perform, stepId } from '../../engine'
import type { Work, WorkOptions, WorkResult } from '../../nodes/work'
import { log } from '../log'
import type { Dispatcher } from './dispatcher'

const REPORT_RETRY_MS = 2000

export type Performer = (work: Work, options: WorkOptions) => Promise<WorkResult>

/** Carries out committed effects, and reports back to the engine. */
export class Workers {
  readonly #inFlight = new Map<string, AbortController>()
  readonly #unfinished = new Set<Promise<void>>()
  #isStopping = false

  constructor(
    readonly dispatcher: Dispatcher,
    readonly perform: Performer,
  ) {}

  carryOut(requestId: string, effects: Effect[]): void {
    for (const effect of effects) {
      if (effect.type === 'abort') {
        this.#inFlight.get(stepId(requestId, effect.step))?.abort()
      } else {
        const finished = this.#perform(requestId, effect).finally(() => this.#unfinished.delete(finished))
        this.#unfinished.add(finished)
      }
    }
  }

  /** Gives work in flight some time to finish, and begins no more. What is cut off is recovered at the next start. */
  async stop(graceMs: number): Promise<void> {
    this.#isStopping = true
    const drained = async (): Promise<void> => {
      while (this.#unfinished.size > 0) await Promise.all(this.#unfinished)
    }
    await Promise.race([drained(), sleep(graceMs, undefined, { ref: false })])
    for (const controller of this.#inFlight.values()) controller.abort()
  }

  async #perform(requestId: string, { step, attempt, work, timeoutMs }: Perform): Promise<void> {
    const id = stepId(requestId, step)
    const controller = new AbortController()
    const { signal } = controller
    const options = {
      idempotencyKey: id,
      timeoutMs,
      maxValueBytes: this.dispatcher.installation.limits.valueBytes,
      signal,
    }
    this.#inFlight.set(id, controller)

    let report: Instruction
    try {
      report = this.#isStopping
        ? { type: 'work_returned', step, attempt }
        : { type: 'work_done', step, attempt, result: await this.perform(work, options) }
    } catch (error) {
      log.error({ error, request: requestId, step }, 'A worker broke down')
      report = { type: 'work_stalled', step, attempt }
    }
    await this.#report(requestId, report, signal)
    if (this.#inFlight.get(id) === controller) this.#inFlight.delete(id)
  }

  /** A result may be the only proof of a payment, so it is offered until the database takes it. */
  async #report(requestId: string, report: Instruction, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        await this.dispatcher.dispatch(requestId, report)
        return
      } catch (error) {
        log.error({ error, request: requestId }, 'A result could not be recorded, and will be offered again')
        await sleep(REPORT_RETRY_MS)
      }
    }
  }
}
