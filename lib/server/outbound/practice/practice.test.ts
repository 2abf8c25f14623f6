import { expect, test } from 'vitest'
import { PRACTICE_ORIGIN } from '..'
import { client, serve } from '../testing/servers'

function practice() {
  const counts = new Map()
  const countCall = async (key) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key)
  const { send } = client([], { countCall })
  const order = (idempotencyKey, body = {}) =>
    send(`${PRACTICE_ORIGIN}/orders`, { method: 'POST', body }, { idempotencyKey })
  return { send, order }
}

test('with no host allowed, an order gets a number that is stable for its key', async () => {
  const { order } = practice()
  const [first, again, other] = await Promise.all([order('a'), order('a'), order('b')])
  expect(first.value).toMatchObject({
    status: 201,
    body: { orderNumber: expect.stringMatching(/^PO-\w{8}$/), status: 'confirmed' },
  })
  expect(again.value.body).toEqual(first.value.body)
  expect(other.value.body).not.toEqual(first.value.body)
})

test('a simulated outage fails the first attempt under each key, and no later one', async () => {
  const { order } = practice()
  for (const key of ['step-a', 'step-b']) {
    expect(await order(key, { simulateOutage: true })).toMatchObject({
      retry: 'always',
      fault: { message: 'The service answered 503 Service Unavailable', detail: expect.stringContaining('outage') },
    })
    expect((await order(key, { simulateOutage: true })).ok).toBe(true)
    expect((await order(key, { simulateOutage: true })).ok).toBe(true)
  }
})

test.each([
  ['/other', { method: 'POST', body: {} }, '404'],
  ['/orders', { method: 'GET' }, '405'],
  ['/orders', { method: 'POST' }, '400'],
  ['/vendor/orders', { method: 'POST', body: {} }, '422'],
  ['/customers?after=nobody', {}, '400'],
  ['/reports/slow?seconds=121', {}, '400'],
  ['/reports/slow?seconds=soon', {}, '400'],
])('%s with %j is answered %s', async (path, work, status) => {
  expect((await practice().send(PRACTICE_ORIGIN + path, work)).fault.message).toContain(status)
})

test('using it opens loopback to nothing else', async () => {
  const { send, order } = practice()
  const { url } = await serve()
  expect((await order('a')).ok).toBe(true)
  expect((await send(url)).fault.code).toBe('host_not_allowed')
})
