import { setImmediate as nextTick } from 'node:timers/promises'
import { afterEach, expect, test, vi } from 'vitest'
import { limits } from '../../limits'
import { Intake } from './intake'

const { atOnce, atOncePerWorkflow, inLine, waitMs } = limits.intake

afterEach(() => vi.useRealTimers())

/** Starts that end only when told to. `begun` has the workflow of each, in order. */
function holding(intake) {
  const [begun, ends] = [[], []]
  const send = (workflow, count) => {
    for (let sent = 0; sent < count; sent++)
      intake.inTurn(workflow, () => new Promise((end) => begun.push(workflow) && ends.push(end)))
  }
  return { begun, send, endOne: () => nextTick(ends.shift()()) }
}

test('a workflow whose starts are stuck is refused once its line is long, and keeps no other out', async () => {
  const intake = new Intake()
  holding(intake).send('stuck', atOncePerWorkflow + inLine - 1)
  expect(intake.isOverloadedFor('stuck')).toBe(false)
  holding(intake).send('stuck', 1)
  expect([intake.isOverloadedFor('stuck'), intake.isOverloadedFor('other')]).toEqual([true, false])
  expect(await intake.inTurn('other', async () => 'taken')).toBe('taken')
})

test('a short line that does not move counts as overload, until it has moved', async () => {
  vi.useFakeTimers({ toFake: ['performance'] })
  const intake = new Intake()
  const { send, endOne } = holding(intake)
  send('slow', atOncePerWorkflow + 1)
  await nextTick()
  vi.advanceTimersByTime(waitMs + 1)
  expect(intake.isOverloadedFor('slow')).toBe(true)
  await endOne()
  expect(intake.isOverloadedFor('slow')).toBe(false)
})

test('workflows take turns when all places are in use', async () => {
  const { begun, send, endOne } = holding(new Intake())
  for (let index = 0; index < atOnce; index++) send(`first ${index}`, 1)
  send('flood', 100)
  send('rare', 1)
  await nextTick()
  expect(begun.length).toBe(atOnce)
  for (let ended = 0; ended < 3; ended++) await endOne()
  expect(begun.slice(atOnce)).toEqual(['flood', 'rare', 'flood'])
})

test('a start that fails gives its place back', async () => {
  const intake = new Intake()
  const failing = Array.from({ length: 2 * atOnce }, () => intake.inTurn('w', () => Promise.reject(new Error('no'))))
  expect(new Set((await Promise.allSettled(failing)).map(({ status }) => status))).toEqual(new Set(['rejected']))
})
