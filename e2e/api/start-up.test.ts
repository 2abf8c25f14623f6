import { randomBytes } from 'node:crypto'
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { unusedPort } from '../../scripts/steps/ports.mjs'
import { throughline } from '../support/command'
import { createDatabase, onPostgres, postgresTables, queryPostgres } from '../support/installation'
import { outsideService } from '../support/outside-service'

/** Root may read and write any file, unless it gives that up. */
const OBEYING_FILE_MODES = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : []

const scratch = mkdtempSync(join(tmpdir(), 'throughline-test-'))
afterAll(() => rmSync(scratch, { recursive: true, force: true }))

const newName = () => `x${randomBytes(6).toString('hex')}`

/** All that a start printed, which has to be one line. */
async function refusalOf(env, options = {}) {
  const usual = { PORT: String(await unusedPort()), THROUGHLINE_DATA: join(scratch, newName()) }
  const { exit, out, err } = await throughline([], { cwd: scratch, env: { ...usual, ...env }, ...options })
  expect({ exit, out, lines: err.trimEnd().split('\n') }).toEqual({ exit: 1, out: '', lines: [expect.any(String)] })
  return err.trimEnd()
}

/** Node's option that runs this code ahead of the program. */
function preloading(code) {
  const file = join(scratch, `${newName()}.cjs`)
  writeFileSync(file, code)
  return { NODE_OPTIONS: `--require=${file}` }
}

describe.skipIf(onPostgres)('a start is refused, in one line,', () => {
  test('on a taken port', async () => {
    const { port } = new URL((await outsideService()).url)
    expect(await refusalOf({ PORT: port })).toBe(`Port ${port} is taken. Stop what uses it, or set PORT to another.`)
  })

  test.each(['18.20.8', '20.18.3', '21.7.3', '22.11.0'])('on Node %s', async (version) => {
    const env = preloading(`Object.defineProperty(process.versions, 'node', { value: '${version}' })`)
    expect(await refusalOf(env)).toMatch(new RegExp(`^Throughline needs Node .*, and this is ${version}\\.$`))
  })

  test("where SQLite's driver cannot be loaded", async () => {
    const env = preloading("process.dlopen = () => { throw new Error('Built for another Node') }")
    expect(await refusalOf(env)).toContain('Run "npm rebuild better-sqlite3"')
  })

  test.each([
    ['that cannot be made', 0o555, undefined, /^Cannot write to the data folder/],
    ['whose database is read-only', 0o777, 'throughline.db', /^Cannot write to the data folder .*throughline\.db/],
    ['whose key cannot be read', 0o777, 'master.key', /^Cannot read the master key .*EACCES/],
  ])('on a data folder %s', async (_, mode, lockedFile, message) => {
    const folder = join(scratch, newName())
    mkdirSync(folder)
    if (lockedFile) writeFileSync(join(folder, lockedFile), '', { mode: 0o000 })
    chmodSync(folder, mode)
    const env = { THROUGHLINE_DATA: lockedFile ? folder : join(folder, 'data') }
    expect(await refusalOf(env, { wrapper: OBEYING_FILE_MODES })).toMatch(message)
  })

  test.each([
    ['THROUGHLINE_MAX_VALUE_MB', '257', 'must be at most 256.'],
    ['THROUGHLINE_ADMIN_KEY', 'admin', 'must be at least 16'],
    ['THROUGHLINE_URL', 'flows.example.com', 'must be an http or https address'],
    ['THROUGHLINE_URL', 'https://example.com/flows', 'must have no path'],
    ['DATABASE_URL', 'mysql://ada:hunter2@127.0.0.1/x', 'must start with postgres://'],
    ['DATABASE_URL', 'postgres://ada:hunter2#1@127.0.0.1/x', 'is not a valid address'],
  ])('with %s=%s', async (name, value, complaint) => {
    const line = await refusalOf({ [name]: value })
    expect(line).toContain(`${name} ${complaint}`)
    expect(line).not.toContain('hunter2')
  })

  test('where nothing listens at DATABASE_URL', async () => {
    const line = await refusalOf({ DATABASE_URL: `postgres://ada:hunter2@127.0.0.1:${await unusedPort()}/x` })
    expect(line).toMatch(/^Cannot connect to the database of DATABASE_URL \(connect ECONNREFUSED [\d.:]+\)\.$/)
  })
})

describe.runIf(onPostgres)('a start is refused, in one line, where DATABASE_URL names', () => {
  const cluster = process.env.TEST_POSTGRES_URL

  test('no database', async () => {
    expect(await refusalOf({ DATABASE_URL: new URL('nowhere', cluster).href })).toContain('"nowhere" does not exist')
  })

  test('a user who may create no tables', async () => {
    const url = Object.assign(new URL(await createDatabase()), { username: newName() })
    await queryPostgres(cluster, `CREATE ROLE ${url.username} LOGIN`)
    expect(await refusalOf({ DATABASE_URL: url.href })).toMatch(/^Cannot set up .*permission denied/)
  })

  test('a database that cannot hold every letter', async () => {
    const name = newName()
    await queryPostgres(cluster, `CREATE DATABASE ${name} ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0`)
    expect(await refusalOf({ DATABASE_URL: new URL(name, cluster).href })).toContain('has the encoding LATIN1')
  })

  test("another program's database, which is left as it was", async () => {
    const url = await createDatabase()
    await queryPostgres(url, 'CREATE TABLE "User" ("name" TEXT)')
    expect(await refusalOf({ DATABASE_URL: url })).toMatch(/^Cannot set up .*"User" already exists.*of its own/)
    expect((await postgresTables(url)).map(([name]) => name)).toEqual(['User'])
  })
})
