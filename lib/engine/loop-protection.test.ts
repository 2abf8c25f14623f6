import { expect, test } from 'vitest'
import { approval, decision, draw, end, update } from '../workflow/testing/draw'
import { Simulation } from './testing/simulation'

const counting = (settings = {}) =>
  draw(
    {
      count: update('n', 'add', '1'),
      more: decision({ yes: 'vars.n < input.to' }),
      done: end('vars.n'),
      aside: approval(),
    },
    ['start -> count -> more:yes -> count', 'more:default -> done', 'start -> aside'],
    { vars: { n: 0 }, settings },
  )

test('500 visits run', () => {
  expect(new Simulation(counting(), { to: 500 }).closing).toEqual({ status: 'completed', output: 500 })
})

test('the 501st visit does not run: what is open is cancelled, and the request is marked and has no output', () => {
  const run = new Simulation(counting(), { to: 501 })
  expect(run.closing).toEqual({ status: 'completed', override: { reason: 'loop_protection', node: 'count' } })
  expect([run.statuses('count').length, run.statuses('aside')]).toEqual([500, ['cancelled']])
})

test('a request stops at its step budget', () => {
  const run = new Simulation(counting(), { to: 100 }, { limits: { stepsPerRequest: 50 } })
  expect([run.closing.override.reason, run.steps.length]).toEqual(['step_budget', 50])
})

test.each([
  ['loop_protection', { visitsPerNode: 10 }],
  ['step_budget', { stepsPerRequest: 22 }],
])('with onRunaway: block, %s blocks, and a retry grants the allowance again', (code, limits) => {
  const run = new Simulation(counting({ onRunaway: 'block' }), { to: 15 }, { limits })
  expect(run.standing.blockedBy.code).toBe(code)
  run.repair('retry', run.standing.blockedBy.node)
  expect(run.closing.output).toBe(15)
})

test('one command runs at most 100 hops, and asks to be woken at once for the rest', () => {
  const run = new Simulation(counting(), { to: 500 }, { settle: false })
  expect([run.steps.length, run.standing.wakeAt]).toEqual([100, run.now])
})
