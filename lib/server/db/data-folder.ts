import { randomBytes } from 'node:crypto'
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { StartupError } from '../startup-error'

/** Long enough for a server that was just killed to be gone. */
const LOCK_PATIENCE_MS = 2000

/**
 * Makes the folder, and keeps other servers out of it until the returned function is called.
 * The lock is the operating system's, so it ends with the process however that ends.
 */
export function claimDataFolder(folder: string): () => void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    const lock = new Database(join(folder, 'server.lock'), { timeout: LOCK_PATIENCE_MS })
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
    return () => lock.close()
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'SQLITE_BUSY') {
      throw new StartupError(`Another Throughline server is using ${folder}. Stop it, or set THROUGHLINE_DATA.`)
    }
    throw unwritable(folder, error)
  }
}

export function readOrMakeMasterKey(folder: string): string {
  const path = join(folder, 'master.key')
  if (existsSync(path)) return readFileSync(path, 'utf8').trim()

  const draft = `${path}.${process.pid}`
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    writeFileSync(draft, randomBytes(32).toString('base64url'), { mode: 0o600, flush: true })
    // Unlike a rename, this fails if a process that started at the same time was first.
    linkSync(draft, path)
  } catch (error) {
    if (!existsSync(path)) throw unwritable(folder, error)
  } finally {
    if (existsSync(draft)) rmSync(draft)
  }
  return readOrMakeMasterKey(folder)
}

function unwritable(folder: string, error: unknown): StartupError {
  return new StartupError(
    `Cannot write to the data folder ${folder} (${(error as Error).message}). Set THROUGHLINE_DATA to another.`,
  )
}
