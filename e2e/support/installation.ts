// The production build, running as its own processes on its own data.
import { randomBytes } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import pg from 'pg'
import { unusedPort } from '../../scripts/steps/ports.mjs'
import { ApiClient } from './api-client'
import { Process } from './process'

/** Where this names a cluster, every installation gets a database of its own there. */
const CLUSTER = process.env.TEST_POSTGRES_URL
export const onPostgres = Boolean(CLUSTER)

export async function queryPostgres(connectionString, text) {
  const client = new pg.Client({ connectionString })
  await client.connect()
  try {
    return (await client.query({ text, rowMode: 'array' })).rows
  } finally {
    await client.end()
  }
}

/** Every table of a database, the job queue's too, as its name and as SQL names it. */
export function postgresTables(url) {
  return queryPostgres(
    url,
    `SELECT tablename, format('%I.%I', schemaname, tablename) FROM pg_tables
    WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`,
  )
}

export async function createDatabase(clusterUrl = CLUSTER) {
  const name = `test_${randomBytes(6).toString('hex')}`
  await queryPostgres(clusterUrl, `CREATE DATABASE ${name}`)
  return new URL(name, clusterUrl).href
}

export class Installation {
  dataFolder = mkdtempSync(join(tmpdir(), 'throughline-test-'))
  url = ''
  /** Calls the API as the admin of THROUGHLINE_ADMIN_KEY. */
  admin
  env
  /** The first web process, which `start`, `stop` and `restart` are about. */
  server
  #others = []

  /** Pass `THROUGHLINE_ADMIN_KEY: ''` for an installation that prints its set-up link. */
  static async launch(env = {}) {
    const installation = await Installation.prepare(env)
    await installation.start().catch(async (error) => {
      await installation.remove()
      throw error
    })
    return installation
  }

  /** Like `launch`, with nothing started yet. */
  static async prepare(env = {}) {
    const installation = new Installation()
    const port = env.PORT ?? (await unusedPort())
    const adminKey = randomBytes(24).toString('hex')
    installation.url = `http://127.0.0.1:${port}`
    installation.admin = new ApiClient(installation.url, adminKey)
    installation.env = {
      PATH: process.env.PATH,
      PORT: String(port),
      DATABASE_URL: env.DATABASE_URL ?? (onPostgres ? await createDatabase() : ''),
      THROUGHLINE_URL: installation.url,
      THROUGHLINE_DATA: installation.dataFolder,
      THROUGHLINE_ADMIN_KEY: adminKey,
      THROUGHLINE_ALLOW_HOSTS: '127.0.0.1',
      // On PostgreSQL, a step that was cut off waits out its lease.
      THROUGHLINE_LEASE_SECONDS: '3',
      ...env,
    }
    installation.server = Process.of('start', installation.env)
    return installation
  }

  get output() {
    return this.server.output
  }

  get setupLink() {
    return /\S+\/setup\?token=\S+/.exec(this.output)?.[0]
  }

  start() {
    return this.server.start()
  }

  stop(signal = undefined) {
    return this.server.stop(signal)
  }

  restart(signal = undefined) {
    return this.server.restart(signal)
  }

  /** Starts another process on the same database: `worker`, or `start`, which has an `api` on a port of its own. */
  async addProcess(command, env = {}) {
    const port = await unusedPort()
    const added = Process.of(command, { ...this.env, PORT: String(port), ...env })
    added.api = new ApiClient(`http://127.0.0.1:${port}`, this.admin.key)
    this.#others.push(added)
    await added.start()
    return added
  }

  async remove() {
    await Promise.all([this.server, ...this.#others].map((running) => running.stop()))
    rmSync(this.dataFolder, { recursive: true, force: true })
  }

  /** The number that a query gives, for guarantees that the API does not show. */
  async askDatabase(sql) {
    if (this.env.DATABASE_URL) return Number((await queryPostgres(this.env.DATABASE_URL, sql))[0][0])
    const connection = new Database(join(this.dataFolder, 'throughline.db'), { readonly: true })
    try {
      return Number(connection.prepare(sql).pluck().get())
    } finally {
      connection.close()
    }
  }

  /** For what would otherwise take days to come about. */
  async changeDatabase(sql) {
    if (this.env.DATABASE_URL) return void (await queryPostgres(this.env.DATABASE_URL, sql))
    const connection = new Database(join(this.dataFolder, 'throughline.db'))
    try {
      connection.exec(sql)
    } finally {
      connection.close()
    }
  }

  /** Adds a user with an API client of their own. Pass a `password` for one who signs in. */
  async addUser(role = 'member', more = {}) {
    const handle = randomBytes(4).toString('hex')
    const account = { email: `${handle}@example.test`, name: `Person ${handle}`, role, ...more }
    const { id, apiKey } = await this.admin.post('/users', { ...account, apiKey: true })
    return { ...account, id, api: new ApiClient(this.url, apiKey) }
  }
}

/** A moment as a literal for `changeDatabase`. SQLite holds milliseconds. */
export function sqlTime(moment) {
  const time = new Date(moment)
  return onPostgres ? `'${time.toISOString()}'` : time.getTime()
}
