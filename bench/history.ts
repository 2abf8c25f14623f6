// Do the lists stay as quick while the history grows tenfold, and does the engine go on beside a report or an export?

import { readdirSync, readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { Installation, onPostgres, sqlTime } from '../e2e/support/installation'
import { approval, draw, end, mapper, trigger } from '../lib/workflow/testing/draw'
import { machine, percentile } from './support/statistics'

const SIZES = [100_000, 1_000_000].map((size) => size / Number(process.argv[2] ?? 1))
const WAITING = 200
const BLOCKED = 100
const ROUNDS = 41
const MOST_RATIO = 2
const YEAR_MS = 365 * 86_400_000

const schema = readdirSync('prisma/migrations/sqlite')
  .map((file) => readFileSync(`prisma/migrations/sqlite/${file}`, 'utf8'))
  .join('')

/** Inserts the rows of one request again for each number from `first` to `last`, with `changed` columns. */
function copying(table, where, first, last, changed) {
  const columns = [
    ...schema.match(new RegExp(`CREATE TABLE "${table}" \\(([^;]*);`))[1].matchAll(/^ +"(\w+)"(?!.*AUTOINCREMENT)/gm),
  ].map(([, name]) => name)
  return `WITH RECURSIVE copies(n) AS (SELECT ${first} UNION ALL SELECT n + 1 FROM copies WHERE n < ${last})
    INSERT INTO "${table}" ("${columns.join('", "')}")
    SELECT ${columns.map((name) => changed[name] ?? `"${name}"`)} FROM copies CROSS JOIN "${table}" WHERE ${where} ORDER BY n`
}

/** The open requests are the oldest, so a list that goes through the history has to go through all of it. */
async function prepare(size) {
  const studio = await Installation.launch({ THROUGHLINE_LEASE_SECONDS: '30' })
  const { admin } = studio
  const [requester, approver, overseer] = [await studio.addUser(), await studio.addUser(), await studio.addUser()]
  const fields = [
    { name: 'amount', type: 'number' },
    { name: 'note', type: 'text' },
  ]
  const busy = draw({ start: trigger(fields), ask: approval([approver.email]), done: end() }, [
    'start -> ask:approved -> done',
  ])
  const rare = draw({ broken: mapper('input.missing.field') }, ['start -> broken'])
  const quick = draw({ done: end() }, ['start -> done'])
  for (const file of [busy, rare, quick]) await admin.publish(file)
  await admin.grant(rare, overseer, ['operate'])

  const input = { amount: 120, note: 'Two chairs' }
  for (let made = 0; made < BLOCKED; made++) await admin.finish(rare)
  for (let made = 0; made < WAITING; made++) await requester.api.start(busy, input)
  const model = await requester.api.start(busy, input)
  await approver.api.answer(model)

  const id = `'copy-' || CAST(1000000000 + n AS TEXT)`
  const after = (ms) => {
    const since = `n * ${Math.floor(YEAR_MS / size)}.0 + ${ms}`
    const start = sqlTime(Date.now() - YEAR_MS - 86_400_000)
    return onPostgres
      ? `${start}::timestamp + (${since}) * interval '1 millisecond'`
      : `CAST(${start} + ${since} AS INTEGER)`
  }
  const [createdAt, closedAt] = [after(0), after('n % 1000 * 60000')]
  const ofModel = `"requestId" = '${model.id}'`
  for (let first = model.number + 1; first <= size; first += 50_000) {
    const copy = (table, where, changed) => copying(table, where, first, Math.min(first + 49_999, size), changed)
    await studio.changeDatabase(
      [
        copy('Request', `"id" = '${model.id}'`, { id, createdAt, closedAt }),
        copy('RequestData', ofModel, { requestId: id }),
        copy('Step', ofModel, { requestId: id }),
        copy('Task', ofModel, { id, requestId: id, requestNumber: 'n', createdAt, closedAt }),
      ].join(';'),
    )
  }
  // PostgreSQL does this by itself, in time.
  if (onPostgres) await studio.changeDatabase('VACUUM ANALYZE')
  const count = await studio.askDatabase('SELECT count(*) FROM "Request"')
  if (count !== size) throw new Error(`There are ${count} requests, not ${size}`)
  return { studio, admin, requester: requester.api, approver: approver.api, overseer: overseer.api, busy, rare, quick }
}

/** What each page asks for. */
const pages = {
  'Request list, as an admin': ({ admin }) => admin.get('/requests'),
  '… open ones': ({ admin }) => admin.get('/requests?state=open'),
  '… of a rare workflow': ({ admin, rare }) => admin.get(`/requests?workflow=${rare.key}`),
  '… as the requester, open ones': ({ requester }) => requester.get('/requests?requester=me&state=open'),
  '… as the approver': ({ approver }) => approver.get('/requests'),
  '… as the operator of the rare workflow': ({ overseer }) => overseer.get('/requests'),
  Inbox: async ({ approver }) => (await Promise.all([approver.get('/tasks'), approver.get('/counts')]))[0],
  '… done': ({ approver }) => approver.get('/tasks?status=done'),
  'Blocked page': async ({ overseer }) =>
    (await Promise.all(['/blocked', '/blocked/groups', '/alerts', '/counts'].map((path) => overseer.get(path))))[0],
}

async function timeOf(work) {
  const startedAt = performance.now()
  await work()
  return performance.now() - startedAt
}

const inMs = (ms) => `${ms.toFixed(1)} ms`

async function comparePages(installations) {
  console.log(
    `| Median | ${SIZES.map((size) => `${size.toLocaleString('en')} requests`).join(' | ')} | Ratio |\n|---|---|---|---|`,
  )
  for (const [label, read] of Object.entries(pages)) {
    for (const each of installations)
      if ((await read(each)).items.length !== 50) throw new Error(`"${label}" is no full page`)
    const times = [[], []]
    for (let round = 0; round < ROUNDS; round++)
      for (const index of round % 2 === 0 ? [0, 1] : [1, 0])
        times[index].push(await timeOf(() => read(installations[index])))
    const [small, large] = times.map((each) => percentile(each, 0.5))
    console.log(`| ${label} | ${inMs(small)} | ${inMs(large)} | ${(large / small).toFixed(2)} |`)
    if (large / small > MOST_RATIO) process.exitCode = 1
  }
}

/** Runs requests from start to end, one after another, for as long as the work beside them takes. */
async function compareEngine({ studio, admin, busy, quick }) {
  const exporting = (format) => async () => {
    const url = `${studio.url}/api/v1/reports/export?workflow=${busy.key}&format=${format}`
    const { body } = await fetch(url, { headers: { authorization: `Bearer ${admin.key}` } })
    let bytes = 0
    for await (const chunk of body) bytes += chunk.length
    if (bytes < SIZES[1]) throw new Error(`The export has only ${bytes} bytes`)
  }
  const beside = {
    Nothing: () => sleep(5000),
    'A report and a heat map of everything': () =>
      Promise.all(['', '/heat-map'].map((path) => admin.get(`/reports${path}?workflow=${busy.key}`))),
    'A CSV export of everything': exporting('csv'),
    'An xlsx export of everything': exporting('xlsx'),
  }
  console.log(
    '\n| Beside | It takes | A request, median | 99th percentile | Longest | Ratio of the medians |\n|---|---|---|---|---|---|',
  )
  let alone = 0
  for (const [label, work] of Object.entries(beside)) {
    let tookMs = 0
    const done = timeOf(work).then((ms) => (tookMs = ms))
    const times = []
    while (tookMs === 0) {
      times.push(await timeOf(() => admin.start(quick, {}, 30)))
      await Promise.race([done, sleep(20)])
    }
    const [median, ...tail] = [0.5, 0.99, 1].map((share) => percentile(times, share))
    alone ||= median
    console.log(
      `| ${label} | ${(tookMs / 1000).toFixed(1)} s | ${[median, ...tail].map(inMs).join(' | ')} | ${(median / alone).toFixed(2)} |`,
    )
  }
}

console.log(`${machine}, on ${onPostgres ? 'PostgreSQL' : 'SQLite'}\n`)
const installations = []
try {
  for (const size of SIZES) installations.push(await prepare(size))
  await comparePages(installations)
  await compareEngine(installations[1])
} finally {
  for (const { studio } of installations) await studio.remove()
}
