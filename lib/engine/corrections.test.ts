import { expect, test } from 'vitest'
import { action, draw, end, mapper, subworkflow, trigger } from '../workflow/testing/draw'
import { Library } from '../workflow/testing/library'
import { inspectStep } from '.'
import { Simulation } from './testing/simulation'

const number = (name) => ({ name, type: 'number' })
const sharing = (fields = [number('parts')]) =>
  draw({ start: trigger(fields), done: end('vars.total / input.parts') }, ['start -> done'], { vars: { total: 6 } })
const retry = (run, corrections) => run.repair('retry', 'done', { corrections })

test('a retry runs with the corrected input and variables', () => {
  const run = new Simulation(sharing(), { parts: 0 })
  retry(run, { input: { parts: 2 }, vars: { total: 10 } })
  expect(run.closing.output).toBe(5)
})

test('a retry whose cause is still there is blocked again, with the new error', () => {
  const run = new Simulation(sharing(), {})
  const first = run.standing.blockedBy
  retry(run, { input: { parts: 0 } })
  expect(run.status).toBe('blocked')
  expect(run.standing.blockedBy.code).not.toBe(first.code)
})

test('corrections that do not fit are refused with every cause, and change nothing', () => {
  const run = new Simulation(sharing(), { parts: 0 })
  const before = run.state
  const { fields } = retry(run, { input: { parts: 'two', colour: 1 }, vars: { total: 1, other: 1 } })
  expect(fields.map(({ field }) => field)).toEqual(['parts', 'colour', 'vars.other'])
  expect(run.state).toBe(before)
})

test('a field that the version no longer has does not stand in the way of a correction', () => {
  const run = new Simulation(sharing([number('parts'), number('old')]), { parts: 0, old: 1 })
  run.moveTo(sharing())
  retry(run, { input: { parts: 2 } })
  expect(run.closing.output).toBe(3)
})

test("in a sub-workflow, its own input and variables are shown and corrected, and the caller's stay", () => {
  const child = sharing()
  const nodes = { call: subworkflow(child, '{ parts: 0 }'), all: end('[steps.call, input.parts, vars.total]') }
  const file = draw(nodes, ['start -> call -> all'], { vars: { total: 1 } })
  const run = new Simulation(file, { parts: 9 }, { library: new Library(child) })
  expect(inspectStep(run.state.root, run.last('done').step)).toMatchObject({ input: { parts: 0 }, vars: { total: 6 } })
  retry(run, { input: { parts: 4 }, vars: { total: 8 } })
  expect(run.closing.output).toEqual([2, 9, 1])
})

test('a step that an admin fails leaves by its failure edge, and without one fails the request', () => {
  const pay = action({ method: 'POST' })
  const handled = new Simulation(draw({ pay, tell: mapper('steps.pay.error.code') }, ['start -> pay:failure -> tell']))
  const unhandled = new Simulation(draw({ pay }, ['start -> pay']))
  for (const run of [handled, unhandled]) {
    run.stall('pay')
    run.repair('fail', 'pay')
  }
  expect(handled.last('tell').output).toBe('outcome_unknown')
  expect(unhandled.closing).toMatchObject({ status: 'failed', error: { code: 'outcome_unknown' } })
})
