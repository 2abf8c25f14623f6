import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { Logger, type Runner, run, type Task } from 'graphile-worker'
import type pg from 'pg'
import { log } from '../log'

/** A job that is due at once comes with a notification. This is how late a timer can be. */
const POLL_MS = 500
const RESTART_MS = 500

/** Its messages may quote an error, and ours are logged where they arise. */
const silent = new Logger(() => () => {})

/** Takes one kind of job. graphile-worker gives up when it cannot record a job's end, so it is then started again. */
export class JobRunner {
  readonly #stopping = new AbortController()
  readonly #supervised: Promise<void>

  constructor(
    readonly pool: pg.Pool,
    readonly name: string,
    /** As many again are fetched ahead. */
    readonly atOnce: number,
    readonly handle: (requestId: string) => Promise<unknown>,
  ) {
    this.#supervised = this.#supervise()
  }

  stop(): Promise<void> {
    this.#stopping.abort()
    return this.#supervised
  }

  async #supervise(): Promise<void> {
    const { signal } = this.#stopping
    while (!signal.aborted) {
      const runner = await this.#start().catch((error) => log.error({ error }, 'Jobs cannot be taken yet'))
      if (runner) {
        await Promise.race([runner.promise, once(runner.events, 'pool:fatalError', { signal })]).catch(() => undefined)
        await runner.stop().catch(() => undefined)
      }
      await sleep(RESTART_MS, undefined, { signal }).catch(() => undefined)
    }
  }

  #start(): Promise<Runner> {
    const task: Task = async (payload) => {
      const { request } = payload as { request: string }
      // The job is not retried. The request is still due, so the stall registry takes it up.
      await this.handle(request).catch((error) => log.error({ error, request }, 'A request could not be woken'))
    }
    return run({
      pgPool: this.pool,
      taskList: { [this.name]: task },
      concurrency: this.atOnce,
      pollInterval: POLL_MS,
      parsedCronItems: [],
      noHandleSignals: true,
      logger: silent,
      // Unbatched, a failure to record a job's end is a rejection that nothing handles.
      preset: { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0, localQueue: { size: this.atOnce } } },
    })
  }
}
