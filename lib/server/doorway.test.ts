import { setImmediate as nextTick } from 'node:timers/promises'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Doorway } from './doorway'

beforeEach(() => vi.useFakeTimers({ toFake: ['performance'] }))
afterEach(() => vi.useRealTimers())

async function holding() {
  const doorway = new Doorway()
  const goOn = vi.fn()
  doorway.noteConnection()
  doorway.pause().then(goOn)
  const turns = async (count, isConnecting) => {
    for (let turn = 0; turn < count; turn++) await nextTick(isConnecting && doorway.noteConnection())
  }
  await turns(10, true)
  expect(goOn).not.toHaveBeenCalled()
  return { goOn, turns }
}

test('commits wait while connections keep coming, and no longer', async () => {
  const { goOn, turns } = await holding()
  await turns(3, false)
  expect(goOn).toHaveBeenCalled()
})

test('an endless stream of connections does not stop commits for good', async () => {
  const { goOn, turns } = await holding()
  for (let slow = 0; slow < 10; slow++) {
    vi.advanceTimersByTime(100)
    await turns(1, true)
  }
  expect(goOn).toHaveBeenCalled()
})
