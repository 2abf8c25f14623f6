import { accessSync, constants, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { StartupError } from '../startup-error'
import { moveIntoPlace } from './whole-files'

/** Long enough for a server that was just killed to be gone. */
export const LOCK_PATIENCE_MS = 2000

/** Another process has the data folder or the database, in a way that rules this one out. */
export class DataInUse extends StartupError {}

export function databaseFileIn(folder: string): string {
  return join(folder, 'throughline.db')
}

/** Where a restore prepares the new database. Only who has claimed the folder may use it. */
export function stagingFolderIn(folder: string): string {
  return join(folder, 'restoring')
}

/**
 * Makes the folder, and keeps other servers out of it until the returned function is called.
 * The lock is the operating system's, so it ends with the process however that ends.
 */
export function claimDataFolder(folder: string): () => void {
  // Or a large sort would spill request data into the system's temporary folder. SQLite reads this as it loads.
  process.env.SQLITE_TMPDIR ??= folder
  requireSqlite()
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    // SQLite opens what it may not write to all the same, and fails only later.
    for (const path of [folder, databaseFileIn(folder)].filter(existsSync)) accessSync(path, constants.W_OK)
    const lock = new Database(join(folder, 'server.lock'), { timeout: LOCK_PATIENCE_MS })
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
    // What a killed restore left behind would outlast every erasure.
    rmSync(stagingFolderIn(folder), { recursive: true, force: true })
    return () => lock.close()
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'SQLITE_BUSY') {
      throw new DataInUse(`Another Throughline server is using ${folder}. Stop it, or set THROUGHLINE_DATA.`)
    }
    throw unwritable(folder, error)
  }
}

/** The driver is native code, which is missing if npm was kept from running its script, and fits one version of Node. */
function requireSqlite(): void {
  try {
    new Database(':memory:').close()
  } catch {
    throw new StartupError(
      `The SQLite driver is not built for Node ${process.versions.node}. Run "npm rebuild better-sqlite3" where Throughline is installed.`,
    )
  }
}

/** The embedded database is out of date from here on, though nothing in it shows that. */
export function markAsMoved(folder: string, destination: string): void {
  const draft = `${movedMarkIn(folder)}.draft`
  writeFileSync(draft, `${destination}\n`)
  moveIntoPlace(draft, movedMarkIn(folder))
}

export function unmarkAsMoved(folder: string): void {
  rmSync(movedMarkIn(folder), { force: true })
}

export function refuseMovedFolder(folder: string): void {
  const mark = movedMarkIn(folder)
  if (!existsSync(mark)) return
  throw new StartupError(
    `The data in ${folder} has moved to ${readFileSync(mark, 'utf8').trim()}. Use it there, with DATABASE_URL. To move back, restore a backup of it without DATABASE_URL. To use the embedded database as it was before the move, delete ${mark}.`,
  )
}

function movedMarkIn(folder: string): string {
  return join(folder, 'moved-to-postgres')
}

export function unwritable(folder: string, error: unknown): StartupError {
  return new StartupError(
    `Cannot write to the data folder ${folder} (${(error as Error).message}). Set THROUGHLINE_DATA to another.`,
  )
}
