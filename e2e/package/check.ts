// Installs Throughline outside the checkout, from its tarball and from a git URL, and uses it through npx.

import assert from 'node:assert/strict'
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, sep } from 'node:path'
import { promisify } from 'node:util'
import { unusedPort } from '../../scripts/steps/ports.mjs'
import { startCluster } from '../../scripts/steps/postgres.mjs'
import { findProgram } from '../../scripts/steps/programs.mjs'
import { fail, step } from '../../scripts/steps/shell.mjs'
import { ApiClient, eventually } from '../support/api-client'
import { outsideService } from '../support/outside-service'
import { Process } from '../support/process'
import { exercise } from './exercise'
import { gitUrlIn, sqliteDriverIn, tarballIn } from './sources'
import { readTrace, tracingInto } from './system-calls'

const PATIENCE_MS = 90_000
const ADMIN_KEY = 'key-of-the-package-check'

const strace = findProgram('strace') ?? fail('This check needs strace, to see what the server writes and calls.')
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'throughline-package-')))
const supplier = await outsideService(() => ({ json: { quote: 'Q-7' } }))

try {
  const driver = await sqliteDriverIn(scratch)
  for (const [name, sourceIn] of Object.entries({ tarball: tarballIn, git: gitUrlIn })) {
    const folder = join(scratch, `from-${name}`)
    await step(`Installing from ${name}`, async () => install(await sourceIn(scratch), folder, driver))
    await step(`Using what came from ${name}`, () => runTraced(folder))
  }
  await step('Starting an installed worker on PostgreSQL', () => runWorker(join(scratch, 'from-tarball')))
} finally {
  rmSync(scratch, { recursive: true, force: true })
}

async function install(source, folder, driver) {
  mkdirSync(folder)
  writeFileSync(join(folder, 'package.json'), '{}')
  // What `npm run` has set would tie this npm to the checkout.
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name))
  const env = { ...Object.fromEntries(inherited), ...driver }
  await promisify(execFile)('npm', ['install', '--prefer-offline', '--loglevel=error', source], { cwd: folder, env })
}

async function runTraced(folder) {
  const port = await unusedPort()
  const trace = `${folder}.trace`
  const npmCache = `${folder}.npm`
  const env = {
    PATH: process.env.PATH,
    PORT: String(port),
    THROUGHLINE_ADMIN_KEY: ADMIN_KEY,
    THROUGHLINE_ALLOW_HOSTS: '127.0.0.1',
    // npx keeps a log, and looks for a newer npm.
    npm_config_cache: npmCache,
    npm_config_update_notifier: 'false',
  }
  const options = { cwd: folder, env, detached: true, stdio: ['ignore', 'inherit', 'inherit'] }
  const server = spawn(strace, [...tracingInto(trace), 'npx', '--no', 'throughline'], options)
  const ended = once(server, 'close')

  const admin = new ApiClient(`http://127.0.0.1:${port}`, ADMIN_KEY)
  try {
    await eventually(async () => (await fetch(`${admin.url}/api/health`).catch(() => undefined))?.ok, PATIENCE_MS)
    await exercise(admin, supplier)
  } finally {
    // The whole group, as Ctrl+C does.
    if (server.exitCode === null) process.kill(-server.pid, 'SIGINT')
    const overdue = setTimeout(() => process.kill(-server.pid, 'SIGKILL'), PATIENCE_MS)
    await ended.finally(() => clearTimeout(overdue))
  }
  assert.notEqual(server.signalCode, 'SIGKILL', 'It did not stop on Ctrl+C')

  const { written, contacted } = readTrace(trace, folder)
  const dataFolder = join(folder, '.throughline')
  const isIn = (path, parent) => (path + sep).startsWith(parent + sep)
  assert.ok(written.includes(join(dataFolder, 'throughline.db')), 'The trace misses what was written')
  assert.deepEqual(
    written.filter((path) => ![dataFolder, npmCache, '/dev/null'].some((allowed) => isIn(path, allowed))),
    [],
    'It wrote outside its data folder',
  )
  assert.deepEqual(contacted, [new URL(supplier.url).host], 'It called more than the workflow does')
}

/** That needs other migrations and packages than the embedded database does. */
async function runWorker(folder) {
  const cluster = await startCluster()
  const env = { DATABASE_URL: cluster.url, THROUGHLINE_DATA: join(folder, 'worker') }
  const worker = new Process([join(folder, 'node_modules/.bin/throughline'), 'worker'], env, 'running as a worker')
  await worker.start().finally(() => worker.stop().then(cluster.remove))
}
