import { describe, expect, test } from 'vitest'
import { action, draw } from '../workflow/testing/draw'
import { diagnose } from './diagnosis'
import { Simulation } from './testing/simulation'

const MINUTE = 60_000

function toldToWait(ms, config = {}) {
  const run = new Simulation(draw({ call: action({ timeout: 'PT10S', ...config }) }, ['start -> call']))
  const turnAt = run.now + ms
  run.fail('call', { retry: 'always', turnAt })
  return { run, turnAt }
}

describe('a step that waits for its turn', () => {
  test('holds no worker and shows no error, and says what it waits for', () => {
    const { run } = toldToWait(MINUTE)
    run.pass(MINUTE / 2)
    expect(run.work).toEqual([])
    expect(run.last('call')).toMatchObject({ status: 'waiting', error: undefined })
    expect(diagnose(run.plan, run.state)).toMatchObject([{ cause: 'rate_limit' }])
  })

  test('comes back just before its turn, as the same attempt, with all of its time limit after the turn', () => {
    const { run, turnAt } = toldToWait(MINUTE, { method: 'POST' })
    run.pass(MINUTE - 1000)
    expect(run.workAt('call')).toMatchObject({ attempt: 1, turnAt, timeoutMs: 11_000 })
  })

  test('loses no time to a server that was down, or to a second wait', () => {
    const { run } = toldToWait(MINUTE)
    run.now += 10 * MINUTE
    run.send({ type: 'wake' })
    expect(run.workAt('call').timeoutMs).toBeGreaterThanOrEqual(10_000)
    run.fail('call', { retry: 'always', turnAt: run.now + MINUTE })
    run.pass(MINUTE - 1000)
    expect(run.workAt('call').attempt).toBe(1)
    expect(run.workAt('call').timeoutMs).toBeGreaterThanOrEqual(11_000)
  })

  test('keeps its retries, and a retry does not use the same turn', () => {
    const { run } = toldToWait(MINUTE, { retries: 1 })
    run.pass(MINUTE)
    run.fail('call', { retry: 'always' })
    run.pass(1000)
    expect(run.workAt('call').attempt).toBe(2)
    expect(run.workAt('call').turnAt).toBeUndefined()
  })
})
