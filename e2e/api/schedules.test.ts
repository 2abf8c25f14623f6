import { afterAll, beforeAll, expect, test } from 'vitest'
import { delay, draw, end } from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { Installation, onPostgres, sqlTime } from '../support/installation'

const DAY = 86_400_000
// Daily, half a day away from now, so that no tick comes by itself during a test.
const LATEST = Math.floor((Date.now() - DAY / 2) / 60_000) * 60_000
const when = `every day at ${new Date(LATEST).toISOString().slice(11, 16)}`
const iso = (daysAgo) => new Date(LATEST - daysAgo * DAY).toISOString()
const daysAgoOf = (time) => (LATEST - Date.parse(time)) / DAY

let studio
let admin
const bell = draw({ done: end() }, ['start -> done'])

beforeAll(async () => {
  studio = await Installation.launch()
  admin = studio.admin
  await admin.publish(bell)
})
afterAll(() => studio.remove())

function scheduled(schedule = {}, { node = end('input'), fields = [], ...extra } = {}) {
  const schedules = [{ when, timeZone: 'UTC', input: '{ at: tick.at }', ...schedule }]
  return draw({ start: { kind: 'trigger', config: { fields, schedules } }, node }, ['start -> node'], extra)
}

/** Sets a schedule back, as if its latest ticks had not been dealt with yet. */
function fallBehind({ key }, ticks) {
  const time = sqlTime(iso(ticks - 1))
  return studio.changeDatabase(
    `UPDATE "Schedule" SET "tickAt" = ${time}, "dueAt" = ${time} WHERE "workflowKey" = '${key}' AND "tickAt" IS NOT NULL`,
  )
}

/** Any change of state has every process look at what is due. */
const ring = () => admin.post(`/workflows/${bell.key}/resume`)
const schedulesOf = async ({ key }) => (await admin.get(`/workflows/${key}/schedules`)).items
const caughtUp = (file) => eventually(async () => (await schedulesOf(file))[0].nextRuns[0] === iso(-1))
const arrivalsOf = async ({ key }) => (await admin.get(`/workflows/${key}/arrivals?source=schedule`)).items.toReversed()

async function requestsOf({ key }) {
  const { items } = await admin.get(`/requests?workflow=${key}&limit=500`)
  return Promise.all(items.toReversed().map(({ id }) => admin.get(`/requests/${id}`)))
}
const ticksOf = async (file) => (await requestsOf(file)).map(({ input }) => daysAgoOf(input.at))

async function tick(file, ticks = 1) {
  await fallBehind(file, ticks)
  await ring()
  await caughtUp(file)
}

test('down for ten ticks gives one catch-up run by default, or none, or all up to a limit', async () => {
  const files = [{}, { catchUp: 'none' }, { catchUp: 'all', catchUpLimit: 3 }].map((schedule) => scheduled(schedule))
  for (const file of files) await admin.publish(file)
  await studio.stop()
  for (const file of files) await fallBehind(file, 10)
  await studio.start()
  for (const file of files) await caughtUp(file)

  expect(await Promise.all(files.map(ticksOf))).toEqual([[0], [], [2, 1, 0]])
  expect(await arrivalsOf(files[0])).toMatchObject([
    { outcome: 'skipped', tickAt: iso(9) },
    { outcome: 'started', tickAt: iso(0), request: { status: 'completed' } },
  ])
  expect((await requestsOf(files[0]))[0].requester.name).toBe('Schedule')
})

test('a tick comes at its time with nothing to prompt it', async () => {
  const file = scheduled()
  await admin.publish(file)
  const dueAt = new Date(Date.now() + 700).toISOString()
  const time = sqlTime(dueAt)
  await studio.changeDatabase(
    `UPDATE "Schedule" SET "tickAt" = ${time}, "dueAt" = ${time} WHERE "workflowKey" = '${file.key}'`,
  )
  await ring()
  const { createdAt } = await eventually(async () => (await requestsOf(file))[0])
  expect(Date.parse(createdAt)).toBeGreaterThanOrEqual(Date.parse(dueAt))
})

test('after a republish or a rollback, a tick gives one request, from the live version only', async () => {
  const file = scheduled()
  await admin.publish(file)
  await admin.publish({ ...scheduled({ input: '{ second: true }' }), key: file.key })
  await tick(file)
  await admin.post(`/workflows/${file.key}/rollback`, { version: 1 })
  await tick(file)
  expect(await requestsOf(file)).toMatchObject([{ version: 2, input: { second: true } }, { version: 1 }])

  await admin.publish({ ...bell, key: file.key })
  expect(await schedulesOf(file)).toEqual([])
  await admin.post(`/workflows/${file.key}/rollback`, { version: 2 })
  expect(await schedulesOf(file)).toMatchObject([{ when, version: 2, nextRuns: [-1, -2, -3, -4, -5].map(iso) }])
})

test('no tick runs during a pause or in the archive, and none is made up for afterwards', async () => {
  const file = scheduled()
  const nextRunAfter = async (change) => {
    await admin.post(`/workflows/${file.key}/${change}`)
    return (await schedulesOf(file))[0].nextRuns[0]
  }
  await admin.publish(file)
  expect(await nextRunAfter('pause')).toBeUndefined()
  await admin.publish({ ...scheduled({ when: 'every minute' }), key: file.key })
  expect((await schedulesOf(file))[0].nextRuns).toEqual([])
  await admin.post(`/workflows/${file.key}/rollback`, { version: 1 })
  const runs = []
  for (const change of ['archive', 'unarchive', 'resume', 'archive', 'unarchive']) runs.push(await nextRunAfter(change))
  expect(runs).toEqual([undefined, undefined, iso(-1), undefined, iso(-1)])
  expect(await requestsOf(file)).toEqual([])
})

test('ticks are neither lost nor doubled by other processes, by versions going live, or by a crash', async () => {
  const file = scheduled({ catchUp: 'all', catchUpLimit: 30 })
  await admin.publish(file)
  await admin.publish({ ...file, name: 'Second' })
  const worker = onPostgres && (await studio.addProcess('worker'))
  await fallBehind(file, 30)
  for (const version of [1, 2, 1]) await admin.post(`/workflows/${file.key}/rollback`, { version })
  await studio.stop('SIGKILL')
  const started = () => studio.askDatabase(`SELECT count(*) FROM "Request" WHERE "workflowKey" = '${file.key}'`)
  // With no web process left, a worker goes on by itself.
  if (worker) await eventually(async () => (await started()) === 30)
  await studio.start()
  await caughtUp(file)
  expect(await ticksOf(file)).toEqual(Array.from({ length: 30 }, (_, index) => 29 - index))
  if (worker) await worker.stop()
})

test('a tick whose input is refused is listed and marked, and mailed once', async () => {
  const author = await studio.addUser('author')
  const rules = [{ check: `form.at > "${iso(0.5)}"`, message: 'That is too long ago' }]
  const file = scheduled(
    { catchUp: 'all', input: '{ at: tick.at }' },
    { fields: [{ name: 'at', type: 'datetime', rules }] },
  )
  await author.api.publish(file)
  await tick(file, 3)
  expect((await arrivalsOf(file)).map(({ outcome, message }) => message ?? outcome)).toEqual([
    'That is too long ago.',
    'That is too long ago.',
    'started',
  ])
  const { items } = await admin.get('/mails')
  expect(items.filter(({ subject }) => subject.includes(file.name))).toMatchObject([{ to: [author.email] }])
  expect(await admin.get(`/workflows/${file.key}`)).toMatchObject({ startsBy: ['schedule'], hasFailingSchedule: false })

  const stranger = scheduled({ input: '{ who: "nobody@example.test" }' }, { fields: [{ name: 'who', type: 'person' }] })
  await admin.publish(stranger)
  await tick(stranger)
  expect((await admin.get(`/workflows/${stranger.key}`)).hasFailingSchedule).toBe(true)
})

test('a tick that finds the queue full waits for room', async () => {
  const file = scheduled(
    {},
    { node: delay({ duration: 'PT1H' }), settings: { admission: { limit: 1, queueLimit: 0 } } },
  )
  await admin.publish(file)
  const ahead = await admin.start(file)
  await fallBehind(file, 1)
  await ring()
  await eventually(async () => (await arrivalsOf(file))[0]?.outcome === 'waiting')
  await admin.post(`/requests/${ahead.id}/cancel`)
  await studio.changeDatabase(`UPDATE "Schedule" SET "dueAt" = "tickAt" WHERE "workflowKey" = '${file.key}'`)
  await ring()
  await caughtUp(file)
  expect((await arrivalsOf(file)).at(-1)).toMatchObject({ outcome: 'started', tickAt: iso(0) })
})
