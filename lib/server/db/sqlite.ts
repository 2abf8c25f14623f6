import Database from 'better-sqlite3'
import type { Driver } from './driver'
import { PrismaClient } from './generated/sqlite/client'
import { migrate } from './migrate'
import { IsolatedSqlite, makeDurable } from './sqlite-adapter'
import { type Db, transactionOptions } from './types'

export interface OpenSqlite {
  db: Db
  driver: Driver
  emptyLog(): Promise<void>
}

export async function openSqlite(file: string, migrationsFolder: string): Promise<OpenSqlite> {
  const connection = new Database(file)
  try {
    makeDurable(connection)
    migrate(connection, migrationsFolder)
  } finally {
    connection.close()
  }
  return connectSqlite(file)
}

/** Takes the file in the format that it has. `timeout` is how long a write waits for one of another process. */
export async function connectSqlite(file: string, options: { timeout?: number } = {}): Promise<OpenSqlite> {
  const adapter = new IsolatedSqlite({ url: file, ...options }, { timestampFormat: 'unixepoch-ms' })
  const db = new PrismaClient({ adapter, transactionOptions })
  await db.$connect()
  return { db, driver: adapter.driver, emptyLog: () => adapter.emptyLog() }
}
