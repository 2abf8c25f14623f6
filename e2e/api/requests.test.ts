import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import example from '../../examples/purchase-request.json'
import { action, approval, decision, draw, end, mapper, script, update } from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { Installation, onPostgres } from '../support/installation'
import { NO_REPLY, outsideService } from '../support/outside-service'

let studio
let api
beforeAll(async () => {
  studio = await Installation.launch()
  api = studio.admin
})
afterAll(() => studio.remove())

test('one person can walk through the example, outage and all, with no outside service', async () => {
  await api.publish(example)
  const request = await api.start(example, { item: 'Desk', amount: 1999.99, simulateOutage: true })
  expect((await api.taskOn(request)).title).toBe('Buy Desk for 2399.99')
  await api.answer(request)
  expect((await api.settled(request)).error).toMatchObject({ node: 'order', code: 'http_status' })

  const [{ step }] = (await api.get('/blocked')).items
  await api.post(`/requests/${request.id}/steps/${step.id}/retry`, { reason: 'The supplier is back' })
  expect(await api.settled(request)).toMatchObject({ status: 'completed', error: null, output: { total: 2399.99 } })
  expect((await api.get(`/requests/${request.id}/progress`)).notes).toMatchObject([
    { kind: 'blocked', step: step.id },
    { kind: 'retried', by: { name: 'Administrator' }, text: 'The supplier is back' },
  ])
})

describe('versions', () => {
  test('publishing earlier content makes that version live again, and makes no new one', async () => {
    const edition = (word) => draw({ done: end(`"${word}"`) }, ['start -> done'], { key: 'editions', name: 'Editions' })
    const published = []
    for (const word of ['one', 'two', 'one']) published.push(await api.publish(edition(word)))
    expect(published.map(({ version, isNew }) => [version, isNew])).toEqual([
      [1, true],
      [2, true],
      [1, false],
    ])
    expect((await api.start(edition(), {}, 30)).output).toBe('one')

    await api.post('/workflows/editions/rollback', { version: 2 })
    expect(await api.get('/workflows/editions')).toMatchObject({ liveVersion: 2, hasUnpublishedChanges: true })
    expect((await api.send('POST', '/workflows/editions/rollback', { version: 3 })).status).toBe(404)
  })

  test('of two saves from one revision, the second is refused and overwrites nothing', async () => {
    const file = draw({}, [])
    const etag = (await api.send('PUT', `/workflows/${file.key}`, file)).headers.get('etag')
    const saveAs = (name) => api.send('PUT', `/workflows/${file.key}`, { ...file, name }, { 'if-match': etag })
    expect([(await saveAs('Mine')).status, (await saveAs('Theirs')).status]).toEqual([200, 412])
    expect((await api.get(`/workflows/${file.key}`)).name).toBe('Mine')
  })
})

describe('an idempotency key', () => {
  test("starts one request for calls at once, and never gives one person another's", async () => {
    const service = await outsideService()
    const file = draw({ call: action({ url: service.url }) }, ['start -> call'])
    await api.publish(file)
    const startAs = (client) =>
      client.post(`/workflows/${file.key}/requests?wait=30`, {}, { 'idempotency-key': 'order-7' })
    const mine = await Promise.all(Array.from({ length: 10 }, () => startAs(api)))
    const theirs = await startAs((await studio.addUser()).api)
    expect(new Set([...mine, theirs].map(({ id }) => id)).size).toBe(2)
    expect(service.calls.length).toBe(2)
  })

  test('makes an answer safe to send again', async () => {
    const boss = await studio.addUser()
    const file = draw({ ask: approval([boss.email]) }, ['start -> ask'])
    await api.publish(file)
    const task = await boss.api.taskOn(await api.start(file))
    const answer = (key) =>
      boss.api.send('POST', `/tasks/${task.id}/answer`, { decision: 'approve' }, { 'idempotency-key': key })
    expect([(await answer('a')).status, (await answer('a')).status, (await answer('b')).status]).toEqual([
      200, 200, 409,
    ])
  })
})

test('of a group that answers at the same instant one decides, and the others are told who', async () => {
  const group = await Promise.all([1, 2, 3].map(() => studio.addUser('member', { groups: ['Finance'] })))
  const file = draw({ ask: approval(['group:FINANCE']), next: mapper() }, ['start -> ask:approved -> next'])
  await api.publish(file)
  const request = await api.start(file)
  const tasks = await Promise.all(group.map((member) => member.api.taskOn(request)))
  const replies = await Promise.all(
    group.map((member, index) => member.api.send('POST', `/tasks/${tasks[index].id}/answer`, { decision: 'approve' })),
  )
  const winner = group[replies.findIndex(({ status }) => status === 200)]
  const told = replies.filter(({ status }) => status === 409).map(({ body }) => body.error.message)
  expect(told).toEqual([1, 2].map(() => `This task is closed. ${winner.name} decided it.`))
  expect((await api.steps(request)).map(({ node }) => node)).toEqual(['start', 'ask', 'next'])
})

test('awkward values survive the database, a script, a task, a comment and a call', async () => {
  const words = 'nul \u0000 half \ud83d "quoted"\n{{ 1 + 1 }}'
  const input = `{"id":9007199254740993,"__proto__":{"a":1},"isLosslessNumber":true,"words":${JSON.stringify(words)}}`
  const boss = await studio.addUser()
  const service = await outsideService()
  const file = draw(
    {
      code: script('return input'),
      ask: approval([boss.email], { title: '{{ input.words }}' }),
      send: action({ url: service.url, method: 'POST', body: 'steps.code' }),
      done: end('steps.code'),
    },
    ['start -> code -> ask:approved -> send -> done'],
  )
  await api.publish(file)
  const request = await api.start(file, input)
  expect(await boss.api.answer(request, 'approve', words)).toMatchObject({ title: words, comment: words })
  expect((await api.send('GET', `/requests/${request.id}?wait=30`)).text).toContain(
    `"input":${input},"output":${input}`,
  )
  expect(service.calls[0].body).toBe(input)
})

test('a large value that passes through 50 steps and a wait is stored once, and erased with its request', async () => {
  const boss = await studio.addUser()
  const ids = Array.from({ length: 50 }, (_, index) => `pass${index}`)
  const passes = Object.fromEntries(ids.map((id, index) => [id, mapper(`{ n: ${index}, text: input.text }`)]))
  const file = draw({ ...passes, ask: approval([boss.email]), done: end('steps.pass49.text') }, [
    `start -> ${ids.slice(0, 25).join(' -> ')} -> ask:approved -> ${ids.slice(25).join(' -> ')} -> done`,
  ])
  const text = 'x'.repeat(1_000_000)
  await api.publish(file)
  const request = await api.start(file, { text })
  await boss.api.answer(request)
  expect((await api.settled(request)).output).toBe(text)

  const storedBytes = () =>
    studio.askDatabase(`SELECT sum(length("content")) FROM "LargeValue" WHERE "requestId" = '${request.id}'`)
  expect(await storedBytes()).toBeGreaterThan(text.length)
  expect(await storedBytes()).toBeLessThan(1.1 * text.length)
  await api.send('DELETE', `/requests/${request.id}`)
  expect(await storedBytes()).toBe(0)
})

test.skipIf(onPostgres)('the data of an erased request is in no file', async () => {
  const request = await api.run(draw({ copy: mapper('input') }, ['start -> copy']), { card: 'marker-5550199' })
  const files = () =>
    readdirSync(studio.dataFolder).filter((name) =>
      readFileSync(join(studio.dataFolder, name)).includes('marker-5550199'),
    )
  expect(files()).not.toEqual([])
  await api.send('DELETE', `/requests/${request.id}`)
  expect(files()).toEqual([])
})

test('cancelling hangs up on a call in flight', async () => {
  const service = await outsideService(() => NO_REPLY)
  const file = draw({ call: action({ url: service.url }) }, ['start -> call'])
  await api.publish(file)
  const request = await api.start(file)
  await eventually(() => service.calls.length)
  expect((await api.post(`/requests/${request.id}/cancel`)).status).toBe('cancelled')
  await eventually(() => service.calls[0].hungUp)
  expect((await api.send('POST', `/requests/${request.id}/cancel`)).status).toBe(409)
})

test('a runaway request is stopped, and its steps can be paged through in order', async () => {
  const file = draw(
    { count: update('n', 'add', '1'), more: decision({ yes: 'true' }), done: end() },
    ['start -> count -> more:yes -> count', 'more:default -> done'],
    { vars: { n: 0 } },
  )
  const request = await api.run(file)
  expect(request).toMatchObject({
    status: 'completed',
    output: null,
    override: { reason: 'loop_protection', node: 'count' },
  })

  const ids = []
  for (let after = ''; after !== null; ) {
    const page = await api.get(`/requests/${request.id}/steps?limit=400&after=${after}`)
    ids.push(...page.items.map(({ id }) => id))
    after = page.next
  }
  expect(ids).toEqual(Array.from({ length: 1001 }, (_, index) => `${request.id}-${index + 1}`))
})

test('a hundred requests at once each get their own answer', async () => {
  const service = await outsideService(({ body }) => ({ json: Number(body) + 1 }))
  const call = () => action({ url: service.url, method: 'POST', body: 'input.n' })
  const file = draw(
    { a: call(), b: call(), code: script('return input.n'), done: end('steps.a.body + steps.b.body + steps.code') },
    ['start -> a -> done', 'start -> b -> done', 'start -> code -> done'],
  )
  await api.publish(file)
  const numbers = Array.from({ length: 100 }, (_, n) => n + 1)
  const requests = await Promise.all(numbers.map((n) => api.start(file, { n }, 50)))
  expect(requests.map(({ output }) => output)).toEqual(numbers.map((n) => 3 * n + 2))
})
