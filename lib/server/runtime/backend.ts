// What differs between the embedded database and PostgreSQL.
import type { Instruction } from '../../engine'
import type { Due } from '../db/driver'
import type { Reader } from '../db/reader'
import type { Storage } from '../db/request-store'
import type { Room } from './room'

/** What one process tells the others, so that they need not wait to find it out. It may be lost. */
export type News = { settled: string } | { changed: string } | { abort: string } | { rescheduled: string }

export interface BackendHooks {
  wake(requestId: string, instruction?: Extract<Instruction, { type: 'wake' }>): Promise<unknown>
  room: Pick<Room, 'whenFree'>
  hear(news: News): void
}

/** Jobs are only wake-ups. Due times are in the request, so a job that is lost can always be issued again. */
export interface Backend extends Storage {
  reader: Reader
  /** Whether other processes may be using the same data. */
  isShared: boolean
  /** Called after the commit that set these times. */
  notice(requestId: string, due: Due): void
  tell(news: News): void
  start(hooks: BackendHooks): Promise<void>
  /** Issues lost jobs again, and removes those that are left over. */
  mendJobs(): Promise<void>
  /** Takes what has been deleted out of the files too, now or as soon as that can be done. It never fails. */
  wipe(): Promise<void>
  stopJobs(): Promise<void>
  close(): Promise<void>
}
