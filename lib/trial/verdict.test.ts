import { describe, expect, test } from 'vitest'
import {
  action,
  approval,
  decision,
  draw,
  end,
  forEach,
  form,
  inside,
  mapper,
  script,
  sync,
  trigger,
} from '../workflow/testing/draw'
import { stagerOf, Tester, worldOf } from './testing/rehearsal'
import { judge } from './verdict'

const amount = { name: 'amount', type: 'number', label: 'Amount', required: true }

function purchase({ start = trigger([amount]), limit = 500, ...nodes } = {}, routes = []) {
  return draw(
    {
      start,
      size: decision({ large: `input.amount > ${limit}` }),
      boss: approval(),
      pay: action(),
      done: end('steps.pay.body'),
      ...nodes,
    },
    routes.length > 0 ? routes : ['start -> size:large -> boss:approved -> pay -> done', 'size:default -> pay'],
  )
}

async function scenarioOf(input) {
  const tester = new Tester(purchase(), input)
  await tester.run()
  if (tester.needAt('boss')) await tester.answer('boss')
  await tester.giveReply('pay', 'paid')
  return tester.scenario
}

async function scenarioFrom(tester) {
  await tester.run()
  return tester.scenario
}

const check = (scenario, file, world = worldOf()) => judge(scenario, stagerOf(file), world, {})

describe('a scenario', () => {
  test('passes on the draft that it was made on, and when a call is changed or data nodes come and go', async () => {
    const scenario = await scenarioOf({ amount: 900 })
    const routes = ['start -> extra -> size:large -> boss:approved -> pay -> done', 'size:default -> pay']
    for (const file of [
      purchase(),
      purchase({ pay: action({ url: 'https://other.example/' }) }),
      purchase({ extra: mapper() }, routes),
    ]) {
      expect(await check(scenario, file)).toEqual({ outcome: 'same' })
    }
  })

  test('names the node at which it turns, and what it then lacks', async () => {
    expect(await check(await scenarioOf({ amount: 300 }), purchase({ limit: 100 }))).toEqual({
      outcome: 'another_path',
      node: 'size',
      message: '"size" leaves by large, where it left by default.',
      thenLacks: '"boss" needs an answer, which was never recorded.',
    })
  })

  test('notices an approval that is no longer asked for, although no port differs', async () => {
    const { nodes, ...file } = purchase({}, ['start -> size:large -> pay -> done', 'size:default -> pay'])
    const verdict = await check(await scenarioOf({ amount: 900 }), {
      ...file,
      nodes: nodes.filter(({ id }) => id !== 'boss'),
    })
    expect(verdict).toMatchObject({ outcome: 'another_path', message: 'It no longer reaches "boss".' })
  })

  test('notices an edge that leads elsewhere', async () => {
    const file = purchase({ audit: action() }, [
      'start -> size:large -> boss:approved -> pay -> done',
      'size:default -> audit -> pay',
    ])
    expect((await check(await scenarioOf({ amount: 1 }), file)).message).toBe(
      'From "size" it goes by default to "audit", where it did not go before.',
    )
  })

  test.each([
    ['another output', { done: end('"changed"') }, 'another_result', 'another output'],
    [
      'another status',
      { done: end('steps.pay.body', 'rejected') },
      'another_path',
      'It is rejected, where it was completed',
    ],
    ['an error', { done: end('steps.pay.body.missing') }, 'another_path', '"done" is blocked, where it succeeded'],
    ['another approver', { boss: approval(['bob@example.test']) }, 'unknown', 'never recorded'],
    ['a stricter form', { start: trigger([{ ...amount, max: 10 }]) }, 'another_path', 'Amount must be at most 10'],
    [
      'a new required field',
      { start: trigger([amount, { name: 'why', type: 'text', required: true }]) },
      'unknown',
      'requires why',
    ],
  ])('notices %s', async (_, change, outcome, words) => {
    expect(await check(await scenarioOf({ amount: 900 }), purchase(change))).toMatchObject({
      outcome,
      message: expect.stringContaining(words),
    })
  })

  test.each([
    ['before', ['start -> size:large -> pay -> boss:approved -> done', 'size:default -> done']],
    ['beside', ['start -> size:large -> pay -> done', 'size:large -> boss:approved -> done', 'size:default -> done']],
  ])('notices a payment that now comes %s its approval', async (_, routes) => {
    expect(await check(await scenarioOf({ amount: 900 }), purchase({}, routes))).toMatchObject({
      outcome: 'another_path',
      message: '"pay" no longer waits for "boss".',
    })
  })

  test('outlives a renamed rule, and a call that is put in a sync block', async () => {
    const nodes = {
      size: decision({ big: 'input.amount > 500' }),
      block: sync(),
      ...inside('block', { pay: action() }),
    }
    const routes = ['start -> size:big -> boss:approved -> block -> done', 'size:default -> block:body -> pay']
    expect(await check(await scenarioOf({ amount: 900 }), purchase(nodes, routes))).toEqual({ outcome: 'same' })
  })

  test('follows a renamed field that has no label, into its pins too', async () => {
    const drawing = (name) => {
      const fields = [{ name, type: 'number' }]
      const ask = { ...form(undefined, { fields }), pin: { output: { [name]: 2 } } }
      return draw({ start: trigger(fields), ask, done: end(`input.${name} + steps.ask.${name}`) }, [
        'start -> ask -> done',
      ])
    }
    expect(await check(await scenarioFrom(new Tester(drawing('n'), { n: 1 })), drawing('m'))).toEqual({
      outcome: 'same',
    })
  })

  test('outlives new ids and field names', async () => {
    const drawing = (loop, ask, field) =>
      draw(
        {
          start: trigger([{ ...amount, name: field }]),
          [loop]: { ...forEach(`[input.${field}]`, { collect: `item + steps.${ask}.${field}` }), name: 'Loop' },
          ...inside(loop, { [ask]: { ...form(undefined, { fields: [{ ...amount, name: field }] }), name: 'Ask' } }),
          done: end(`steps.${loop}.results`),
        },
        [`start -> ${loop} -> done`, `${loop}:body -> ${ask}`],
      )
    const tester = new Tester(drawing('each', 'ask', 'amount'), { amount: 1 })
    await tester.run()
    await tester.answer('ask', 'submit', { amount: 2 })
    const { scenario } = tester
    expect(await check(scenario, drawing('lines', 'confirm', 'total'))).toEqual({ outcome: 'same' })
  })

  test('runs a script again only if its code or its data has changed', async () => {
    const drawing = (code) => draw({ roll: script(code), done: end('steps.roll') }, ['start -> roll -> done'])
    let rolls = 0
    const world = worldOf(() => ++rolls)
    const scenario = await scenarioFrom(new Tester(drawing('return Math.random()'), {}, { world }))
    expect(await check(scenario, drawing('return Math.random()'), world)).toEqual({ outcome: 'same' })
    expect(await check(scenario, drawing('return 2'), world)).toMatchObject({ outcome: 'another_result' })
  })

  test('keeps the pins that it was made with', async () => {
    const drawing = (pin) => draw({ get: { ...action(), pin }, done: end('steps.get.body') }, ['start -> get -> done'])
    const scenario = await scenarioFrom(new Tester(drawing({ output: { body: 1 } })))
    for (const pin of [undefined, { output: { body: 2 } }])
      expect(await check(scenario, drawing(pin))).toEqual({ outcome: 'same' })
  })
})
