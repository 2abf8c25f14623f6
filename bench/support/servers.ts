// The programs that a benchmark starts. Each has `run(workload, n)`, which checks the answer.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { createDatabase, Installation, queryPostgres } from '../../e2e/support/installation'
import { Process } from '../../e2e/support/process'
import { unusedPort } from '../../scripts/steps/postgres.mjs'
import { posterTo, requireAnswer } from './callers'

const POSTGRES_BYTES = 'SELECT pg_database_size(current_database())'
const SQLITE_BYTES = 'SELECT page_count * page_size FROM pragma_page_count, pragma_page_size'

async function startScript(file, env = {}) {
  const port = await unusedPort()
  const settings = { ...env, PORT: String(port), NODE_ENV: 'production' }
  const server = new Process([resolve(import.meta.dirname, '..', file)], settings, 'listening')
  await server.start()
  const url = `http://127.0.0.1:${port}`
  return { server, url, post: posterTo(url), remove: () => server.stop() }
}

export function startAdder() {
  return startScript('servers/adder.mjs')
}

/** With default settings, on PostgreSQL if there is a cluster. A member calls it, whose rights have to be looked up. */
export async function startThroughline(cluster, files, env = {}) {
  const DATABASE_URL = cluster ? await createDatabase(cluster.url) : ''
  const studio = await Installation.launch({ DATABASE_URL, THROUGHLINE_LEASE_SECONDS: '', ...env })
  for (const file of files) await studio.admin.publish(file)
  const member = await studio.addUser()
  const post = posterTo(studio.url, { authorization: `Bearer ${member.api.key}` })
  const start = (key, n, wait) => post(`/api/v1/workflows/${key}/requests?wait=${wait}`, { n })
  return {
    name: cluster ? 'PostgreSQL' : 'SQLite',
    studio,
    server: studio.server,
    start,
    run: async ({ name, answerTo }, n) => requireAnswer(await start(name, n, 60), answerTo(n)),
    storedBytes: () => studio.askDatabase(cluster ? POSTGRES_BYTES : SQLITE_BYTES),
    remove: () => studio.remove(),
  }
}

export async function startDbos(cluster, adderUrl) {
  const DATABASE_URL = await createDatabase(cluster.url)
  const started = await startScript('dbos/server.mjs', { DATABASE_URL, ADDER_URL: adderUrl })
  return {
    ...started,
    name: 'DBOS',
    run: async ({ name, answerTo }, n) => requireAnswer(await started.post(`/${name}`, { n }), answerTo(n)),
    storedBytes: async () => Number((await queryPostgres(DATABASE_URL, POSTGRES_BYTES))[0][0]),
  }
}

/** Its workloads have `commits`. */
export async function startFloor(cluster) {
  const FOLDER = mkdtempSync(join(tmpdir(), 'throughline-floor-'))
  const DATABASE_URL = cluster ? await createDatabase(cluster.url) : ''
  const { post, server } = await startScript('servers/floor.mjs', { DATABASE_URL, FOLDER })
  return {
    name: `Floor, ${cluster ? 'PostgreSQL' : 'SQLite'}`,
    run: async ({ commits }, n) => requireAnswer(await post(`/${commits}`, { n }), n),
    remove: async () => {
      await server.stop()
      rmSync(FOLDER, { recursive: true })
    },
  }
}
