// Runs authors' scripts in QuickJS, on worker threads.
import { resolve } from 'node:path'
import type { ScriptWork, WorkOptions, WorkResult } from '../../nodes/work'
import { cancelled } from './failures'
import { Pool } from './pool'
import { Task } from './task'

export interface Sandbox {
  /** Runs the script once and reports what happened. It never throws. */
  run(work: ScriptWork, options: WorkOptions): Promise<WorkResult>
  /** Scripts that run or wait end as `cancelled`. */
  close(): Promise<void>
}

export function createSandbox({ workerFile }: { workerFile: string }): Sandbox {
  const pool = new Pool(resolve(workerFile))
  const unsettled = new Set<Task>()
  let isClosed = false

  return {
    run(work, options) {
      const { signal } = options
      if (isClosed || signal.aborted) return Promise.resolve(cancelled())
      return new Promise((report) => {
        const task = new Task(work, options, (result) => {
          signal.removeEventListener('abort', cancel)
          unsettled.delete(task)
          report(result)
        })
        const cancel = (): void => {
          task.settle(cancelled())
          pool.drop(task)
        }
        signal.addEventListener('abort', cancel)
        unsettled.add(task)
        pool.add(task)
      })
    },
    async close() {
      isClosed = true
      for (const task of unsettled) task.settle(cancelled())
      await pool.close()
    },
  }
}
