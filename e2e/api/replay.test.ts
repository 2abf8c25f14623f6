import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import {
  action,
  approval,
  callback,
  decision,
  delay,
  draw,
  end,
  forEach,
  form,
  inside,
  mapper,
  merge,
  script,
  subworkflow,
  sync,
  trigger,
  update,
} from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { Installation } from '../support/installation'
import { outsideService } from '../support/outside-service'

let studio
let ada
let bob

beforeAll(async () => {
  studio = await Installation.launch()
  ;[ada, bob] = await Promise.all([studio.addUser('member'), studio.addUser('member')])
})
afterAll(() => studio.remove())

async function replayOn(draft, { key }, api = studio.admin) {
  await studio.admin.save({ ...draft, key })
  return api.get(`/workflows/${key}/replay`)
}

const findings = ({ groups }) => groups.map(({ outcome, node, requests }) => [outcome, node, requests.length])

describe('a purchase, after six real requests', () => {
  let service
  let live
  const purchase = ({ limit = 500, ...nodes } = {}) =>
    draw(
      {
        start: trigger([{ name: 'amount', type: 'number', required: true }]),
        tax: script('return input.amount * 1'),
        size: decision({ large: `steps.tax > ${limit}` }),
        boss: approval([ada.email, bob.email]),
        pay: action({ method: 'POST', url: service.url, body: '{ sum: input.amount, at: now(), id: request.id }' }),
        done: end('steps.pay.body'),
        ...nodes,
      },
      ['start -> tax -> size:large -> boss:approved -> pay -> done', 'size:default -> pay'],
    )

  beforeAll(async () => {
    service = await outsideService((_, count) => ({ json: { receipt: count } }))
    live = purchase()
    await studio.admin.publish(live)
    for (const amount of [50, 200, 300]) await studio.admin.start(live, { amount }, 30)
    for (const [amount, decision] of [
      [600, 'approve'],
      [700, 'reject'],
    ]) {
      const request = await studio.admin.start(live, { amount })
      await ada.api.answer(request, decision)
      await studio.admin.settled(request)
    }
    await ada.api.taskOn(await studio.admin.start(live, { amount: 800 }))
  })

  test('an unchanged draft goes the same way, open requests included', async () => {
    expect(await replayOn(purchase(), live)).toMatchObject({ replayed: 6, outcomes: { same: 6 }, groups: [] })
  })

  test('a lower limit turns those that it should, and what follows is not guessed', async () => {
    const report = await replayOn(purchase({ limit: 100 }), live)
    expect(report.outcomes).toEqual({ same: 4, another_path: 2, another_result: 0, unknown: 0 })
    expect(report.groups).toMatchObject([{ node: 'size', thenLacks: expect.stringContaining('never recorded') }])
  })

  test('a changed script is really run', async () => {
    const report = await replayOn(purchase({ tax: script('return input.amount * 2') }), live)
    expect(findings(report)).toEqual([['another_path', 'size', 1]])
  })

  test.each([
    ['another call', () => ({ pay: action({ method: 'POST', url: `${service.url}/v2` }) }), [['unknown', 'pay', 4]]],
    [
      'a second signature',
      () => ({ boss: approval([ada.email, bob.email], { rule: 'all' }) }),
      [['unknown', 'boss', 1]],
    ],
    [
      'somebody new to ask',
      () => ({ boss: approval(['role:admin'], { allowRequester: true }) }),
      [['unknown', 'boss', 3]],
    ],
    ['a script that reads the clock', () => ({ tax: script('return Date.now()') }), [['unknown', 'tax', 6]]],
    ['another output', () => ({ done: end('"paid"') }), [['another_result', 'done', 4]]],
  ])('%s is reported for just the requests that it touches', async (_, change, expected) => {
    expect(findings(await replayOn(purchase(change()), live))).toEqual(expected)
  })

  test('nothing was sent, stored or asked of anybody', async () => {
    expect(service.calls).toHaveLength(4)
    expect((await studio.admin.get(`/requests?workflow=${live.key}`)).items).toHaveLength(6)
    expect((await bob.api.get('/tasks')).items).toHaveLength(1)
  })

  test('an author learns nothing of requests that they may not see', async () => {
    const { api } = await studio.addUser('author')
    expect(await replayOn(purchase({ limit: 100 }), live, api)).toMatchObject({
      replayed: 0,
      groups: [],
      leftOut: { notVisible: 6 },
    })
  })

  test('a scenario refuses a publish until it passes, and goes with the request that it came from', async () => {
    const path = `/workflows/${live.key}`
    const request = (await studio.admin.get(`/requests?workflow=${live.key}&status=completed`)).items.at(-1)
    const { recording } = await studio.admin.get(`/requests/${request.id}/recording`)
    await studio.admin.save({ ...purchase(), key: live.key })
    await studio.admin.post(`${path}/scenarios`, { name: 'Small order', recording })
    expect((await studio.admin.send('POST', `${path}/scenarios`, { name: 'small ORDER', recording })).status).toBe(422)

    await studio.admin.save({ ...purchase({ limit: 10 }), key: live.key })
    const { status, body } = await studio.admin.send('POST', `${path}/publish`)
    expect([status, body.error.problems]).toMatchObject([422, [{ code: 'scenario', node: 'size' }]])
    expect((await studio.admin.publish({ ...purchase({ limit: 100 }), key: live.key })).version).toBe(2)
    expect(await studio.admin.get(`${path}/replay`)).toMatchObject({ groups: [], leftOut: { alreadyDifferent: 2 } })

    await studio.admin.send('DELETE', `/requests/${request.id}`)
    expect((await studio.admin.get(`${path}/scenarios`)).items).toEqual([])
  })
})

test('loops, blocks, sub-workflows, send-backs, callbacks, races and failures are all repeated from their history', async () => {
  const service = await outsideService(({ url }) => (url === '/broken' ? { status: 500 } : { json: { url } }))
  const child = draw({ get: action({ url: `${service.url}/{{ input.n }}` }), done: end('steps.get.body') }, [
    'start -> get -> done',
  ])
  await studio.admin.publish(child)
  const file = draw(
    {
      each: forEach('[1, 2, 3]', { collect: 'steps.child' }),
      ...inside('each', {
        block: sync(),
        ...inside('block', { child: subworkflow(child, '{ n: item }'), count: update('n', 'add', '1') }),
      }),
      broken: action({ url: `${service.url}/broken`, retries: 1, retryDelay: 'PT0.01S' }),
      fill: form([ada.email], { fields: [{ name: 'text', type: 'text' }] }),
      ask: approval([bob.email]),
      tell: action({ method: 'POST', url: `${service.url}/tell`, body: 'callbacks.wait' }),
      wait: callback(),
      slow: delay({ duration: 'P1D' }),
      first: merge('first'),
      late: approval([bob.email], { timeout: 'PT0.2S' }),
      done: end('[steps.each.results, vars.n, steps.fill.text, steps.wait?.body]'),
    },
    [
      'start -> each -> broken:failure -> fill -> ask:approved -> tell -> wait -> first -> late:timeout -> done',
      'ask:approved -> slow -> first',
      'ask:sent_back -> fill',
      'each:body -> block:body -> child -> count',
    ],
    { vars: { n: 0 } },
  )
  await studio.admin.publish(file)
  const request = await studio.admin.start(file)
  for (const [text, decision] of [
    ['first', 'send_back'],
    ['second', 'approve'],
  ]) {
    await ada.api.post(`/tasks/${(await ada.api.taskOn(request)).id}/answer`, { values: { text } })
    await bob.api.answer(request, decision)
  }
  const told = await eventually(() => service.calls.find(({ url }) => url === '/tell'))
  await fetch(JSON.parse(told.body), { method: 'POST', body: '{"ok":true}' })
  expect((await studio.admin.settled(request)).status).toBe('completed')
  expect((await replayOn(file, file)).outcomes).toMatchObject({ same: 1 })

  const changing = (id, config) => ({
    ...file,
    nodes: file.nodes.map((node) => (node.id === id ? { ...node, config: { ...node.config, ...config } } : node)),
  })
  expect(findings(await replayOn(changing('broken', { retries: 5 }), file))).toEqual([['unknown', 'broken', 1]])
  expect(findings(await replayOn(changing('late', { timeout: 'PT1H' }), file))).toEqual([['unknown', 'late', 1]])
  expect(findings(await replayOn(changing('ask', { timeout: 'PT0.001S' }), file))).toEqual([['another_path', 'ask', 1]])
})

test('a failure that came before any call is not taken for the reply to one, and a repaired request is left out', async () => {
  const drawing = (field) =>
    draw({ get: action({ url: `https://service.example/{{ input.${field} }}` }), note: mapper() }, [
      'start -> get -> note',
    ])
  const file = drawing('typo')
  const repaired = await studio.admin.run(file, { id: 1 })
  await studio.admin.post(`/requests/${repaired.id}/steps/${(await studio.admin.steps(repaired)).at(-1).id}/skip`, {
    output: {},
  })
  await studio.admin.start(file, { id: 2 }, 30)
  const report = await replayOn(drawing('id'), file)
  expect([findings(report), report.leftOut.changedByHand]).toEqual([[['unknown', 'get', 1]], 1])
})

test.each([
  ['a node', approval(['nobody@example.test'])],
  ['a function in an expression', mapper('addDays("someday", 1)')],
])('a request that was blocked by an error of %s is repeated', async (_, node) => {
  const file = draw({ node }, ['start -> node'])
  expect((await studio.admin.run(file)).status).toBe('blocked')
  expect((await replayOn(file, file)).outcomes.same).toBe(1)
})
