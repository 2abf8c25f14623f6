import { setImmediate as nextTick } from 'node:timers/promises'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Doorway } from './doorway'

beforeEach(() => vi.useFakeTimers({ toFake: ['performance'] }))
afterEach(() => vi.useRealTimers())

async function holding() {
  const doorway = new Doorway()
  const goOn = vi.fn()
  doorway.noteConnection()
  doorway.clear().then(goOn)
  const turns = async (count, isConnecting) => {
    for (let turn = 0; turn < count; turn++) await nextTick(isConnecting && doorway.noteConnection())
  }
  await turns(10, true)
  expect(goOn).not.toHaveBeenCalled()
  return { doorway, goOn, turns }
}

test('the engine stands still while connections keep coming, and no longer', async () => {
  const { doorway, goOn, turns } = await holding()
  await turns(3, false)
  expect(goOn).toHaveBeenCalled()
  expect(doorway.clear()).toBeUndefined()
})

test('an endless stream of connections does not stop the engine for good', async () => {
  const { goOn, turns } = await holding()
  vi.advanceTimersByTime(1000)
  await turns(3, true)
  expect(goOn).toHaveBeenCalled()
})
