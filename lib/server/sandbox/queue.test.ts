import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, onTestFinished, test, vi } from 'vitest'
import { eventually } from '../../../e2e/support/api-client'
import { createSandbox } from '.'

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc')

test('a script that is cancelled in the queue lets go of its argument before its turn', async () => {
  // Nothing is sent to a thread, as if all were busy.
  vi.useFakeTimers({ toFake: ['setImmediate'] })
  const sandbox = createSandbox({ workerFile: 'never-started.js' })
  onTestFinished(async () => {
    await sandbox.close()
    vi.useRealTimers()
  })
  const queue = (signal) => {
    const work = { type: 'script' }
    sandbox.run(work, { signal })
    return new WeakRef(work)
  }
  const cancelling = new AbortController()
  const [waiting, cancelled] = [queue(new AbortController().signal), queue(cancelling.signal)]
  // An error as the reason would hold on to this test's stack.
  cancelling.abort('cancelled')

  await eventually(() => {
    collectGarbage()
    return cancelled.deref() === undefined
  })
  expect(waiting.deref()).toBeDefined()
})
