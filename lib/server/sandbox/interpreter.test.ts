import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { limits } from '../../limits'
import { Interpreter } from './interpreter'
import { createJob } from './job'
import { assertKnownLayout } from './memory-image'
import { compileQuickJs, instantiate } from './quickjs'

const MEMORY_BYTES = 24 * 1024 * 1024
const MANY_LOCALS = Array.from({ length: 2000 }, (_, index) => `local${index} = input`).join()
const wasmModule = compileQuickJs()

async function openInterpreter() {
  const instance = await instantiate(wasmModule, MEMORY_BYTES)
  const interpreter = new Interpreter(instance, MEMORY_BYTES)
  const run = (body, timeoutMs = 25_000) => {
    const work = {
      javascript: `export async function execute({ input }) { ${body} }`,
      modules: { shared: 'export const seen = []' },
      argument: { input: { secret: 'Ann', id: 2n ** 60n } },
    }
    return interpreter.run(createJob(work, { timeoutMs, maxValueBytes: limits.valueBytes.default }), () => {})
  }
  const digest = () => createHash('sha1').update(new Uint8Array(instance.memory.buffer)).digest('hex')
  return { interpreter, run, digest }
}

test.each([
  ['returns its input', 'return input'],
  ['changes the built-ins', 'Object.prototype.left = input; JSON.parse = Array.prototype.map = null'],
  ['drops the host functions', 'delete Math.random; delete globalThis.console; for (let i = 0; i < 1e5; i++) [[]]'],
  ['changes a shared module', '(await import("shared")).seen.push(input)'],
  ['throws', 'console.log(input); throw new Error(input.secret)'],
  ['nests its calls deeply', 'const dive = (depth, value) => depth && dive(depth - 1, value) + 1; dive(500, input)'],
  ['fills the stack', `const dive = () => { let ${MANY_LOCALS}; return dive() + 1 }; dive()`],
  ['fills and frees much memory', 'input.secret.repeat(3e6).length'],
  ['waits for good', 'await new Promise(() => {})'],
  ['times out with promise jobs queued', 'for (;;) Promise.resolve(input).then(console.log), await null', 20],
])('after a script that %s, every byte is as it was and the host functions work', async (_, body, timeoutMs?) => {
  const { interpreter, run, digest } = await openInterpreter()
  const pristine = digest()
  run(body, timeoutMs)
  expect(digest()).not.toBe(pristine)
  expect(interpreter.reset()).toBe(true)
  expect(digest()).toBe(pristine)
  expect(run('console.log("next"); return [Math.random() < 1, (await import("shared")).seen]')).toEqual({
    ok: true,
    output: '[true,[]]',
    logs: ['next'],
  })
})

test('an interpreter that ran out of memory is not used again', async () => {
  const { interpreter, run } = await openInterpreter()
  expect(run('const all = []; for (;;) all.push(new ArrayBuffer(1e6))').fault.code).toBe('script_memory')
  expect(interpreter.reset()).toBe(false)
})

test('an interpreter is not used again after an exception of the host went through it', async () => {
  const { interpreter, run } = await openInterpreter()
  // Unlike a worker's, this thread's own stack overflows before QuickJS's does.
  expect(run('JSON.parse("[".repeat(1e6))').fault.detail).toContain('Maximum call stack size exceeded')
  expect(interpreter.reset()).toBe(false)
})

test('a memory of another layout is refused', () => {
  expect(() => assertKnownLayout(new WebAssembly.Memory({ initial: 256 }))).toThrow('unknown way')
})
