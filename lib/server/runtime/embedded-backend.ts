import { join } from 'node:path'
import type { Config, Installation } from '../config'
import { claimDataFolder } from '../db/data-folder'
import { openSqlite } from '../db/sqlite'
import type { Backend } from './backend'
import { DueTimer } from './timer'

/** One process on SQLite. The request's own due times are the queue, so there is no job to lose. */
export async function openEmbeddedBackend({ dataFolder }: Config, { root }: Installation): Promise<Backend> {
  const releaseDataFolder = claimDataFolder(dataFolder)
  const db = await openSqlite(join(dataFolder, 'throughline.db'), join(root, 'prisma/migrations/sqlite'))
  let timers: DueTimer[] = []

  return {
    db,
    isShared: false,
    schedule: async () => {},
    notice: (_, due) => {
      for (const timer of timers) timer.armFor(due[timer.column] ?? Infinity)
    },
    tell: () => {},
    start: async ({ wake, waitForRoom }) => {
      timers = [new DueTimer(db, 'wakeAt', wake), new DueTimer(db, 'workAt', wake, waitForRoom)]
      for (const timer of timers) timer.armFor(Date.now())
    },
    mendJobs: async () => {},
    stopJobs: async () => {
      await Promise.all(timers.map((timer) => timer.stop()))
    },
    close: async () => {
      await db.$disconnect()
      releaseDataFolder()
    },
  }
}
