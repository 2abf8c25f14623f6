import { randomBytes } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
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
    const { code, message } = error as NodeJS.ErrnoException
    if (code === 'SQLITE_BUSY') {
      throw new StartupError(`Another Throughline server is using ${folder}. Stop it, or set THROUGHLINE_DATA.`)
    }
    throw new StartupError(`Cannot write to the data folder ${folder} (${message}). Set THROUGHLINE_DATA to another.`)
  }
}

export function readOrMakeMasterKey(folder: string): string {
  const path = join(folder, 'master.key')
  if (!existsSync(path)) {
    writeFileSync(`${path}.new`, randomBytes(32).toString('base64url'), { mode: 0o600, flush: true })
    renameSync(`${path}.new`, path)
  }
  return readFileSync(path, 'utf8').trim()
}
