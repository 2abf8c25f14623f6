import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Watchers } from './watchers'

const MINUTE = 60_000

// No timer goes off unless a test says so, and a wait that needed one would never end.
beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }))
afterEach(() => vi.useRealTimers())

test('news that comes during a look is not missed', async () => {
  const watchers = new Watchers()
  let looks = 0
  await watchers.wait('r', 'settled', MINUTE, async () => {
    watchers.announce('r', 'settled')
    return ++looks === 2
  })
  expect(looks).toBe(2)
})

test('a caller who hangs up leaves no timer behind', async () => {
  const caller = new AbortController()
  const waiting = new Watchers().wait('r', 'settled', MINUTE, async () => false, caller.signal)
  await vi.advanceTimersByTimeAsync(1)
  caller.abort()
  await waiting
  expect(vi.getTimerCount()).toBe(0)
})

test('news that is lost only delays the caller', async () => {
  let isThere = false
  const ended = vi.fn()
  new Watchers().wait('r', 'settled', MINUTE, async () => isThere).then(ended)
  await vi.advanceTimersByTimeAsync(1)
  isThere = true
  await vi.advanceTimersByTimeAsync(5000)
  expect(ended).toHaveBeenCalledOnce()
})
