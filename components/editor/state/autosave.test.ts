import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { CallError, UNREACHABLE } from '@/lib/queries/client'
import { Autosave } from './autosave'

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

/** Each save waits until the test answers it. */
function setUp() {
  const saves = []
  const send = (file, revision) => new Promise((resolve, reject) => saves.push({ file, revision, resolve, reject }))
  const autosave = new Autosave(send, 'opened', 1)
  const sent = () => saves.map(({ file, revision }) => `${file}@${revision}`)
  const edit = (file, thenWaitMs = 1000) => {
    autosave.change(file)
    return vi.advanceTimersByTimeAsync(thenWaitMs)
  }
  const answer = (reply) => {
    if (reply.code) saves.at(-1).reject(new CallError(reply))
    else saves.at(-1).resolve(reply)
    return vi.advanceTimersByTimeAsync(3000)
  }
  return { autosave, sent, edit, answer, status: () => autosave.state.getState().status }
}

test('one save is in flight at a time, and the next carries the latest edit on the new revision', async () => {
  const { sent, edit, answer, status } = setUp()
  for (const file of ['a', 'b', 'c']) await edit(file)
  expect(sent()).toEqual(['a@1'])
  await answer({ revision: 2 })
  expect(status()).toBe('saving')
  await answer({ revision: 3 })
  expect([sent(), status()]).toEqual([['a@1', 'c@2'], 'saved'])
})

test('typing without a pause is still saved', async () => {
  const { sent, edit } = setUp()
  for (let stroke = 0; stroke < 50; stroke++) await edit(`text ${stroke}`, 100)
  expect(sent()).toHaveLength(1)
})

test('a save whose reply was lost is sent again before a newer one', async () => {
  const { sent, edit, answer } = setUp()
  await edit('a')
  await edit('b')
  await answer(UNREACHABLE)
  await answer({ revision: 2 })
  expect(sent()).toEqual(['a@1', 'a@1', 'b@2'])
})

test('after a conflict nothing is sent until the author chooses', async () => {
  const { autosave, sent, edit, answer, status } = setUp()
  await edit('a')
  await answer({ code: 'stale_draft', message: '' })
  await edit('b')
  await autosave.flush()
  expect([sent(), status()]).toEqual([['a@1'], 'conflict'])
  void autosave.overwrite(5)
  expect(sent()).toEqual(['a@1', 'b@5'])
})

test('a refused draft is not sent again, but the next edit is', async () => {
  const { sent, edit, answer, status } = setUp()
  await edit('a')
  await answer({ code: 'too_large', message: '' })
  expect(status()).toBe('refused')
  await edit('b')
  expect(sent()).toEqual(['a@1', 'b@1'])
})
