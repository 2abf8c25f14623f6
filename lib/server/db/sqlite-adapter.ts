import { setTimeout as sleep } from 'node:timers/promises'
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3'
import { Mutex } from 'async-mutex'
import type { Database } from 'better-sqlite3'
import { log } from '../log'
import type { Driver } from './driver'
import { SqliteDriver } from './sqlite-driver'
import { matchAnyLetterCase } from './sqlite-like'

type Adapter = Awaited<ReturnType<PrismaBetterSqlite3['connect']>>
type Transaction = Awaited<ReturnType<Adapter['startTransaction']>>

const LOG_RETRY_MS = 250
const LOG_PATIENCE_MS = 2000

/**
 * Prisma's adapter has one connection, and runs a plain query inside whichever transaction is open, where it is
 * rolled back with somebody else's work. Here queries and transactions take turns.
 */
export class IsolatedSqlite extends PrismaBetterSqlite3 {
  /** Set once Prisma has connected. */
  driver!: Driver

  #tryToEmptyLog = async (): Promise<boolean> => true

  #retrying: Promise<void> | undefined

  /**
   * The write-ahead log holds pages as they were. It cannot be emptied while a report or a backup reads from it, so
   * this gives up waiting after a moment, and goes on trying by itself.
   */
  async emptyLog(): Promise<void> {
    if (await this.#tryToEmptyLog()) return
    this.#retrying ??= this.#retry()
    await Promise.race([this.#retrying, sleep(LOG_PATIENCE_MS, undefined, { ref: false })])
  }

  async #retry(): Promise<void> {
    do await sleep(LOG_RETRY_MS)
    while (!(await this.#tryToEmptyLog()))
    this.#retrying = undefined
  }

  override async connect(): Promise<Adapter> {
    const adapter = await super.connect()
    const connection = (adapter as unknown as { client: Database }).client
    makeDurable(connection)
    matchAnyLetterCase(connection)
    const turn = new Mutex()
    this.driver = new SqliteDriver(connection, (task) => (turn.isLocked() ? turn.runExclusive(task) : task()))
    this.#tryToEmptyLog = () => turn.runExclusive(() => !connection.open || truncateLog(connection))

    return {
      provider: adapter.provider,
      adapterName: adapter.adapterName,
      queryRaw: (query) => turn.runExclusive(() => adapter.queryRaw(query)),
      executeRaw: (query) => turn.runExclusive(() => adapter.executeRaw(query)),
      executeScript: (script) => turn.runExclusive(() => adapter.executeScript(script)),
      dispose: () => turn.runExclusive(() => adapter.dispose()),
      startTransaction: async () => {
        const release = await turn.acquire()
        try {
          connection.exec('BEGIN IMMEDIATE')
        } catch (error) {
          release()
          throw error
        }
        return openTransaction(adapter, connection, release)
      },
    }
  }
}

/** A commit is on the disk before it returns, and what is deleted is overwritten. */
export function makeDurable(connection: Database): void {
  connection.exec(
    'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON',
  )
}

/** Gives up at once if somebody is reading: waiting for them would hold up this whole thread. */
function truncateLog(connection: Database): boolean {
  const patience = connection.pragma('busy_timeout', { simple: true })
  connection.pragma('busy_timeout = 0')
  try {
    return Number(connection.pragma('wal_checkpoint(TRUNCATE)', { simple: true })) === 0
  } catch (error) {
    log.error({ error }, 'What was erased could not be wiped from the log of the database yet')
    return false
  } finally {
    connection.pragma(`busy_timeout = ${patience}`)
  }
}

function openTransaction(adapter: Adapter, connection: Database, release: () => void): Transaction {
  let isOver = false

  // SQLite rolls back by itself on some errors, such as a full disk. What follows must then not run on its own.
  const inside = <Result>(statement: () => Promise<Result>): Promise<Result> =>
    isOver || !connection.inTransaction ? Promise.reject(new Error('The transaction has ended')) : statement()

  const end = async (commit: boolean): Promise<void> => {
    if (isOver) return
    isOver = true
    try {
      if (commit) connection.exec('COMMIT')
    } finally {
      if (connection.inTransaction) connection.exec('ROLLBACK')
      release()
    }
  }

  return {
    provider: adapter.provider,
    adapterName: adapter.adapterName,
    // Tells Prisma to leave COMMIT and ROLLBACK to the two methods below.
    options: { usePhantomQuery: true },
    queryRaw: (query) => inside(() => adapter.queryRaw(query)),
    executeRaw: (query) => inside(() => adapter.executeRaw(query)),
    commit: () => end(true),
    rollback: () => end(false),
  }
}
