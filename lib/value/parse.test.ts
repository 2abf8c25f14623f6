import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { limits } from '../limits'
import { isEqual, JsonError, parseJson, writeJson } from '.'

const LARGE = '9007199254740993'

describe('parseJson', () => {
  it.each([
    [LARGE, 9007199254740993n],
    [`-${LARGE}`, -9007199254740993n],
    [`${LARGE}.0`, 9007199254740993n],
    ['9007199254740992', 9007199254740992n],
    ['9007199254740991', 9007199254740991],
    ['0.30000000000000004', 0.30000000000000004],
    [`"${LARGE}"`, LARGE],
    [`[2e16, ${LARGE}, 1E16, "1e16", 1e2]`, [2e16, 9007199254740993n, 1e16, '1e16', 100]],
    [`["\\\\", ${LARGE}, "\\"", ${LARGE}]`, ['\\', 9007199254740993n, '"', 9007199254740993n]],
    [`{"a": [], "a": {}, "n": 1, "n": ${LARGE}}`, { a: {}, n: 9007199254740993n }],
  ])('reads %s exactly', (text, value) => {
    expect(parseJson(text)).toStrictEqual(value)
  })

  it.each(['', '{', '[1,]', '"open', 'NaN', '-', '1e999', `0${LARGE}`, `${LARGE}.`, `{${LARGE}: 1}`, `[${LARGE} 1]`])(
    'refuses %j',
    (text) => {
      expect(() => parseJson(text)).toThrow(JsonError)
    },
  )

  it.each(['1', LARGE])('keeps __proto__ as a key beside %s', (number) => {
    const text = `{"__proto__":{"n":${number}}}`
    const value = parseJson(text)
    expect(Object.getPrototypeOf(value)).toBe(Object.prototype)
    expect(writeJson(value)).toBe(text)
  })

  it('refuses nesting just past the limit, and counts no bracket in a string', () => {
    const nested = (depth) => `${'['.repeat(depth)}"[[["${']'.repeat(depth)}`
    expect(writeJson(parseJson(nested(limits.valueDepth)))).toBe(nested(limits.valueDepth))
    expect(() => parseJson(nested(limits.valueDepth + 1))).toThrow('nested more than 100 deep')
    expect(() => parseJson(nested(1_000_000))).toThrow(JsonError)
  })

  it('limits the digits of a number, not counting its sign', () => {
    const longest = '9'.repeat(limits.numberDigits)
    expect(parseJson(`-${longest}`)).toBe(-BigInt(longest))
    expect(() => parseJson(`${longest}9`)).toThrow('more than 1000 digits')
  })

  it('gives back whatever was written, however it was written', () => {
    const text = fc.string({ unit: fc.constantFrom(...'a1e"\\[{\n\0é', '\ud800', '\udc00') })
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(null, true, 1.2345678901234567e20),
        fc.double({ noNaN: true, noDefaultInfinity: true }),
        fc.bigInt(2n ** 53n, 2n ** 200n),
        text,
        fc.array(tie('value')),
        fc.dictionary(fc.oneof(text, fc.constantFrom('__proto__', 'toJSON')), tie('value')),
      ),
    }))
    fc.assert(
      fc.property(value, fc.boolean(), fc.boolean(), (original, pretty, sortKeys) =>
        isEqual(parseJson(writeJson(original, { pretty, sortKeys })), original),
      ),
      { seed: 1, numRuns: 1000 },
    )
  })
})
