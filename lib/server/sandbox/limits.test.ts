import { setTimeout as sleep } from 'node:timers/promises'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { limits } from '../../limits'
import { bundleWorker, openSandbox } from './testing/sandbox'

const workerFile = await bundleWorker()
let run: ReturnType<typeof openSandbox>['run']
let close: () => Promise<void>
beforeEach(() => {
  ;({ run, close } = openSandbox(workerFile))
})
afterEach(() => close())

const SPIN = 'for (;;);'
/** One native call that takes minutes and never looks at the clock. */
const STUCK = '"a".repeat(2e6).indexOf("a".repeat(1e6) + "b")'
const NO_DEADLINE = { timeoutMs: limits.functionDeadlineMs.max }
const works = { ok: true, value: 1 }
const fillEveryThread = (start) => Array.from({ length: limits.scriptsAtOnce }, start)

test.each([
  SPIN,
  'for (;;) try { for (;;); } catch {}',
  'for (;;) await null',
  'const again = () => Promise.resolve().then(() => { for (;;); }).catch(again); await again()',
  '/(a+)+$/.test("a".repeat(60) + "!")',
  'return { get a() { for (;;); } }',
  STUCK,
])('%s times out, and the next script works', async (body) => {
  expect((await run(body, null, { timeoutMs: 200 })).fault).toEqual({
    code: 'script_timeout',
    message: 'The script did not finish within 0.2 s',
  })
  expect(await run('return 1')).toEqual(works)
})

test('a script that times out keeps its logs', async () => {
  expect((await run(`console.log('here'); ${SPIN}`, null, { timeoutMs: 500 })).logs).toEqual(['here'])
})

test.each([
  'const all = []; for (;;) all.push({})',
  'const all = []; for (;;) all.push(new ArrayBuffer(1e6))',
  'const all = []; for (;;) try { all.push(new ArrayBuffer(1e6)) } catch {}',
  'new ArrayBuffer(1e9)',
  'let text = "x"; for (;;) text += text',
])('%s runs out of memory, and the next script works', async (body) => {
  expect((await run(body)).fault).toEqual({
    code: 'script_memory',
    message: 'The script needed more than 128 MB of memory',
  })
  expect(await run('return 1')).toEqual(works)
})

test('memory grows with the limit on values', async () => {
  const body = 'return new ArrayBuffer(200e6).byteLength'
  expect((await run(body, null, { maxValueBytes: limits.valueBytes.max })).value).toBe(200e6)
  expect((await run(body)).fault.code).toBe('script_memory')
})

test.each(['const dive = () => dive() + 1; dive()', 'JSON.parse("[".repeat(1e6))', 'eval("(".repeat(1e5))'])(
  '%s overflows only its own stack',
  async (body) => {
    expect((await run(body)).fault.message).toBe('The script nested its calls too deeply on line 1')
    expect((await run('const depth = (n) => n && depth(n - 1) + 1; return depth(2000)')).value).toBe(2000)
  },
)

test('a spinning script holds up no other', async () => {
  const step = new AbortController()
  const spinning = run(SPIN, null, { ...NO_DEADLINE, signal: step.signal })
  for (let count = 0; count < 20; count++) expect(await run('return 1')).toEqual(works)
  step.abort()
  expect((await spinning).fault.code).toBe('cancelled')
})

test('time spent waiting for a thread does not count, even when every thread has to be ended', async () => {
  const stuck = fillEveryThread(() => run(STUCK, null, { timeoutMs: 2000 }))
  expect(await run('return 1', null, { timeoutMs: 1000 })).toEqual(works)
  for (const { fault } of await Promise.all(stuck)) expect(fault.code).toBe('script_timeout')
})

test('cancelling frees the threads of running scripts and drops waiting ones', async () => {
  const steps = [...fillEveryThread(() => new AbortController()), new AbortController()]
  const spinning = steps.map(({ signal }) => run(SPIN, null, { ...NO_DEADLINE, signal }))
  const waiting = run('return 1')
  await sleep(1000)
  for (const step of steps.reverse()) step.abort()
  for (const { fault } of await Promise.all(spinning)) expect(fault.code).toBe('cancelled')
  expect(await waiting).toEqual(works)
})

test('a script that finished in time is not timed out because the server was busy', async () => {
  await run('return 1')
  const result = run('const end = Date.now() + 200; while (Date.now() < end); return 1', null, { timeoutMs: 1000 })
  await sleep(100)
  await new Promise(setImmediate)
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2000)
  expect(await result).toEqual(works)
})

test('closing ends what runs, and refuses what comes after', async () => {
  const spinning = run(SPIN, null, NO_DEADLINE)
  await close()
  expect((await spinning).fault.code).toBe('cancelled')
  expect((await run('return 1')).fault.code).toBe('cancelled')
})

test('a missing worker file is a fault, not a hang', async () => {
  const broken = openSandbox(`${workerFile}.missing`)
  expect((await broken.run('return 1')).fault.code).toBe('sandbox_failed')
  await broken.close()
})
