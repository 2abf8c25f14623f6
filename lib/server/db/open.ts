import Database from 'better-sqlite3'
import { PrismaClient } from './generated/client'
import { migrate } from './migrate'
import { IsolatedSqlite, makeDurable } from './sqlite-adapter'
import type { Db } from './types'

/** Transactions wait for each other, so under load Prisma's default of two seconds would refuse good work. */
const TRANSACTION_PATIENCE_MS = 120_000

export async function openDatabase(file: string, migrationsFolder: string): Promise<Db> {
  const connection = new Database(file)
  try {
    makeDurable(connection)
    migrate(connection, migrationsFolder)
  } finally {
    connection.close()
  }

  const db = new PrismaClient({
    adapter: new IsolatedSqlite({ url: file }, { timestampFormat: 'unixepoch-ms' }),
    transactionOptions: { maxWait: TRANSACTION_PATIENCE_MS, timeout: TRANSACTION_PATIENCE_MS },
  })
  await db.$connect()
  return db
}
