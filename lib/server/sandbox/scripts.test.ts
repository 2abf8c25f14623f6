import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { limits } from '../../limits'
import { bundleWorker, openSandbox } from './testing/sandbox'

const workerFile = await bundleWorker()
const { run, runModule, close } = openSandbox(workerFile)
afterAll(close)

test.each([
  'export function execute({ input }) { return input * 2 }',
  'export const execute = async ({ input }) => (await input) * 2',
  'const two = await Promise.resolve(2); export const execute = ({ input }) => input * two',
])('%s runs', async (javascript) => {
  expect(await runModule(javascript, 21)).toEqual({ ok: true, value: 42 })
})

describe('isolation', () => {
  test('a script finds nothing of the host', async () => {
    const names = ['process', 'require', 'fetch', 'setTimeout', 'setInterval', 'WebAssembly', 'std', 'os']
    const probe =
      'const world = Math.random.constructor("return globalThis")(); return input.filter((name) => name in world)'
    expect((await run(probe, [...names, 'JSON'])).value).toEqual(['JSON'])
  })

  test.each(['import "node:path"; export const execute = () => 1', 'export const execute = () => import("node:path")'])(
    '%s is refused',
    async (javascript) => {
      expect((await runModule(javascript)).fault.detail).toContain('There is no shared module "node:path"')
    },
  )

  test('nothing that one script leaves reaches the next', async () => {
    const code =
      'const seen = [globalThis.left, {}.left]; globalThis.left = Object.prototype.left = 1; return seen.join()'
    for (let count = 0; count < 3; count++) expect((await run(code)).value).toBe(',')
  })

  test('scripts that start together draw different random numbers', async () => {
    const results = await Promise.all(Array.from({ length: 300 }, () => run('return Math.random()')))
    expect(new Set(results.map(({ value }) => value)).size).toBe(300)
  })

  test("dates are in UTC whatever the server's time zone", async () => {
    vi.stubEnv('TZ', 'America/Los_Angeles')
    onTestFinished(() => vi.unstubAllEnvs())
    const fresh = openSandbox(workerFile)
    onTestFinished(fresh.close)
    expect(new Date('2024-03-01').getDate()).toBe(29)
    const { value } = await fresh.run('return [new Date("2024-03-01").getDate(), new Date(2024, 2, 1)]')
    expect(value).toEqual([1, '2024-03-01T00:00:00.000Z'])
  })
})

describe('errors', () => {
  test.each([
    ['export function execute({ input }) {\n\n  throw new Error("No " + input)\n}', ' on line 3', 'Error: No Ann'],
    ['export async function execute() {\n  await 1\n  null.Ann\n}', ' on line 3', "cannot read property 'Ann'"],
    ['\nJSON.parse("Ann")', ' on line 2', 'SyntaxError'],
    ['\nlet Ann Ann', ' on line 2', 'SyntaxError'],
    ['export function execute({ input }) { throw { who: input } }', '', '{"who":"Ann"}'],
    ['export function execute() { throw null }', '', 'null'],
    ['export const execute = () => ({ get a() {\nthrow new Error("Ann") } })', ' on line 2', 'Ann'],
  ])('%j names the line, and keeps its text out of the message', async (javascript, where, detail) => {
    expect(await runModule(javascript, 'Ann')).toEqual({
      ok: false,
      retry: 'always',
      fault: { code: 'script_error', message: `The script failed${where}`, detail: expect.stringContaining(detail) },
    })
  })

  test('a huge error is cut short', async () => {
    expect((await run('throw new Error("x".repeat(1e6))')).fault.detail.length).toBeLessThan(2100)
  })

  test('a missing execute is named', async () => {
    expect((await runModule('export const run = () => 1')).fault.message).toContain('function named execute')
  })

  test.each(['export const execute = () => new Promise(() => {})', 'await new Promise(() => {})'])(
    '%s is reported, not waited for',
    async (javascript) => expect((await runModule(javascript)).fault.message).toContain('never settles'),
  )
})

describe('the console', () => {
  test('is collected, also from a script that fails', async () => {
    const { logs } = await run(`
      const loop = {}; loop.loop = loop
      console.log('a\\0b', 1, { id: 2n, set: new Set([NaN]) }); console.info(undefined, loop)
      console.warn('careful'); console.error(new TypeError('bad')); throw 1`)
    expect(logs).toEqual([
      'a\0b 1 {"id":"2n","set":["NaN"]}',
      'undefined [object Object]',
      'warn: careful',
      'error: TypeError: bad',
    ])
  })

  test('is bounded in lines and in length', async () => {
    const { logs } = await run('const line = "x".repeat(5000); for (let i = 0; i < 10000; i++) console.log(line)')
    expect(logs).toHaveLength(limits.scriptLogLines + 1)
    expect(logs[0]).toBe(`${'x'.repeat(limits.scriptLogLineLength)}…`)
    expect(logs.at(-1)).toBe('Only the first 100 lines are kept.')
  })
})
