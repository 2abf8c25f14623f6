import { statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { action, approval, delay, draw, end } from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { Installation, onPostgres } from '../support/installation'
import { NO_REPLY, outsideService } from '../support/outside-service'

let studio
beforeAll(async () => {
  studio = await Installation.launch()
})
afterAll(() => studio.remove())

async function begin(nodes, routes) {
  const file = draw(nodes, routes)
  await studio.admin.publish(file)
  return studio.admin.start(file)
}

test('after a power cut, tasks wait, timers fire, safe calls are repeated and payments are not', async () => {
  const boss = await studio.addUser()
  const reader = await outsideService((_, count) => (count === 1 ? NO_REPLY : { json: 'read' }))
  const bank = await outsideService(() => NO_REPLY)
  const asking = await begin({ ask: approval([boss.email]), done: end('"yes"') }, ['start -> ask:approved -> done'])
  const reading = await begin({ get: action({ url: reader.url }), done: end('steps.get.body') }, [
    'start -> get -> done',
  ])
  const paying = await begin({ pay: action({ url: bank.url, method: 'POST' }) }, ['start -> pay'])
  await eventually(() => reader.calls.length && bank.calls.length)
  const expiring = await begin({ ask: approval([boss.email], { timeout: 'PT1S' }), late: end('"late"') }, [
    'start -> ask:timeout -> late',
  ])

  await studio.restart('SIGKILL')

  await boss.api.answer(asking)
  const outcomes = await Promise.all(
    [asking, reading, expiring, paying].map((request) => studio.admin.settled(request)),
  )
  expect(outcomes.map(({ output, error }) => output ?? error.code)).toEqual(['yes', 'read', 'late', 'outcome_unknown'])
  expect(bank.calls.length).toBe(1)
  expect(reader.calls[1].headers['idempotency-key']).toBe(reader.calls[0].headers['idempotency-key'])
})

test('every request that was acknowledged before a power cut is there after it', async () => {
  const file = draw({ done: end('input.n') }, ['start -> done'])
  await studio.admin.publish(file)
  const acknowledged = []
  const keepStarting = async () => {
    for (let n = 0; n < 1000; n++) acknowledged.push(await studio.admin.start(file, { n }))
  }
  const callers = Promise.allSettled(Array.from({ length: 8 }, keepStarting))
  await eventually(() => acknowledged.length > 50)
  await studio.stop('SIGKILL')
  await callers
  await studio.start()
  for (const request of acknowledged) expect(await studio.admin.settled(request)).toEqual(request)
})

test('an orderly stop lets a payment in flight finish, and leaves the next one unsent for the next start', async () => {
  const bank = await outsideService(() => sleep(500, {}))
  const payment = () => action({ url: bank.url, method: 'POST' })
  const request = await begin({ first: payment(), second: payment() }, ['start -> first -> second'])
  await eventually(() => bank.calls.length)
  await studio.stop('SIGTERM')
  expect(bank.calls.length).toBe(1)
  await studio.start()
  expect([(await studio.admin.settled(request)).status, bank.calls.length]).toEqual(['completed', 2])
})

test.skipIf(process.platform === 'win32')('only its owner can read the master key', () => {
  expect(statSync(join(studio.dataFolder, 'master.key')).mode & 0o777).toBe(0o600)
})

test.skipIf(onPostgres)('a second server on one embedded data folder is refused, in one line', async () => {
  await expect(studio.addProcess('start')).rejects.toThrow(/^Another Throughline server is using[^\n]*$/)
  await expect(studio.addProcess('worker')).rejects.toThrow(/^A worker needs DATABASE_URL[^\n]*$/)
})

test('timers that came due while the server was down each fire once, and new requests are served meanwhile', async () => {
  const [napping, quick] = [
    draw({ nap: delay({ until: 'input.time' }), done: end() }, ['start -> nap -> done']),
    draw({ done: end() }, ['start -> done']),
  ]
  for (const file of [napping, quick]) await studio.admin.publish(file)
  const dueAt = Date.now() + 5000
  const times = Array.from({ length: 120 }, (_, index) => new Date(dueAt - index).toISOString())
  const requests = await Promise.all(times.map((time) => studio.admin.start(napping, { time })))
  await studio.stop('SIGKILL')
  await sleep(Math.max(dueAt - Date.now(), 0))
  await studio.start()

  expect((await studio.admin.start(quick, {}, 30)).status).toBe('completed')
  for (const request of requests) expect((await studio.admin.settled(request)).status).toBe('completed')
  const steps = `SELECT count(*) FROM "Step" JOIN "Request" ON "id" = "requestId" WHERE "workflowKey" = '${napping.key}'`
  expect(await studio.askDatabase(steps)).toBe(3 * times.length)
})

test('a call that takes longer than its lease is not taken for stalled', async () => {
  const slow = await outsideService(() => sleep(4500, {}))
  const request = await begin({ pay: action({ url: slow.url, method: 'POST' }) }, ['start -> pay'])
  expect([(await studio.admin.settled(request)).status, slow.calls.length]).toEqual(['completed', 1])
})
