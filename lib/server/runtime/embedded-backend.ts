import type { Config, Installation } from '../config'
import { claimDataFolder, databaseFileIn, refuseMovedFolder } from '../db/data-folder'
import { migrationsFolderOf } from '../db/migrate'
import { storageOf } from '../db/request-store'
import { openSqlite } from '../db/sqlite'
import { createSqliteReader } from '../db/sqlite-reader'
import type { Backend } from './backend'
import { DueTimer } from './timer'

/** One process on SQLite. The request's own due times are the queue, so there is no job to lose. */
export async function openEmbeddedBackend(
  { dataFolder }: Config,
  { root, readerWorker }: Installation,
): Promise<Backend> {
  const releaseDataFolder = claimDataFolder(dataFolder)
  refuseMovedFolder(dataFolder)
  const file = databaseFileIn(dataFolder)
  const { db, driver, emptyLog } = await openSqlite(file, migrationsFolderOf(root, 'sqlite'))
  const reader = createSqliteReader(file, readerWorker)
  let timers: DueTimer[] = []

  return {
    ...storageOf(db, driver),
    reader,
    isShared: false,
    notice: (_, due) => {
      for (const timer of timers) timer.armFor(due[timer.column] ?? Infinity)
    },
    tell: () => {},
    start: async ({ wake, room }) => {
      const takeWork = (id: string): Promise<unknown> => room.whenFree(async (hasRoom) => hasRoom && wake(id))
      timers = [new DueTimer(driver, 'wakeAt', wake), new DueTimer(driver, 'workAt', takeWork)]
      for (const timer of timers) timer.armFor(Date.now())
    },
    mendJobs: async () => {},
    wipe: emptyLog,
    stopJobs: async () => {
      await Promise.all(timers.map((timer) => timer.stop()))
    },
    close: async () => {
      await reader.close()
      await db.$disconnect()
      releaseDataFolder()
    },
  }
}
