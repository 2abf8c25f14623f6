import fc from 'fast-check'
import { afterAll, describe, expect, test } from 'vitest'
import { limits } from '../../limits'
import { measure, parseJson, writeJson } from '../../value'
import { bundleWorker, openSandbox } from './testing/sandbox'

const { run, close } = openSandbox(await bundleWorker())
afterAll(close)

describe('values survive both ways:', () => {
  test('large integers as BigInt', async () => {
    const result = await run('return [typeof input.ids[0], input.ids[0] + 2n, typeof input.ids[1], 5n]', {
      ids: [9007199254740993n, 7],
    })
    expect(result).toEqual({ ok: true, value: ['bigint', 9007199254740995n, 'number', 5] })
  })

  test('U+0000, lone surrogates and __proto__ keys', async () => {
    const json = String.raw`{"__proto__":{"__proto__":9007199254740993,"a\u0000":"\ud800x\u0000\udc00😀"},"toJSON":1}`
    const { value } = await run('return [input, Object.keys(input)]', parseJson(json))
    expect(writeJson(value)).toBe(`[${json},["__proto__","toJSON"]]`)
  })

  test('any JSON', async () => {
    const values = fc.tuple(fc.jsonValue({ stringUnit: 'binary' }), fc.bigInt())
    await fc.assert(
      fc.asyncProperty(values, async (generated) => {
        const input = parseJson(writeJson(generated))
        expect(writeJson((await run('return input', input)).value)).toBe(writeJson(input))
      }),
      { seed: 1, numRuns: 300 },
    )
  })

  test.each([
    ['ASCII', 'a'.repeat(12 * 1024 * 1024)],
    ['wide characters', '日本語\n'.repeat(3 * 1024 * 1024)],
  ])('a 12 MB text of %s', async (_, text) => {
    const result = await run('return { text: input + "!" }', text)
    expect(result.fault).toBeUndefined()
    expect(result.value.text === `${text}!`).toBe(true)
  })
})

test.each([
  ['undefined', null],
  ['{ a: undefined, b: "" }', { b: '' }],
  ['[new Date(0)]', ['1970-01-01T00:00:00.000Z']],
  ['new (class { total = 1 })', { total: 1 }],
  ['{ toJSON: () => "mine" }', 'mine'],
  ['((part) => [part, part])({})', [{}, {}]],
  ['"!text"', '!text'],
])('returning %s gives %j', async (code, value) => {
  expect(await run(`return ${code}`)).toEqual({ ok: true, value })
})

test.each([
  ['{ lines: [1, { total: 0 / 0 }] }', 'NaN', 'result.lines[1].total'],
  ['{ "ann@example.test": -1 / 0 }', 'infinite', 'result["ann@example.test"]'],
  ['{ a: {}, f() {} }', 'a function', 'result.f'],
  ['[1, undefined]', 'undefined', 'result[1]'],
  ['new Array(2)', 'undefined', 'result[0]'],
  ['[Symbol()]', 'a symbol', 'result[0]'],
  ['{ m: new Map() }', 'a Map', 'result.m'],
  ['new Set()', 'a Set', 'result'],
  ['[new Date("never")]', 'an invalid date', 'result[0]'],
  ['[Promise.resolve()]', 'await', 'result[0]'],
  ['[/a/]', 'other than plain data', 'result[0]'],
  ['[10n ** 1000n]', '1000 digits', 'result[0]'],
  ['((a) => (a.self = a))({})', 'contains itself', 'result.self'],
])('returning %s is refused, with the place in the detail alone', async (code, what, place) => {
  const { fault, retry } = await run(`return ${code}`)
  expect(fault).toEqual({ code: 'script_result', message: expect.stringContaining(what), detail: `At ${place}` })
  expect(fault.message).not.toContain('ann@')
  expect(retry).toBe('never')
})

test('the depth limit is exact', async () => {
  const nest = (depth) => run('let list = []; while (--input) list = [list]; return list', depth)
  expect(measure((await nest(limits.valueDepth)).value).depth).toBe(limits.valueDepth)
  expect((await nest(limits.valueDepth + 1)).fault.message).toContain('nested more than 100 deep')
})

test('the size limit is the one that the engine measures', async () => {
  const input = { rows: [{ id: 9007199254740993n, note: 'a\n' }, null, true, 1.5] }
  const { size } = measure(input)
  expect((await run('return input', input, { maxValueBytes: size })).ok).toBe(true)
  expect((await run('return input', input, { maxValueBytes: size - 1 })).fault.code).toBe('script_result')
})

test('a result that holds one part a vast number of times is refused as too large', async () => {
  const { fault } = await run('let a = ["x".repeat(9999)]; for (let i = 0; i < 60; i++) a = [a, a]; return a')
  expect(fault).toMatchObject({ code: 'script_result', message: "The script's result is larger than 16 MB" })
})

test('a script that tampers with the built-ins cannot hand back what is not JSON', async () => {
  const { fault } = await run('JSON.stringify = () => "oops"; return [1]')
  expect(fault.code).toBe('script_result')
})
