import { execFileSync, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, chownSync, statSync, writeFileSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { draw, end, inside, query, sync } from '../../lib/workflow/testing/draw'
import { startCluster } from '../../scripts/steps/postgres.mjs'
import { eventually } from '../support/api-client'
import { Installation, onPostgres, queryPostgres } from '../support/installation'

const PASSWORD = 'correct-horse-battery'
const hasOpenssl = spawnSync('openssl', ['version']).status === 0

let cluster
let studio
let api
let connections = 0

const ask = (sql) => queryPostgres(cluster.url, sql)
const countOf = async (rows) => Number((await ask(`SELECT count(*) FROM ${rows}`))[0][0])
const port = () => Number(new URL(cluster.url).port)

/** A database that asks for a password, offers TLS, and has unusual defaults. */
async function prepareShop() {
  const [[folder]] = await ask('SHOW data_directory')
  writeFileSync(
    join(folder, 'pg_hba.conf'),
    'host all throughline 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n',
  )
  if (hasOpenssl) {
    const [key, certificate] = [join(folder, 'server.key'), join(folder, 'server.crt')]
    const making = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=shop'.split(' ')
    execFileSync('openssl', [...making, '-keyout', key, '-out', certificate], { stdio: 'ignore' })
    const { uid, gid } = statSync(folder)
    for (const file of [key, certificate]) chownSync(file, uid, gid)
    chmodSync(key, 0o600)
    await ask('ALTER SYSTEM SET ssl = on')
  }
  await ask(`
    CREATE ROLE clerk LOGIN PASSWORD '${PASSWORD}';
    ALTER ROLE clerk SET DateStyle = 'German';
    ALTER ROLE clerk SET TimeZone = 'Asia/Kolkata';
    CREATE TABLE orders (id int8 PRIMARY KEY, note text);
    GRANT ALL ON orders TO clerk;
    CREATE FUNCTION place(int8) RETURNS int8 AS 'INSERT INTO orders VALUES ($1) RETURNING id' LANGUAGE sql`)
  await ask('SELECT pg_reload_conf()')
}

/** Gives the nodes a new connection, `db`, under a name of its own. */
async function connected(nodes, routes, settings = {}, secrets = { password: PASSWORD }) {
  const name = `shop-${++connections}`
  const file = draw(nodes, routes)
  for (const node of file.nodes) if (node.kind === 'query') node.config.connection = name
  await api.save(file)
  const usual = { kind: 'postgres', host: '127.0.0.1', port: port(), database: 'postgres', user: 'clerk', tls: 'off' }
  const connection = {
    title: 'Shop',
    settings: { ...usual, isReadOnly: false, ...settings },
    secrets,
    workflows: [file.key],
  }
  expect((await api.send('PUT', `/connections/${name}`, connection)).status).toBeLessThan(300)
  return { file, name }
}

async function detailOf(request, node = 'q') {
  const { id } = (await api.steps(request)).find((step) => step.node === node)
  const { body, text } = await api.send('GET', `/requests/${request.id}/steps/${id}`)
  return { ...body, text, request }
}

/** Runs one Query, and gives its step. */
async function run(q, { input = {}, settings, secrets } = {}) {
  const { file } = await connected({ q }, ['start -> q'], settings, secrets)
  return detailOf(await api.run(file, input))
}

/** Passes everything on until the client has sent `word`, and then cuts it off, once. */
async function cuttingAfter(word) {
  let hasCut = false
  const server = createServer((client) => {
    const database = connect(port(), '127.0.0.1')
    for (const socket of [client, database]) socket.on('error', () => {})
    client.pipe(database).pipe(client)
    client.on('data', (chunk) => {
      if (hasCut || !chunk.includes(word)) return
      hasCut = true
      client.destroy()
      database.once('data', () => database.destroy()).resume()
    })
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  return { port: server.address().port }
}

describe.runIf(onPostgres)('a Query', () => {
  beforeAll(async () => {
    const env = { TZ: 'Pacific/Pago_Pago', PGPASSWORD: PASSWORD, PGOPTIONS: '-c work_mem=7777kB' }
    ;[cluster, studio] = await Promise.all([startCluster(), Installation.launch(env)])
    api = studio.admin
    await prepareShop()
  })
  afterAll(() => Promise.all([studio?.remove(), cluster?.remove()]))

  test('takes values only as parameters, and records its attempt', async () => {
    const note = "'); DROP TABLE orders; --\n{{ 1 + 1 }} $1"
    const step = await run(query('INSERT INTO orders VALUES (1, $1) RETURNING note', ['input.note']), {
      input: { note },
    })
    expect(step.output).toEqual({ rows: [{ note }], count: 1 })
    expect(await ask('SELECT note FROM orders WHERE id = 1')).toEqual([[note]])
    expect(step.calls[0].exchanges).toMatchObject([
      { request: expect.stringContaining(`$1 = ${JSON.stringify(note)}`), reply: 'INSERT 1' },
    ])
    expect((await run(query("UPDATE orders SET note = 'x' WHERE id = 1"))).output).toEqual({ rows: [], count: 1 })
  })

  test('keeps values exact in both directions, whatever the time zones and styles', async () => {
    const cases = [
      ['int8', '9007199254740993'],
      ['numeric', '123456789012345678901234567890'],
      ['numeric', '19.99'],
      ['numeric', '"0.12345678901234567890123"'],
      ['float8', '0.30000000000000004'],
      ['float8', '"NaN"'],
      ['bool', 'false'],
      ['text', '""'],
      ['int4', 'null'],
      ['jsonb', '[{"id":9007199254740993}]'],
      ['jsonb', '"{}"'],
      ['json', '"nul \\u0000 half \\ud83d"'],
      ['jsonb[]', '[[1],"a"]'],
      ['date', '"2026-03-01"'],
      ['timestamp', '"2026-03-01T00:30:00"'],
      ['timestamptz', '"2026-02-28T23:30:00.000001Z"'],
      ['interval', '"P1DT2H"'],
      ['int8[]', '[[9007199254740993,null],[1,2]]'],
      ['text[]', '["a,\\"b\\\\","NULL","",null]'],
      ['date[]', '["2026-03-01"]'],
    ]
    const input = `{${cases.map(([, json], index) => `"c${index}":${json}`)}}`
    const sql = `SELECT ${cases.map(([type], index) => `$${index + 1}::${type} AS c${index}`)}`
    const { text } = await run(
      query(
        sql,
        cases.map((_, index) => `input.c${index}`),
      ),
      { input },
    )
    expect(text).toContain(`"rows":[${input}]`)
  })

  test.each([
    ['too many rows', query('SELECT generate_series(1, 1000000000)'), 'too_many_rows'],
    ['too many bytes', query("SELECT repeat('x', 1000000), generate_series(1, 1000000)"), 'value_too_large'],
    ['one huge row', query("SELECT repeat('x', 70000000)"), 'value_too_large'],
    ['two columns of one name', query('INSERT INTO orders VALUES (2) RETURNING id, note AS id'), 'query_failed'],
    ['text that PostgreSQL cannot hold', query('INSERT INTO orders VALUES (2, $1)', ["'\\ud83d'"]), 'type_mismatch'],
    ['a write that looks like a read', query('SELECT place(2)'), 'read_only'],
  ])('fails on %s, and changes nothing', async (_, q, code) => {
    expect([(await run(q)).error.code, await countOf('orders WHERE id = 2')]).toEqual([code, 0])
  })

  test('writes through a function once it is said whether that may be repeated', async () => {
    await run(query('SELECT place(3)', [], { repeatable: false }))
    expect(await countOf('orders WHERE id = 3')).toBe(1)
  })

  test.each([
    'INSERT INTO orders VALUES (4)',
    'DO $$ BEGIN SET TRANSACTION READ WRITE; INSERT INTO orders VALUES (4); END $$',
    'DO $$ BEGIN COMMIT; INSERT INTO orders VALUES (4); END $$',
  ])('on a read-only connection cannot %s', async (sql) => {
    const { status } = await run(query(sql), { settings: { isReadOnly: true } })
    expect([status, await countOf('orders WHERE id = 4')]).toEqual(['blocked', 0])
  })

  test("that is refused is not tried again, and has the database's words in its detail alone", async () => {
    const { error, attempts } = await run(query('INSERT INTO orders VALUES ($1), ($1)', ['424242'], { retries: 2 }))
    expect([error.code, attempts]).toEqual(['query_failed', 1])
    expect(error.message).toBe(
      'The database refused the statement: a value that must be unique is there already (23505)',
    )
    expect(error.detail).toContain('424242')
  })

  test("leaves nothing in its session, and takes nothing from the server's environment", async () => {
    const nodes = {
      dirty: query("SELECT pg_backend_pid() AS pid, set_config('work_mem', '9MB', false), pg_advisory_lock(1)"),
      pause: { kind: 'delay', config: { duration: 'PT0.3S' } },
      q: query("SELECT pg_backend_pid() AS pid, current_setting('work_mem') AS memory"),
      done: end('[steps.dirty.rows[0].pid == steps.q.rows[0].pid, steps.q.rows[0].memory]'),
    }
    const { file } = await connected(nodes, ['start -> dirty -> pause -> q -> done'])
    expect([(await api.run(file)).output, await countOf("pg_locks WHERE locktype = 'advisory'")]).toEqual([
      [true, '4MB'],
      0,
    ])
    expect((await run(query('SELECT 1'), { secrets: {} })).error.code).toBe('login_refused')
  })

  test('is stopped in the database by its time limit, and by a cancel', async () => {
    const slow = (config) => query('INSERT INTO orders SELECT 5 FROM pg_sleep(60)', [], config)
    const sleeping = () => countOf("pg_stat_activity WHERE wait_event = 'PgSleep'")
    expect((await run(slow({ timeout: 'PT0.3S' }))).error.code).toBe('timeout')
    await eventually(async () => (await sleeping()) === 0)

    const { file } = await connected({ q: slow({ timeout: 'PT100S' }) }, ['start -> q'])
    await api.publish(file)
    const request = await api.start(file)
    await eventually(sleeping)
    await api.post(`/requests/${request.id}/cancel`)
    await eventually(async () => (await sleeping()) === 0)
    expect(await countOf('orders WHERE id = 5')).toBe(0)
  })

  test('that is cut off before its commit is tried again, and during it is never', async () => {
    const insert = (id) => query('INSERT INTO orders VALUES ($1)', [id], { retries: 2, retryDelay: 'PT0S' })
    const early = await run(insert('6'), { settings: await cuttingAfter('INSERT') })
    expect([early.status, early.attempts, await countOf('orders WHERE id = 6')]).toEqual(['completed', 2, 1])

    const late = await run(insert('7'), { settings: await cuttingAfter('COMMIT') })
    expect([late.error.code, late.attempts]).toEqual(['outcome_unknown', 1])
    expect(late.sent).toMatchObject({ sql: 'INSERT INTO orders VALUES ($1)', parameters: [7] })
    await eventually(() => countOf('orders WHERE id = 7'))
  })

  test.runIf(hasOpenssl)('uses TLS, and by default refuses a certificate that nobody vouches for', async () => {
    const q = query('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()')
    expect((await run(q, { settings: { tls: 'unverified' } })).output.rows).toEqual([{ ssl: true }])
    expect((await run(q, { settings: { tls: undefined } })).error.code).toBe('tls_failed')
  })

  test("keeps to its connection's rate limit", async () => {
    const now = query('SELECT extract(epoch FROM clock_timestamp())::float8 AS at')
    const nodes = { a: now, b: now, done: end('steps.b.rows[0].at - steps.a.rows[0].at') }
    const { file } = await connected(nodes, ['start -> a -> b -> done'], { rateLimit: { count: 1, per: 'PT1S' } })
    expect((await api.run(file)).output).toBeGreaterThan(0.5)
  })

  test('has its connection tested, with the password in no answer', async () => {
    const tested = async (password) => {
      const { name } = await connected({}, [], {}, { password })
      return api.post(`/connections/${name}/test`)
    }
    expect(await tested(PASSWORD)).toMatchObject({ ok: true })
    const refused = await tested('wrong-password')
    expect(refused).toMatchObject({
      ok: false,
      code: 'login_refused',
      message: expect.stringContaining('password is wrong'),
    })
    expect(JSON.stringify(refused) + studio.output).not.toMatch(/wrong-password|correct-horse/)
  })

  test('is replayed from its recorded rows, without the database', async () => {
    const nodes = { q: query('INSERT INTO orders VALUES (8) RETURNING id'), done: end('steps.q.rows') }
    const { file } = await connected(nodes, ['start -> q -> done'])
    await api.run(file)
    await ask('DELETE FROM orders WHERE id = 8')
    expect(await api.get(`/workflows/${file.key}/replay`)).toMatchObject({ outcomes: { same: 1 } })
    expect(await countOf('orders WHERE id = 8')).toBe(0)
  })

  test('is published only with a connection of its kind, and with a warning where a write would be repeated', async () => {
    const nodes = { block: sync(), ...inside('block', { read: query('SELECT 1'), write: query('DELETE FROM orders') }) }
    const routes = ['start -> block:body -> read -> write']
    const { warnings } = await api.publish((await connected(nodes, routes)).file)
    expect(warnings).toMatchObject([{ code: 'unsafe_repeat', node: 'write' }])

    const file = draw({ q: query('SELECT 1', [], { connection: 'web' }) }, ['start -> q'])
    await api.save(file)
    await api.send('PUT', '/connections/web', {
      title: 'Web',
      settings: { kind: 'http', baseUrl: studio.url },
      workflows: [file.key],
    })
    const { body } = await api.send('POST', `/workflows/${file.key}/publish`)
    expect(body.error.problems).toMatchObject([
      { code: 'connection', message: expect.stringContaining('another kind') },
    ])
  })
})
