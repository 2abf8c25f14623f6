import { expect, test } from 'vitest'
import { action, approval, decision, draw, end, forEach, inside, trigger } from '../workflow/testing/draw'
import { likelyNext } from './outlook'
import { Simulation } from './testing/simulation'

const [ada, bo, cy] = ['ada', 'bo', 'cy'].map((name) => `${name}@example.test`)
const start = trigger([{ name: 'amount', type: 'number' }])

function nextIn(nodes, routes, knowledge = {}) {
  const run = new Simulation(draw({ start, first: approval([ada]), ...nodes }, routes), { amount: 900 })
  const all = { now: 0, seesHiddenNodes: false, seesComputedAssignees: true, ...knowledge }
  return likelyNext(run.plan, run.state, all).map(({ type, name, assignees }) => [type, name, ...assignees].join(' '))
}

const byRule = (when, more = {}) => [
  { size: { ...decision({ large: when }), ...more }, chief: approval([bo]), pay: action(), done: end() },
  ['start -> first:approved -> size:large -> chief:approved -> pay -> done', 'size:default -> pay'],
]

test('past a Decision that cannot be told, only what lies on all of its paths is claimed', () => {
  const open = ['depends size', 'step pay', 'end done']
  expect(nextIn(...byRule('input.amount > 500'))).toEqual(open)
  const input = { amount: 900 }
  expect(nextIn(...byRule('steps.first.decision == "approved"'), { input })).toEqual(open)
  expect(nextIn(...byRule('input.amount / 0 > 1'), { input })).toEqual(open)
  expect(nextIn(...byRule('input.amount > 500', { hidden: true }))[0]).toBe('depends ')
})

test('a Decision on the submitted form is told to those who may see that form', () => {
  expect(nextIn(...byRule('input.amount > 500'), { input: { amount: 900 } })).toEqual([
    `step chief ${bo}`,
    'step pay',
    'end done',
  ])
  expect(nextIn(...byRule('input.amount > 500'), { input: { amount: 5 } })).toEqual(['step pay', 'end done'])
})

test('the later turns of a sequence come first, and computed people are named only to those who may know', () => {
  const nodes = { first: approval([ada, bo, `{{ "${cy}" }}`], { rule: 'sequence' }), done: end() }
  const routes = ['start -> first:approved -> done']
  expect(nextIn(nodes, routes)).toEqual([`turn first ${bo}`, `turn first ${cy}`, 'end done'])
  expect(nextIn(nodes, routes, { seesComputedAssignees: false })).toEqual(['turn first', 'turn first', 'end done'])
})

test('refusals, hidden nodes and the inside of a loop that has not begun are left out', () => {
  const nodes = {
    sorry: action(),
    log: { ...action(), hidden: true },
    each: forEach('[]'),
    ...inside('each', { one: action() }),
  }
  const routes = ['start -> first:approved -> log -> each:body -> one', 'first:rejected -> sorry']
  expect(nextIn(nodes, routes)).toEqual(['step each'])
  expect(nextIn(nodes, routes, { seesHiddenNodes: true })).toEqual(['step log', 'step each'])
})
