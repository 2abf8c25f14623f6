import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import {
  action,
  approval,
  callback,
  delay,
  draw,
  end,
  forEach,
  form,
  inside,
  script,
  sync,
  trigger,
  update,
} from '../../lib/workflow/testing/draw'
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

const postTo = async (url, body) => (await fetch(url, { method: 'POST', body: JSON.stringify(body) })).status

async function orderFromVendor() {
  const vendor = await outsideService()
  const file = draw(
    {
      order: action({ url: vendor.url, method: 'POST', body: 'callbacks.reply' }),
      reply: callback(),
      done: end('steps.reply.body'),
    },
    ['start -> order -> reply -> done'],
  )
  await api.publish(file)
  const request = await api.start(file)
  const step = await eventually(async () => (await api.steps(request)).find(({ node }) => node === 'reply'))
  return { request, step, url: JSON.parse(vendor.calls[0].body) }
}

describe('a callback URL', () => {
  test('takes progress reports, and of answers at the same instant only one', async () => {
    const { request, step, url } = await orderFromVendor()
    expect([
      await postTo(`${url}/progress`, { percent: 10, message: 'Packing' }),
      await postTo(`${url}/progress`, { percent: 60 }),
    ]).toEqual([200, 200])
    expect(await api.get(`/requests/${request.id}/steps/${step.id}`)).toMatchObject({
      progress: { percent: 60, message: 'Packing' },
      callbackUrl: url,
    })

    const statuses = await Promise.all([0, 1, 2].map((n) => postTo(url, { n })))
    expect(statuses.toSorted()).toEqual([200, 409, 409])
    expect((await api.settled(request)).output).toEqual({ n: statuses.indexOf(200) })
  })

  test('answers nothing to a GET, or with any part of it changed', async () => {
    const { request, url } = await orderFromVendor()
    const altered = [
      url.replace('_1_', '_2_'),
      url.slice(0, -1),
      url.replace(/_1_./, (match) => (match.endsWith('A') ? '_1_B' : '_1_A')),
    ]
    expect(await Promise.all(altered.map((other) => postTo(other, {})))).toEqual([404, 404, 404])
    expect((await fetch(url)).status).toBe(405)
    expect((await api.get(`/requests/${request.id}`)).status).toBe('running')
  })
})

test('a callback, a delay and a loop under way all survive a power cut', async () => {
  const boss = await studio.addUser()
  const ordered = await orderFromVendor()
  const looping = draw(
    {
      each: forEach('range(100)', { concurrency: 1, collect: 'item * 2' }),
      ...inside('each', {
        note: update('seen', 'append', 'item'),
        pause: { kind: 'decision', config: { rules: [{ port: 'now', when: 'item == 80' }] } },
        ask: approval([boss.email]),
        wait: delay({ duration: 'PT0S' }),
      }),
      nap: delay({ duration: 'PT1S' }),
      done: end('[steps.each.results, vars.seen]'),
    },
    ['start -> each -> done', 'each:body -> note -> pause:now -> ask', 'pause:default -> wait', 'start -> nap -> done'],
    { vars: { seen: [] } },
  )
  await api.publish(looping)
  const request = await api.start(looping)
  await boss.api.taskOn(request)

  await studio.restart('SIGKILL')

  await boss.api.answer(request)
  await postTo(ordered.url, 'shipped')
  const numbers = Array.from({ length: 100 }, (_, n) => n)
  expect((await api.settled(request)).output).toEqual([numbers.map((n) => n * 2), numbers])
  expect((await api.settled(ordered.request)).output).toBe('shipped')
})

describe('a sync block straight after a form', () => {
  const amount = [{ name: 'amount', type: 'number', required: true }]
  const checking = (from) =>
    inside('gate', { check: script(`if (steps.${from}.amount > 100) throw new Error("That is over budget")`) })

  test('answers a start with 422 and what its script threw, and the same person can start again', async () => {
    const { api: member } = await studio.addUser()
    const file = draw({ start: trigger(amount), gate: sync(), ...checking('start'), wait: callback() }, [
      'start -> gate -> wait',
      'gate:body -> check',
    ])
    await api.publish(file)
    const startWith = (value, key) =>
      member.send('POST', `/workflows/${file.key}/requests`, { amount: value }, { 'idempotency-key': key })

    const refused = await startWith(500, 'first')
    expect([refused.status, refused.body.error]).toMatchObject([
      422,
      { code: 'sync_failed', node: 'gate', explanation: 'That is over budget' },
    ])
    expect((await member.get(`/requests/${refused.body.error.request}`)).status).toBe('failed')
    expect((await startWith(500, 'first')).body).toEqual(refused.body)
    expect((await startWith(50, 'second')).body.status).toBe('running')
  })

  test('answers a task with 422, and leaves that task open', async () => {
    const clerk = await studio.addUser()
    const file = draw(
      { ask: form([clerk.email], { fields: amount }), gate: sync(), ...checking('ask'), done: end('steps.ask') },
      ['start -> ask -> gate -> done', 'gate:body -> check'],
    )
    await api.publish(file)
    const request = await api.start(file)
    const task = await clerk.api.taskOn(request)
    const answer = async (body) => (await clerk.api.send('POST', `/tasks/${task.id}/answer`, body)).body

    expect(task.fields).toEqual(amount)
    expect((await answer({ decision: 'approve' })).error.message).toContain('values must be an object')
    expect((await answer({ values: {} })).error.fields).toEqual([{ field: 'amount', message: 'amount is required' }])
    expect((await answer({ values: { amount: 500 } })).error).toMatchObject({
      code: 'sync_failed',
      explanation: 'That is over budget',
    })
    expect((await answer({ values: { amount: 50 } })).status).toBe('answered')
    expect((await api.settled(request)).output).toEqual({ amount: 50 })
  })
})
