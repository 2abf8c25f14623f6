import { writeFile } from 'node:fs/promises'
import { availableParallelism } from 'node:os'
import { pathToFileURL } from 'node:url'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { limits } from '../../limits'
import { Pace } from './pace'
import { Progress } from './progress'
import { bundleWorker, openSandbox } from './testing/sandbox'
import { Thread } from './thread'

const workerFile = await bundleWorker()
let run: ReturnType<typeof openSandbox>['run']
let close: () => Promise<void>
let workers = []
const noteWorker = (worker) => workers.push(worker)
const liveWorkers = () => workers.filter(({ threadId }) => threadId !== -1)

beforeEach(() => {
  workers = []
  vi.spyOn(Progress, 'create')
  process.on('worker', noteWorker)
  ;({ run, close } = openSandbox(workerFile))
})
afterEach(async () => {
  vi.useRealTimers()
  vi.restoreAllMocks()
  process.off('worker', noteWorker)
  await close()
  expect(liveWorkers().length).toBe(0)
})

const SPIN = 'for (;;);'
const STUCK = '"a".repeat(2e6).indexOf("a".repeat(1e6) + "b")'
const NO_DEADLINE = { timeoutMs: limits.functionDeadlineMs.max }
const untilRunning = (ticket) =>
  vi.waitFor(() => expect(Progress.create.mock.results[0].value.timedTicket()).toBe(ticket), 10_000)
const numbers = (count) => Array.from({ length: count }, (_, index) => index)
const echo = async (count) => (await Promise.all(numbers(count).map((n) => run('return input', n)))).map((r) => r.value)
/** No thread counts as held then, however busy the machine is. */
const stopChecks = () => vi.spyOn(Thread.prototype, 'check').mockImplementation(() => {})

test('bursts of short scripts share one thread, and each gets its own result', async () => {
  stopChecks()
  // On a busy machine, even these may take long.
  vi.spyOn(Pace.prototype, 'note').mockImplementation(() => {})
  for (let burst = 0; burst < 10; burst++) expect(await echo(16)).toEqual(numbers(16))
  expect(workers.length).toBe(1)
})

test.runIf(availableParallelism() > 1)('scripts of a few milliseconds are spread over the cores', async () => {
  stopChecks()
  const work = () => run('const end = Date.now() + 5; while (Date.now() < end);')
  for (const _ of numbers(16)) await work()
  expect(workers.length).toBe(1)
  const send = vi.spyOn(Thread.prototype, 'send')
  await Promise.all([work(), work()])
  expect(new Set(send.mock.contexts).size).toBe(2)
})

test('a lone slow script among short ones is no reason to spread them', () => {
  const pace = new Pace()
  for (const tookMs of [0.2, 5000, 0.2]) pace.note(tookMs)
  expect(pace.isWorthSpreading).toBe(false)
})

test('scripts on either side of a stuck one finish while it runs', async () => {
  const step = new AbortController()
  const before = echo(5)
  const stuck = run(STUCK, null, { ...NO_DEADLINE, signal: step.signal })
  expect(await Promise.all([before, echo(5)])).toEqual([numbers(5), numbers(5)])
  step.abort()
  expect((await stuck).fault.code).toBe('cancelled')
})

test('slow scripts get threads of their own, up to the limit', async () => {
  for (const _ of numbers(limits.scriptsAtOnce - 1)) void run(SPIN, null, NO_DEADLINE)
  expect(await echo(20)).toEqual(numbers(20))
  expect(workers.length).toBe(limits.scriptsAtOnce)
})

test('ending a thread loses none of the scripts that were sent with the cancelled one', async () => {
  stopChecks()
  const step = new AbortController()
  const first = run('return 1')
  const spinning = run(SPIN, null, { ...NO_DEADLINE, signal: step.signal })
  const after = echo(5)
  await untilRunning(1)
  step.abort()
  expect((await first).value).toBe(1)
  expect((await spinning).fault.code).toBe('cancelled')
  expect(await after).toEqual(numbers(5))
})

test('cancelling a script that has not begun leaves the running one alone', async () => {
  stopChecks()
  const step = new AbortController()
  const first = run('return 1')
  const running = run('const end = Date.now() + 200; while (Date.now() < end); return 2')
  const behind = run(SPIN, null, { ...NO_DEADLINE, signal: step.signal })
  await first
  step.abort()
  expect((await behind).fault.code).toBe('cancelled')
  expect((await running).value).toBe(2)
  expect(await echo(3)).toEqual(numbers(3))
})

test('a thread that dies fails only the script that it was running', async () => {
  stopChecks()
  const spinning = run(SPIN, null, NO_DEADLINE)
  const after = echo(5)
  await untilRunning(0)
  await workers[0].terminate()
  expect((await spinning).fault.code).toBe('sandbox_failed')
  expect(await after).toEqual(numbers(5))
})

test('a batch that is slow to arrive, as a large one is, is not taken back and sent again', async () => {
  const slowToReceive = `
    import { workerData } from 'node:worker_threads'
    import ${JSON.stringify(pathToFileURL(workerFile))}
    import { getEventListeners } from 'node:events'
    const [runBatch] = getEventListeners(workerData.port, 'message')
    workerData.port.off('message', runBatch).on('message', (batch) => setTimeout(runBatch, 200, batch))`
  await writeFile(`${workerFile}.slow.mjs`, slowToReceive)
  const slow = openSandbox(`${workerFile}.slow.mjs`)
  const send = vi.spyOn(Thread.prototype, 'send')
  expect((await slow.run('return 1')).value).toBe(1)
  expect(send).toHaveBeenCalledOnce()
  await slow.close()
})

test('a ticket is claimed or withdrawn, never both', () => {
  const server = Progress.create()
  const thread = new Progress(server.buffer)
  expect(thread.claim(0)).toBe(true)
  expect(server.withdrawBefore(3)).toBe(2)
  expect([1, 2, 3].map((ticket) => thread.claim(ticket))).toEqual([false, false, true])
  expect(server.withdrawBefore(4)).toBe(0)
})

test('a worker file that throws fails every script of a burst', async () => {
  await writeFile(`${workerFile}.broken.mjs`, 'throw new Error("Broken")')
  const broken = openSandbox(`${workerFile}.broken.mjs`)
  for (const { fault } of await Promise.all(numbers(3).map(() => broken.run('return 1')))) {
    expect(fault).toMatchObject({ code: 'sandbox_failed', detail: 'Error: Broken' })
  }
  await broken.close()
})

test('an idle thread ends, and the next script gets a new one', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  await echo(1)
  vi.advanceTimersByTime(30_000)
  await vi.waitFor(() => expect(liveWorkers().length).toBe(0), 10_000)
  expect(await echo(1)).toEqual([0])
})

test('a thread in which a script used much memory ends, even if it is never idle for long', async () => {
  await run('return new Uint8Array(50e6).length')
  const [swollen] = workers
  while (liveWorkers().includes(swollen)) expect(await echo(4)).toEqual(numbers(4))
  expect(await echo(4)).toEqual(numbers(4))
})

test('scripts of one batch see their own shared modules, each loaded afresh', async () => {
  const count = (start) =>
    run('return (await import("counter")).next()', null, {
      modules: { counter: `let count = ${start}; export const next = () => ++count` },
    })
  const results = await Promise.all([count(0), count(0), count(10), run('await import("counter")')])
  expect(results.map(({ value }) => value)).toEqual([1, 1, 11, undefined])
  expect(results[3].fault.detail).toContain('There is no shared module "counter"')
})
