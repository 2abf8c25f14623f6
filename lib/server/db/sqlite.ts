import Database from 'better-sqlite3'
import { PrismaClient } from './generated/sqlite/client'
import { migrate } from './migrate'
import { IsolatedSqlite, makeDurable } from './sqlite-adapter'
import { type Db, transactionOptions } from './types'

export async function openSqlite(file: string, migrationsFolder: string): Promise<Db> {
  const connection = new Database(file)
  try {
    makeDurable(connection)
    migrate(connection, migrationsFolder)
  } finally {
    connection.close()
  }

  const db = new PrismaClient({
    adapter: new IsolatedSqlite({ url: file }, { timestampFormat: 'unixepoch-ms' }),
    transactionOptions,
  })
  await db.$connect()
  return db
}
