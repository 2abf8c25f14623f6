// graphile-worker's jobs mirror the due times of requests. A request has at most one of each kind.
import type { Due } from './driver'

export const TASKS = { wakeAt: 'wake', workAt: 'work' } as const

/** The process that commits a backlog goes on with it itself. Its job is only for if that process is gone. */
const HEAD_START_MS = 1000

export interface JobChange {
  requestId: string
  task: string
  /** Null removes the job. */
  runAt: Date | null
}

export function jobChangesOf(requestId: string, due: Due, wasDue: Due): JobChange[] {
  const changes: JobChange[] = []
  for (const column of ['wakeAt', 'workAt'] as const) {
    const [task, time] = [TASKS[column], due[column]]
    if (time !== null) {
      const isBacklog = column === 'wakeAt' && time <= Date.now()
      changes.push({ requestId, task, runAt: new Date(isBacklog ? Date.now() + HEAD_START_MS : time) })
    } else if (wasDue[column] !== null) {
      changes.push({ requestId, task, runAt: null })
    }
  }
  return changes
}
