// The production build, running as its own process on its own data folder.
import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import Database from 'better-sqlite3'
import { ApiClient } from './api-client'

const PROGRAM = resolve(import.meta.dirname, '../../dist/throughline.js')

async function unusedPort() {
  const probe = createServer()
  await once(probe.listen(0, '127.0.0.1'), 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  return port
}

export class Installation {
  dataFolder = mkdtempSync(join(tmpdir(), 'throughline-test-'))
  /** All that the server has printed since it was last started. */
  output = ''
  url = ''
  /** Calls the API as the admin of THROUGHLINE_ADMIN_KEY. */
  admin
  #env
  #process

  /** Pass `THROUGHLINE_ADMIN_KEY: ''` for an installation that prints its set-up link. */
  static async launch(env = {}) {
    const installation = new Installation()
    const port = await unusedPort()
    const adminKey = randomBytes(24).toString('hex')
    installation.url = `http://127.0.0.1:${port}`
    installation.admin = new ApiClient(installation.url, adminKey)
    installation.#env = {
      PATH: process.env.PATH,
      PORT: String(port),
      THROUGHLINE_DATA: installation.dataFolder,
      THROUGHLINE_ADMIN_KEY: adminKey,
      THROUGHLINE_ALLOW_HOSTS: '127.0.0.1',
      ...env,
    }
    await installation.start().catch(async (error) => {
      await installation.remove()
      throw error
    })
    return installation
  }

  get setupLink() {
    return /\S+\/setup\?token=\S+/.exec(this.output)?.[0]
  }

  start() {
    this.output = ''
    this.#process = spawn(process.execPath, [PROGRAM], { env: this.#env })
    return new Promise((ready, failed) => {
      const listen = (chunk) => {
        this.output += chunk
        if (this.output.includes('Throughline is running')) ready(undefined)
      }
      this.#process.stdout.on('data', listen)
      this.#process.stderr.on('data', listen)
      this.#process.on('close', () => failed(new Error(this.output.trim())))
    })
  }

  /** SIGKILL is a power cut, and SIGTERM an orderly stop. */
  async stop(signal = 'SIGKILL') {
    if (this.#process.exitCode !== null || this.#process.signalCode) return
    this.#process.kill(signal)
    await once(this.#process, 'close')
  }

  async restart(signal = 'SIGKILL') {
    await this.stop(signal)
    await this.start()
  }

  async remove() {
    await this.stop()
    rmSync(this.dataFolder, { recursive: true, force: true })
  }

  /** The number that a query gives, for guarantees that the API does not show. */
  async askDatabase(sql) {
    const connection = new Database(join(this.dataFolder, 'throughline.db'), { readonly: true })
    try {
      return Number(connection.prepare(sql).pluck().get())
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
