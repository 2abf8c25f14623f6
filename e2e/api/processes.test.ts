// Many processes on one PostgreSQL database.
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { action, approval, delay, draw, end } from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { createDatabase, Installation, onPostgres, queryPostgres } from '../support/installation'
import { NO_REPLY, outsideService } from '../support/outside-service'

describe.runIf(onPostgres)('on PostgreSQL', () => {
  let studio
  let otherWeb
  let worker

  // The web processes do no work themselves, so all of it crosses to the worker.
  beforeAll(async () => {
    studio = await Installation.prepare({ THROUGHLINE_CONCURRENCY: '0', THROUGHLINE_LEASE_SECONDS: '2' })
    const starting = [
      studio.addProcess('start'),
      studio.addProcess('worker', { THROUGHLINE_CONCURRENCY: '2' }),
      studio.start(),
    ]
    ;[otherWeb, worker] = await Promise.all(starting)
  })
  afterAll(() => studio.remove())

  async function begin(nodes, routes) {
    const file = draw(nodes, routes)
    await studio.admin.publish(file)
    return studio.admin.start(file)
  }

  test('processes that start together migrate once, and make one admin', async () => {
    const counts = ['"_migrations"', `"User" WHERE "role" = 'admin'`].map((table) =>
      studio.askDatabase(`SELECT count(*) FROM ${table}`),
    )
    expect(await Promise.all(counts)).toEqual([1, 1])
  })

  test('a request is started on one process, worked on by another, and answered and awaited on a third', async () => {
    const boss = await studio.addUser()
    const service = await outsideService(() => ({ json: 7 }))
    const request = await begin(
      { call: action({ url: service.url }), ask: approval([boss.email]), done: end('steps.call.body') },
      ['start -> call -> ask:approved -> done'],
    )
    const awaited = otherWeb.api.settled(request)
    await boss.api.answer(request)
    expect((await awaited).output).toBe(7)
  })

  test('a worker keeps to its concurrency, and timers fire while it is full', async () => {
    const service = await outsideService(() => NO_REPLY)
    const calls = await Promise.all(
      [1, 2, 3].map(() => begin({ call: action({ url: service.url }) }, ['start -> call'])),
    )
    await eventually(() => service.calls.length === 2)
    expect(
      (await studio.admin.settled(await begin({ wait: delay({ duration: 'PT0.5S' }) }, ['start -> wait']))).status,
    ).toBe('completed')
    expect(service.calls.length).toBe(2)

    for (const request of calls) await otherWeb.api.post(`/requests/${request.id}/cancel`)
    await eventually(() => service.calls.every(({ hungUp }) => hungUp))
  })

  test('of saves, and of answers, at the same instant on two processes, one counts', async () => {
    const file = draw({}, [])
    const { revision } = await studio.admin.save(file)
    const saves = [studio.admin, otherWeb.api].map((api, name) =>
      api.send('PUT', `/workflows/${file.key}`, { ...file, name: `By ${name}` }, { 'if-match': `"${revision}"` }),
    )
    expect((await Promise.all(saves)).map(({ status }) => status).sort()).toEqual([200, 412])

    const request = await begin({ ask: approval(['role:admin'], { allowRequester: true }) }, ['start -> ask'])
    const task = await studio.admin.taskOn(request)
    const answers = [studio.admin, otherWeb.api].map((api) =>
      api.send('POST', `/tasks/${task.id}/answer`, { decision: 'approve' }),
    )
    expect((await Promise.all(answers)).map(({ status }) => status).sort()).toEqual([200, 409])
  })

  test('a result that comes from a worker frozen past its lease is dropped, and the recovery is in the history', async () => {
    const { promise: frozen, resolve } = resolvable()
    const service = await outsideService((_, count) =>
      count === 1 ? frozen.then(() => ({ json: 'stale' })) : { json: 'fresh' },
    )
    const request = await begin({ call: action({ url: service.url }), done: end('steps.call.body') }, [
      'start -> call -> done',
    ])
    await eventually(() => service.calls.length)
    worker.freeze()
    resolve()
    await eventually(async () =>
      (await studio.admin.get(`/requests/${request.id}/progress`)).notes.some(({ kind }) => kind === 'recovered'),
    )
    worker.thaw()
    expect((await studio.admin.settled(request)).output).toBe('fresh')
  })

  test('a timer whose job is lost is set again', async () => {
    const request = await begin({ wait: delay({ duration: 'PT2S' }) }, ['start -> wait'])
    await queryPostgres(studio.env.DATABASE_URL, `SELECT graphile_worker.remove_job('wake ${request.id}')`)
    expect((await studio.admin.settled(request)).status).toBe('completed')
    expect((await studio.admin.get(`/requests/${request.id}/progress`)).notes).toMatchObject([{ kind: 'recovered' }])
  })

  test('a worker that is told to stop hands its call back at once, without its lease running out', async () => {
    const service = await outsideService(() => NO_REPLY)
    const request = await begin({ call: action({ url: service.url }) }, ['start -> call'])
    await eventually(() => service.calls.length)
    await worker.stop('SIGTERM')
    expect(await studio.askDatabase(`SELECT count(*) FROM "Step" WHERE "lease" IS NOT NULL`)).toBe(0)
    await eventually(
      async () => (await studio.admin.get(`/requests/${request.id}/waiting`)).reasons[0].cause === 'worker',
    )
  })

  test('a process is refused, in one line, with another master key or a newer database', async () => {
    await expect(studio.addProcess('worker', { THROUGHLINE_SECRET: 'not the key of the others' })).rejects.toThrow(
      /^This database was set up with another master key[^\n]*$/,
    )

    const newer = await createDatabase()
    await queryPostgres(newer, 'CREATE TABLE "_migrations" AS SELECT generate_series(1, 1000)::text AS "name"')
    await expect(studio.addProcess('worker', { DATABASE_URL: newer })).rejects.toThrow(
      /^This data was written by a newer Throughline[^\n]*$/,
    )
  })
})

function resolvable() {
  let resolve
  const promise = new Promise((done) => {
    resolve = done
  })
  return { promise, resolve }
}
