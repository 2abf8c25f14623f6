// Runs authors' scripts in QuickJS, on worker threads.
import { resolve } from 'node:path'
import { Piscina } from 'piscina'
import { limits } from '../../limits'
import type { ScriptWork, WorkFailure, WorkOptions, WorkResult } from '../../nodes/work'
import { cancelled, sandboxFailed, timedOut } from './failures'
import { createJob, type Job, type Outcome } from './job'
import { readOutput } from './output'
import { Turnstile } from './turnstile'

export interface Sandbox {
  /** Runs the script once and reports what happened. It never throws. */
  run(work: ScriptWork, options: WorkOptions): Promise<WorkResult>
  /** Scripts that run or wait end as `cancelled`. */
  close(): Promise<void>
}

/** Its reason is the failure to report. */
type Stop = AbortController

const IDLE_THREAD_MS = 30_000
/** How long past its deadline a script has to stop by itself, before its thread is ended. */
const GRACE_MS = 500
/** For a thread to start and take the argument in. */
const START_MS = 120_000
/** Far more than QuickJS's stack, so that its own check comes first. Only the part in use takes memory. */
const THREAD_STACK_MB = 64

export function createSandbox({ workerFile }: { workerFile: string }): Sandbox {
  // There are more threads than cores on purpose: the system shares the cores out, so a slow script blocks no other.
  const pool = new Piscina({
    minThreads: 0,
    maxThreads: limits.scriptsAtOnce,
    idleTimeout: IDLE_THREAD_MS,
    resourceLimits: { stackSizeMb: THREAD_STACK_MB },
    env: {},
    execArgv: [],
    recordTiming: false,
  })
  // Scripts wait here and not in piscina, which starts no thread for its queue in place of one that was ended.
  const turnstile = new Turnstile(limits.scriptsAtOnce)
  const filename = resolve(workerFile)
  const stops = new Set<Stop>()
  const startListeners = new Map<number, () => void>()
  let lastJobId = 0
  let isClosed = false

  pool.on('message', (jobId: number) => startListeners.get(jobId)?.())
  // Only a thread without a job fails this way. The pool drops it, and starts another when one is needed.
  pool.on('error', () => {})

  /** Ends the thread if the script is stuck where QuickJS does not look at the clock. */
  async function runWatched(job: Job, stop: Stop): Promise<Outcome> {
    let watchdog: NodeJS.Timeout | undefined
    const stopAfter = (delayMs: number, failure: () => WorkFailure): void => {
      clearTimeout(watchdog)
      // When the server itself was busy, the outcome may be waiting already. It is read before an immediate runs.
      const timer = setTimeout(() => setImmediate(() => watchdog === timer && stop.abort(failure())), delayMs)
      watchdog = timer
    }
    stopAfter(START_MS, () => sandboxFailed('No thread started in time'))
    startListeners.set(job.id, () => stopAfter(job.timeoutMs + GRACE_MS, () => timedOut(job.timeoutMs)))
    try {
      // Named here and not for the pool, so that a file that does not load fails the job instead of leaving it queued.
      return await pool.run(job, { filename, signal: stop.signal })
    } finally {
      clearTimeout(watchdog)
      watchdog = undefined
      startListeners.delete(job.id)
    }
  }

  async function runInTurn(work: ScriptWork, options: WorkOptions, stop: Stop): Promise<WorkResult> {
    await turnstile.enter(stop.signal)
    try {
      const job = createJob(++lastJobId, work, options)
      const outcome = await runWatched(job, stop)
      if (!outcome.ok) return outcome
      const result = readOutput(outcome.output, job)
      return outcome.logs ? { ...result, logs: outcome.logs } : result
    } finally {
      turnstile.leave()
    }
  }

  return {
    async run(work, options) {
      if (isClosed || options.signal.aborted) return cancelled()
      const stop = new AbortController()
      const cancel = (): void => stop.abort(cancelled())
      options.signal.addEventListener('abort', cancel)
      stops.add(stop)
      try {
        return await runInTurn(work, options, stop)
      } catch (error) {
        return stop.signal.aborted ? stop.signal.reason : sandboxFailed(error)
      } finally {
        options.signal.removeEventListener('abort', cancel)
        stops.delete(stop)
      }
    },
    async close() {
      isClosed = true
      for (const stop of stops) stop.abort(cancelled())
      await pool.destroy()
    },
  }
}
