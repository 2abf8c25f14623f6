import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { PrismaPg } from '@prisma/adapter-pg'
import { runMigrations } from 'graphile-worker'
import pg from 'pg'
import { StartupError } from '../startup-error'
import { PrismaClient } from './generated/postgresql/client'
import { migrationsIn, refuseNewerData } from './migrate'
import { FUNCTIONS } from './postgres-functions'
import { type Db, transactionOptions } from './types'

const CONNECTIONS = 10
/** A connection keeps its plans, and one that was made for an empty table may go by the wrong index as that grows. */
const USES_OF_A_CONNECTION = 2000
const CONNECT_MS = 10_000
/** Any number, as long as every process uses the same. */
const MIGRATION_LOCK = 7_404_211
/** A short lease must not cut off a transaction of a process that is merely busy. */
const SHORTEST_IDLE_MS = 5000

export function createPool(connectionString: string, leaseMs: number, overrides: pg.PoolConfig = {}): pg.Pool {
  const pool = new pg.Pool({
    connectionString,
    max: CONNECTIONS,
    maxUses: USES_OF_A_CONNECTION,
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
    application_name: 'throughline',
    // A process that freezes inside a transaction would otherwise hold its locks for ever.
    idle_in_transaction_session_timeout: Math.max(leaseMs, SHORTEST_IDLE_MS),
    ...overrides,
  })
  // A connection that breaks fails its query, and the pool drops it. With no listener, it would end the process.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}))
}

/** The columns hold UTC without a zone, and the driver would send the time of this machine's zone. */
export function toParameter(value: unknown): unknown {
  return value instanceof Date ? value.toISOString() : value
}

export async function takeClient(pool: pg.Pool): Promise<pg.PoolClient> {
  try {
    return await pool.connect()
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException
    const cause = message.includes('client password must be') ? 'it asks for a password' : message || code
    throw new StartupError(`Cannot connect to the database of DATABASE_URL (${cause}).`)
  }
}

export async function openPostgres(pool: pg.Pool, migrationsFolder: string): Promise<Db> {
  await migratePostgres(pool, migrationsFolder)
  return connectPostgres(pool)
}

export async function migratePostgres(pool: pg.Pool, migrationsFolder: string): Promise<void> {
  const client = await takeClient(pool)
  try {
    // Held until this connection ends. Processes that start together wait here, and then find nothing left to do.
    await client.query('SELECT pg_advisory_lock($1)', [MIGRATION_LOCK])
    await requireUnicode(client)
    await migrate(client, migrationsFolder)
    await runMigrations({ pgPool: pool })
    await client.query(FUNCTIONS)
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error
    throw new StartupError(
      `Cannot set up the database of DATABASE_URL (${error.message}). Throughline needs a database of its own, owned by the URL's user.`,
    )
  } finally {
    client.release(true)
  }
}

/** Takes the database in the format that it has. */
export function connectPostgres(pool: pg.Pool): Db {
  // Both clients come from one schema. This is the one place where one is taken for the other.
  return new PrismaClient({ adapter: new PrismaPg(pool), transactionOptions }) as unknown as Db
}

/** 0 for a database that Throughline has not used yet. */
export async function postgresFormatVersionOf(client: pg.Pool | pg.PoolClient): Promise<number> {
  const { rowCount: isUsed } = await client.query(`SELECT WHERE to_regclass('"_migrations"') IS NOT NULL`)
  return isUsed ? ((await client.query('SELECT FROM "_migrations"')).rowCount ?? 0) : 0
}

/** In another encoding, the first name or text outside it would fail its request. */
async function requireUnicode(client: pg.PoolClient): Promise<void> {
  const encoding: string = (await client.query('SHOW server_encoding')).rows[0].server_encoding
  if (encoding === 'UTF8') return
  throw new StartupError(`The database of DATABASE_URL has the encoding ${encoding}. Create one with ENCODING 'UTF8'.`)
}

async function migrate(client: pg.PoolClient, folder: string): Promise<void> {
  const migrations = migrationsIn(folder)
  const applied = await postgresFormatVersionOf(client)
  refuseNewerData(applied, migrations.length)

  for (const name of migrations.slice(applied)) {
    await client.query('BEGIN')
    await client.query('CREATE TABLE IF NOT EXISTS "_migrations" ("name" TEXT PRIMARY KEY)')
    await client.query(readFileSync(join(folder, name), 'utf8'))
    await client.query('INSERT INTO "_migrations" VALUES ($1)', [name])
    await client.query('COMMIT')
  }
}
