import { afterAll, beforeAll, expect, test } from 'vitest'
import { action, callback, draw } from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { Installation } from '../support/installation'
import { outsideService } from '../support/outside-service'

let studio
let api
beforeAll(async () => {
  studio = await Installation.launch()
  api = studio.admin
})
afterAll(() => studio.remove())

/** A workflow whose requests say that they have started, and then hold their place until the test lets them go. */
async function counter(admission) {
  const service = await outsideService()
  const nodes = {
    tell: action({ url: service.url, method: 'PUT', body: '[input.name, callbacks.hold]' }),
    hold: callback(),
  }
  const file = draw(nodes, ['start -> tell -> hold'], { settings: { admission } })
  await api.publish(file)
  const told = () => service.calls.map(({ body }) => JSON.parse(body))
  let released = 0

  return {
    file,
    /** A name is a customer's letter and a number. */
    send: (name, more = {}) =>
      api.send('POST', `/workflows/${file.key}/requests`, { name, customer: name[0], ...more }),
    started: async (count) => eventually(() => told().length >= count && told().map(([name]) => name)),
    async finishOldest(count = 1) {
      for (const until = released + count; released < until; released++) {
        const [, url] = await eventually(() => told()[released])
        await fetch(url, { method: 'POST' })
      }
    },
  }
}

async function sendAll(desk, names) {
  const replies = []
  for (const name of names.split(' ')) replies.push(await desk.send(name))
  return replies
}

test('no more than the limit run at once, however many are started at the same instant', async () => {
  let underWay = 0
  let most = 0
  const service = await outsideService(async () => {
    most = Math.max(most, ++underWay)
    await eventually(() => most >= 3)
    await new Promise((done) => setTimeout(done, 100))
    underWay--
    return {}
  })
  const file = draw({ call: action({ url: service.url }) }, ['start -> call'], {
    settings: { admission: { limit: 3 } },
  })
  await api.publish(file)
  const requests = await Promise.all(Array.from({ length: 20 }, () => api.start(file, {}, 50)))
  expect([most, new Set(requests.map(({ status }) => status))]).toEqual([3, new Set(['completed'])])
})

test('keys take turns, so a bulk sender does not starve those who come later', async () => {
  const desk = await counter({ limit: 1, key: 'input.customer' })
  await sendAll(desk, 'a1 a2 a3 a4 a5 a6')
  await desk.finishOldest(2)
  await desk.started(3)
  await sendAll(desk, 'b1 b2 c1')
  await desk.finishOldest(6)
  expect((await desk.started(9)).join(' ')).toBe('a1 a2 a3 a4 b1 c1 a5 b2 a6')
})

test('a stream of newcomers does not starve a key that is waiting', async () => {
  const desk = await counter({ limit: 1, key: 'input.customer' })
  await sendAll(desk, 'a1 a2')
  for (const newcomer of ['b1', 'c1', 'd1']) {
    await desk.send(newcomer)
    await desk.finishOldest()
  }
  expect(await desk.started(4)).toEqual(['a1', 'a2', 'b1', 'c1'])
})

test('a higher priority goes first', async () => {
  const desk = await counter({ limit: 1, priority: 'input.priority ?? 0' })
  await sendAll(desk, 'a1 a2')
  const urgent = await desk.send('a3', { priority: 5 })
  expect((await api.get(`/requests/${urgent.body.id}/progress`)).queuePlace).toBe(1)
  await desk.finishOldest(2)
  expect(await desk.started(3)).toEqual(['a1', 'a3', 'a2'])
  expect((await desk.send('a4', { priority: 'high' })).body.error.message).toContain('priority')
})

test('a key at its own limit holds up no other key', async () => {
  const desk = await counter({ limitPerKey: 1, key: 'input.customer' })
  const replies = await sendAll(desk, 'a1 a2 b1')
  expect(replies.map(({ body }) => [body.status, body.isQueued])).toEqual([
    ['running', false],
    ['running', true],
    ['running', false],
  ])
})

test('a full queue answers 429 with Retry-After and keeps nothing, and one key cannot fill it for the others', async () => {
  const desk = await counter({ limit: 1, key: 'input.customer', queueLimit: 3, queueLimitPerKey: 2 })
  const replies = await sendAll(desk, 'a1 a2 a3 a4 b1 c1')
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 429, 200, 429])
  expect(Number(replies[3].headers.get('retry-after'))).toBeGreaterThan(0)
  expect((await api.get(`/requests?workflow=${desk.file.key}`)).items.length).toBe(4)
})

test('the queue survives a power cut, and a request cancelled in it never starts', async () => {
  const desk = await counter({ limit: 1 })
  const [first, second] = await sendAll(desk, 'a1 a2 a3')
  await eventually(async () => (await api.steps(first.body)).some(({ node }) => node === 'hold'))
  await api.post(`/requests/${second.body.id}/cancel`)
  await studio.restart('SIGKILL')
  await api.post(`/requests/${first.body.id}/cancel`)
  expect(await desk.started(2)).toEqual(['a1', 'a3'])
  expect(await api.steps(second.body)).toEqual([])
})

test('publishing without the limit lets the queue go', async () => {
  const desk = await counter({ limit: 1 })
  await sendAll(desk, 'a1 a2 a3')
  await api.publish({ ...desk.file, settings: {} })
  expect((await desk.started(3)).toSorted()).toEqual(['a1', 'a2', 'a3'])
})
