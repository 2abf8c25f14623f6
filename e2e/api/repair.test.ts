import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { limits } from '../../lib/limits'
import * as kinds from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { Installation } from '../support/installation'
import { NO_REPLY, outsideService } from '../support/outside-service'

const { action, approval, callback, draw, end, forEach, inside, mapper, subworkflow, sync, trigger, update } = kinds
const MORE_THAN_A_BATCH = limits.requestsPerBulkCall + 2
let studio
let api
let approver
beforeAll(async () => {
  studio = await Installation.launch()
  api = studio.admin
  approver = await studio.addUser()
})
afterAll(() => studio.remove())

const at = (request, path = '') => `/requests/${request.id}${path}`
const stepAt = async (request, node) => (await api.steps(request)).findLast((step) => step.node === node)
const repair = async (request, node, deed, body) =>
  api.send('POST', at(request, `/steps/${(await stepAt(request, node)).id}/${deed}`), body)
const notesOf = async (request) => (await api.get(at(request, '/progress'))).notes.filter(({ by }) => by)
const reasonsOf = async (request) => (await api.get(at(request, '/waiting'))).reasons
const refusalOf = ({ status, body }) => [status, body.error?.code]
const nextVersion = (file, nodes, routes, extra = {}) => api.publish(draw(nodes, routes, { key: file.key, ...extra }))

async function forkFrom(request, node, changes = {}) {
  return api.post(at(request, '/fork'), { step: (await stepAt(request, node)).id, ...changes })
}

async function varsAt(request, node) {
  return (await api.get(at(request, `/fork?step=${(await stepAt(request, node)).id}`))).vars
}

/** Gives how many each batch changed. */
async function inBatches(path, body) {
  const done = []
  let after
  do {
    const batch = await api.post(path, { ...body, after })
    expect(batch.refused).toEqual([])
    done.push(batch.done)
    after = batch.next
  } while (after)
  return done
}

describe('a blocked step', () => {
  test('is retried with checked corrections, and the history says who, when and why', async () => {
    const nodes = { start: trigger([{ name: 'parts', type: 'number' }]), done: end('vars.total / input.parts') }
    const request = await api.run(draw(nodes, ['start -> done'], { vars: { total: 6 } }), { parts: 0 })
    expect(refusalOf(await repair(request, 'done', 'retry', { input: { parts: 'two' } }))).toEqual([
      422,
      'invalid_input',
    ])

    const corrections = { input: { parts: 2 }, vars: { total: 10 } }
    await repair(request, 'done', 'retry', { ...corrections, reason: 'A typo' })
    const closed = await api.settled(request)
    expect(closed).toMatchObject({ input: { parts: 2 }, output: 5 })
    const note = { kind: 'retried', by: { id: request.requester.id }, at: closed.closedAt, text: 'A typo', corrections }
    expect(await notesOf(request)).toMatchObject([note])
  })

  test('shows what was sent without its secrets, is not retried in bulk by default, and can be failed', async () => {
    const bank = await outsideService(() => NO_REPLY)
    const pay = action({
      method: 'POST',
      url: `${bank.url}/pay/secret-in-the-path-0123?key=secret-query`,
      headers: { Authorization: 'Bearer secret-header' },
      body: '{ amount: 5 }',
      timeout: 'PT1S',
    })
    const request = await api.run(draw({ pay }, ['start -> pay']))
    const { text, body } = await api.send('GET', at(request, `/steps/${(await stepAt(request, 'pay')).id}`))
    expect(text).not.toContain('secret-')
    expect(body.sent).toEqual({
      method: 'POST',
      url: `${bank.url}/pay/[hidden]?key=[hidden]`,
      headers: ['Authorization'],
      body: { amount: 5 },
      idempotencyKey: bank.calls[0].headers['idempotency-key'],
    })
    expect(await reasonsOf(request)).toMatchObject([{ cause: 'blocked', remedy: expect.stringContaining('arrived') }])

    const group = { workflow: request.workflow, node: 'pay', code: 'outcome_unknown' }
    expect(refusalOf(await api.send('POST', '/blocked/retry', group))).toEqual([409, 'outcome_unknown'])
    expect((await repair(request, 'pay', 'fail', { reason: 'No record' })).body.status).toBe('failed')
    expect(await notesOf(request)).toMatchObject([{ kind: 'failed', text: 'No record' }])
    expect(bank.calls).toHaveLength(1)
  })
})

test('more than a batch of blocked requests are grouped, and each is retried, moved or cancelled once', async () => {
  const file = draw({ one: mapper('input.missing'), two: mapper('input.missing') }, ['start -> one -> two'])
  const oldest = await api.run(file)
  await Promise.all(Array.from({ length: MORE_THAN_A_BATCH - 1 }, () => api.start(file, {}, 30)))
  const groups = async () => (await api.get('/blocked/groups')).items.filter(({ workflow }) => workflow === file.key)
  const [{ code, ...group }] = await groups()
  const since = (await stepAt(oldest, 'one')).changedAt
  expect(group).toMatchObject({ node: 'one', requests: MORE_THAN_A_BATCH, steps: MORE_THAN_A_BATCH, since })

  const all = [limits.requestsPerBulkCall, 2]
  expect(await inBatches('/blocked/retry', { workflow: file.key, node: 'one', code })).toEqual(all)
  await nextVersion(file, { one: mapper(), two: mapper('input.missing') }, ['start -> one -> two'])
  expect((await api.get(`/workflows/${file.key}/move?from=1&to=2`)).items[0]).toMatchObject({
    steps: [{ node: 'one', status: 'blocked', isChanged: true }],
    refusals: [],
  })
  expect(await inBatches(`/workflows/${file.key}/move`, { from: 1, to: 2, retry: true, reason: 'Fix' })).toEqual(all)
  expect(await groups()).toMatchObject([{ node: 'two', requests: MORE_THAN_A_BATCH }])
  expect(await inBatches('/blocked/cancel', { workflow: file.key, node: 'two', code })).toEqual(all)
  expect(await groups()).toEqual([])
  expect(await notesOf(oldest)).toMatchObject([
    { kind: 'retried' },
    { kind: 'moved', text: 'Fix', versions: { from: 1, to: 2 } },
    { kind: 'retried' },
    { kind: 'cancelled' },
  ])
})

describe('a move', () => {
  test('keeps the admission place, frees it at the end, and leaves a history with removed nodes readable', async () => {
    const settings = { admission: { limit: 1 } }
    const ask = approval([approver.email])
    const file = draw({ old: update('n', 'add', '1'), ask }, ['start -> old -> ask'], { settings, vars: { n: 1 } })
    await api.publish(file)
    const [first, second] = [await api.start(file), await api.start(file)]
    await approver.api.taskOn(first)
    expect(await reasonsOf(first)).toMatchObject([
      { cause: 'person', sentence: expect.stringContaining(approver.name) },
    ])

    await nextVersion(file, { ask, done: end('vars.n') }, ['start -> ask:approved -> done'], {
      settings,
      vars: { n: 50 },
    })
    expect(refusalOf(await api.send('POST', at(second, '/move'), { version: 2 }))).toEqual([409, 'cannot_move'])
    expect((await api.post(at(first, '/move'), { version: 2 })).version).toBe(2)
    expect(await reasonsOf(second)).toMatchObject([{ cause: 'queue', sentence: expect.stringContaining('number 1') }])
    await approver.api.answer(first)
    expect((await api.settled(first)).output).toBe(2)
    await approver.api.taskOn(second)

    expect((await api.get(at(first, '/progress'))).steps.map(({ node }) => node)).toEqual([
      'start',
      'old',
      'ask',
      'done',
    ])
    expect(await varsAt(first, 'done')).toEqual({ n: 2 })
    await expect(forkFrom(first, 'old')).rejects.toThrow('cannot_fork')
  })

  test('brings a blocked sub-workflow the fix of its newer version', async () => {
    const child = draw({ done: end('input.missing') }, ['start -> done'])
    await api.publish(child)
    const file = draw({ call: subworkflow(child), all: end('steps.call') }, ['start -> call -> all'])
    const request = await api.run(file)
    await nextVersion(child, { done: end('7') }, ['start -> done'])
    await api.publish(file)
    await api.post(at(request, '/move'), { version: 2, retry: true })
    expect((await api.settled(request)).output).toBe(7)
    expect((await stepAt(request, 'done')).within).toBe(`${child.key}@2`)
  })
})

describe('a fork', () => {
  const add = (amount) => update('n', 'add', String(amount))
  const counting = (nodes, routes) => draw({ ...nodes, done: end('vars.n') }, routes, { vars: { n: 0 } })

  test('is a linked request that repeats no earlier call, and the closed one never changes', async () => {
    const shop = await outsideService(() => ({ json: 40 }))
    const nodes = { order: action({ url: shop.url, method: 'POST' }), done: end('steps.order.body + input.tip') }
    const origin = await api.run(draw(nodes, ['start -> order -> done']), { tip: 1 })
    const steps = await api.steps(origin)
    const forked = await forkFrom(origin, 'done', { input: { tip: 2 }, reason: 'Wrong tip' })

    expect([(await api.settled(forked)).output, shop.calls.length]).toEqual([42, 1])
    expect([await api.get(at(origin)), await api.steps(origin)]).toEqual([origin, steps])
    expect(await notesOf(forked)).toMatchObject([
      { kind: 'forked', text: 'Wrong tip', by: { id: origin.requester.id } },
    ])
    const relatives = async (request) => (await api.get(at(request, '/progress'))).relatives
    expect(await relatives(origin)).toMatchObject([{ relation: 'offspring', request: { id: forked.id } }])
    expect(await relatives(forked)).toMatchObject([{ relation: 'origin', request: { id: origin.id } }])
  })

  test('has the variables of its step: with loops and blocks that passed, without one that failed, in a fork of a fork too', async () => {
    const nodes = {
      first: add(1),
      each: forEach('[1, 2]'),
      ...inside('each', { inLoop: add(10) }),
      good: sync(),
      ...inside('good', { kept: add(100) }),
      bad: sync(),
      ...inside('bad', { lost: add(1000), bug: mapper('input.missing') }),
    }
    const bodies = ['each:body -> inLoop', 'good:body -> kept', 'bad:body -> lost -> bug']
    const origin = await api.run(counting(nodes, ['start -> first -> each -> good -> bad:failure -> done', ...bodies]))
    expect([await varsAt(origin, 'inLoop'), await varsAt(origin, 'done')]).toEqual([{ n: 1 }, { n: 121 }])

    const forked = await api.settled(await forkFrom(origin, 'done', { vars: { n: 5 } }))
    expect([forked.output, await varsAt(forked, 'done')]).toEqual([5, { n: 5 }])
    const again = await api.settled(await forkFrom(forked, 'good'))
    expect([again.output, await varsAt(again, 'each')]).toEqual([121, { n: 1 }])
  })

  test('keeps what earlier passes wrote, and not what later ones did', async () => {
    const nodes = { count: add(1), again: kinds.decision({ yes: 'vars.n < 3' }) }
    const origin = await api.run(counting(nodes, ['start -> count -> again:default -> done', 'again:yes -> count']))
    const second = (await api.steps(origin)).filter(({ node }) => node === 'count')[1]
    expect((await api.get(at(origin, `/fork?step=${second.id}`))).vars).toEqual({ n: 1 })
    const forked = await api.settled(await forkFrom(origin, 'done'))
    expect([await varsAt(forked, 'count'), await varsAt(forked, 'start')]).toEqual([{ n: 2 }, { n: 0 }])
  })

  test("counts an admin's correction from when it was made", async () => {
    const nodes = { need: mapper('vars.n > 5 ? 1 : input.missing'), beside: add(1) }
    const origin = await api.run(counting(nodes, ['start -> need -> done', 'start -> beside -> done']))
    await repair(origin, 'need', 'retry', { vars: { n: 10 } })
    expect([(await api.settled(origin)).output, await varsAt(origin, 'done')]).toEqual([10, { n: 10 }])
  })

  test('does not pay again by itself where a sub-workflow beside it had paid and was cut short', async () => {
    const bank = await outsideService()
    const child = draw({ pay: action({ url: bank.url, method: 'POST' }), hold: callback() }, ['start -> pay -> hold'])
    await api.publish(child)
    const file = draw({ call: subworkflow(child), ask: approval([approver.email]) }, ['start -> call', 'start -> ask'])
    await api.publish(file)
    const origin = await api.start(file)
    await eventually(async () => (await reasonsOf(origin)).some(({ cause }) => cause === 'callback'))
    await expect(forkFrom(origin, 'ask')).rejects.toThrow('request_open')
    await approver.api.answer(origin, 'reject')

    const forked = await forkFrom(origin, 'ask')
    await approver.api.answer(forked, 'reject')
    expect([forked.error.code, (await forkFrom(forked, 'ask')).error.code]).toEqual([
      'outcome_unknown',
      'outcome_unknown',
    ])
    expect(bank.calls).toHaveLength(1)
  })

  test('cannot start at a join that a refusal vetoed', async () => {
    const nodes = { check: mapper('input.missing'), tell: mapper(), other: mapper(), pay: mapper() }
    const origin = await api.run(
      draw(nodes, ['start -> check -> pay', 'start -> other -> pay', 'check:failure -> tell']),
    )
    await expect(forkFrom(origin, 'pay')).rejects.toThrow(/cannot_fork.*failed/)
  })

  test('that continues a completed request starts the live version with its final data', async () => {
    const nodes = { count: add(1), done: end('{ month: input.month + 1, n: vars.n }') }
    const origin = await api.run(draw(nodes, ['start -> count -> done'], { vars: { n: 0 } }), { month: 1 })
    await nextVersion({ key: origin.workflow }, nodes, ['start -> count -> done'], { vars: { n: 50 } })
    const next = await api.settled(await api.post(at(origin, '/continue')))
    expect(next).toMatchObject({ version: 2, output: { month: 3, n: 2 } })
    expect(await varsAt(next, 'count')).toEqual({ n: 1 })

    const failed = await api.run(draw({ done: end('1', 'failed') }, ['start -> done']))
    expect(refusalOf(await api.send('POST', at(failed, '/continue')))).toEqual([409, 'not_completed'])
  })
})

test('a bulk retry leaves out what joined the group after the admin looked at it', async () => {
  const gateway = await outsideService(() => ({ status: 504 }))
  const file = draw({ pay: action({ url: gateway.url, method: 'POST' }) }, ['start -> pay'])
  await api.run(file)
  const { workflow, node, code, latest } = (await api.get('/blocked/groups')).items.find(
    (group) => group.workflow === file.key,
  )
  await api.run(file)
  expect((await api.post('/blocked/retry', { workflow, node, code, latest, didNotHappen: true })).done).toBe(1)
})
