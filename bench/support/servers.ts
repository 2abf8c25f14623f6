// The programs that a benchmark starts. Each has `run(workload, n)`, which checks the answer.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { createDatabase, Installation, queryPostgres } from '../../e2e/support/installation'
import { Process } from '../../e2e/support/process'
import { cookieOf, PASSWORD } from '../../e2e/support/sign-in'
import { unusedPort } from '../../scripts/steps/ports.mjs'
import { callerOf, requireAnswer } from './callers'

const POSTGRES_BYTES = 'SELECT pg_database_size(current_database())'
const SQLITE_BYTES = 'SELECT page_count * page_size FROM pragma_page_count, pragma_page_size'

/** Whatever `task` starts through its argument is removed at its end, the latest first. */
export async function withStarted(task) {
  const started = []
  try {
    await task(async (starting) => {
      started.unshift(await starting)
      return started[0]
    })
  } finally {
    for (const each of started) await each.remove()
  }
}

async function startScript(file, env = {}) {
  const port = await unusedPort()
  const settings = { ...env, PORT: String(port), NODE_ENV: 'production' }
  const server = new Process([resolve(import.meta.dirname, '..', file)], settings, 'listening')
  await server.start()
  const url = `http://127.0.0.1:${port}`
  return { server, url, call: callerOf(url), remove: () => server.stop() }
}

export function startAdder() {
  return startScript('servers/adder.mjs')
}

/** A server that people use has its pages loaded, which takes memory and makes every promise in it dearer. */
async function openPages(studio, { key }) {
  const admin = await studio.addUser('admin', { password: PASSWORD })
  const cookie = await cookieOf(studio, admin)
  for (const page of ['workflows', `workflows/${key}`, `start/${key}`, 'requests', 'inbox', 'blocked', 'reports']) {
    const reply = await fetch(`${studio.url}/${page}`, { headers: { cookie }, redirect: 'manual' })
    if (reply.status !== 200) throw new Error(`The page ${page} answered ${reply.status}`)
    await reply.text()
  }
}

/** With default settings, on PostgreSQL if there is a cluster. A member calls it, whose rights have to be looked up. */
export async function startThroughline(cluster, files, env = {}) {
  const DATABASE_URL = cluster ? await createDatabase(cluster.url) : ''
  const studio = await Installation.launch({ DATABASE_URL, THROUGHLINE_LEASE_SECONDS: '', ...env })
  for (const file of files) await studio.admin.publish(file)
  await openPages(studio, files[0])
  const member = await studio.addUser()
  const call = callerOf(studio.url, { authorization: `Bearer ${member.api.key}` })
  const start = (key, n, wait) => call(`/api/v1/workflows/${key}/requests?wait=${wait}`, { n })
  return {
    name: cluster ? 'PostgreSQL' : 'SQLite',
    studio,
    server: studio.server,
    start,
    read: (id, wait) => call(`/api/v1/requests/${id}?wait=${wait}`),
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
    versions: async () => {
      const [[postgres]] = await queryPostgres(DATABASE_URL, 'SHOW server_version')
      return `PostgreSQL ${postgres.split(' ')[0]}, DBOS ${/DBOS \(v([\d.]+)/.exec(started.server.output)[1]}`
    },
    run: async ({ name, answerTo }, n) => requireAnswer(await started.call(`/${name}`, { n }), answerTo(n)),
    storedBytes: async () => Number((await queryPostgres(DATABASE_URL, POSTGRES_BYTES))[0][0]),
  }
}

/** Its workloads have `commits`. */
export async function startFloor(cluster) {
  const FOLDER = mkdtempSync(join(tmpdir(), 'throughline-floor-'))
  const DATABASE_URL = cluster ? await createDatabase(cluster.url) : ''
  const { call, server } = await startScript('servers/floor.mjs', { DATABASE_URL, FOLDER })
  return {
    name: `Floor, ${cluster ? 'PostgreSQL' : 'SQLite'}`,
    run: async ({ commits }, n) => requireAnswer(await call(`/${commits}`, { n }), n),
    remove: async () => {
      await server.stop()
      rmSync(FOLDER, { recursive: true })
    },
  }
}
