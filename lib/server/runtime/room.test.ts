import { setImmediate as nextTick } from 'node:timers/promises'
import { afterEach, expect, test, vi } from 'vitest'
import { Room } from './room'

afterEach(() => vi.useRealTimers())

test('one free place wakes one request, and goes to the next if that one does not take it', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const room = new Room(1)
  room.take(1)
  const woken = []
  const wake = (name, places) =>
    room.whenFree(async (hasRoom) => {
      woken.push([name, hasRoom])
      await nextTick()
      room.take(places)
    })
  const waking = [wake('cancelled', 0), wake('working', 1), wake('left', 0)]
  room.giveBack(1)
  await Promise.all(waking.slice(0, 2))
  vi.runAllTimers()
  await waking[2]
  expect(woken).toEqual([
    ['cancelled', true],
    ['working', true],
    ['left', false],
  ])
})
