// What the examples do over days, or when calls fail, which no test of a running server can wait for.
import { describe, expect, test } from 'vitest'
import { Simulation } from '../../../engine/testing/simulation'
import { readExample } from './examples'

const DAY_MS = 86_400_000

describe('a leave request that is sent on the Friday before Christmas', () => {
  /** With the people that its note suggests for real use. */
  function send() {
    const { file } = readExample('leave-request')
    Object.assign(file.nodes.find(({ id }) => id === 'approval').config, {
      assignees: ['lead@example.test'],
      escalateTo: ['hr@example.test'],
    })
    const input = { kind: 'Holiday', firstDay: '2031-02-03', lastDay: '2031-02-04', days: 2 }
    return new Simulation(file, input, { now: Date.parse('2030-12-20T16:00+01:00') })
  }

  test('is reminded of on working days, escalated on the third, and lapses unbooked on the fifth', () => {
    const run = send()
    run.pass(30 * DAY_MS)
    const daysOf = (wanted) => [
      ...new Set(run.events.filter(({ type }) => type === wanted).map(({ at }) => new Date(at).getUTCDate())),
    ]
    expect(daysOf('task_reminded')).toEqual([23, 24, 27, 30])
    expect(daysOf('task_opened')).toEqual([20, 27])
    expect(daysOf('request_closed')).toEqual([31])
    expect(run.closing).toMatchObject({ status: 'failed', error: { node: 'lapsed' } })
    expect(run.performed).toEqual([])
  })

  test('is booked on the word of whom it was escalated to', () => {
    const run = send()
    run.pass(8 * DAY_MS)
    run.answer('approval', 'approve', 'hr@example.test')
    run.succeed('book', { body: { reference: 'ABS-1' } })
    expect(run.closing).toMatchObject({ status: 'completed', output: { reference: 'ABS-1', workingDays: 2 } })
  })
})

test('in the nightly sync, each customer that fails blocks one of four places, as its note says', () => {
  const run = new Simulation(readExample('nightly-sync').file, { includeClosed: true })
  const items = Array.from({ length: 10 }, (_, index) => ({ id: `C-${index}`, name: 'Elm', email: 'a@elm.example' }))
  run.succeed('read', { items, pages: 1 })
  for (const placesLeft of [3, 2, 1, 0]) {
    run.fail('write')
    expect(run.work).toHaveLength(placesLeft)
  }
})
