import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { add, compare } from '.'
import { failure, run } from './testing/run'

const narrow = (integer) => (Number.isSafeInteger(Number(integer)) ? Number(integer) : integer)
const scaled = (integer, places) => Number(`${integer}e-${places}`)

describe('decimal arithmetic', () => {
  it.each([
    ['0.1 + 0.2', 0.3],
    ['0.3 - 0.1', 0.2],
    ['1.1 * 1.1', 1.21],
    ['0.3 / 0.1', 3],
    ['0.3 % 0.1', 0],
    ['-7 % 2', -1],
    ['1e-30 / 4', 2.5e-31],
    ['1 / 3e40', 3.333333333333333e-41],
    ['9007199254740991 + 2', 9007199254740993n],
    ['9007199254740993 - 2', 9007199254740991],
    ['18014398509481986 / 2', 9007199254740993n],
    ['9007199254740993 + 0.4', 9007199254740993n],
    ['2 ** 64', 18446744073709551616n],
    ['2 ** -3', 0.125],
    ['(-1) ** (10 ** 500 + 1)', -1],
    ['0 ** 0', 1],
    ['round(1.05 ** 360, 2)', 42476396.41],
    ['0 * -1', 0],
    ['round(-0.4)', 0],
    ['round(2.675, 2)', 2.68],
    ['ceil(-1.5)', -1],
    ['(1.005).toFixed(2)', '1.01'],
    ['(-0.001).toFixed(2)', '0.00'],
    ['9007199254740993.0.toFixed(1)', '9007199254740993.0'],
    ['number("+1e+2")', 100],
    ['number("1e+2")', 100],
    ['number("9007199254740993")', 9007199254740993n],
    ['9007199254740993 == 9007199254740992', false],
  ])('gives the right value for %s', (source, value) => {
    expect(run(source)).toBe(value)
  })

  it.each([
    ['1 / 0', 'division_by_zero'],
    ['1.5 % 0', 'division_by_zero'],
    ['0 ** -1', 'division_by_zero'],
    ['10 ** 1000', 'number_range'],
    ['9 ** 9 ** 9', 'number_range'],
    ['0.5 ** 1e15', 'number_range'],
    ['1e300 ** 2.5', 'number_range'],
    ['1e-300 * 1e-300', 'number_range'],
    ['number("1e999999999")', 'number_range'],
    ['sqrt(-1)', 'invalid_argument'],
  ])('refuses %s', (source, code) => {
    expect(failure(source).code).toBe(code)
  })

  it('agrees with counting in cents', () => {
    const cents = fc.integer({ min: -9_999_999, max: 9_999_999 })
    fc.assert(
      fc.property(cents, cents, (a, b) => {
        const results = run('[input.a + input.b, input.a - input.b, input.a * input.b]', {
          a: scaled(a, 2),
          b: scaled(b, 2),
        })
        expect(results).toEqual([scaled(a + b, 2), scaled(a - b, 2), scaled(a * b, 4)])
      }),
      { seed: 3, numRuns: 500 },
    )
  })

  it('agrees with BigInt on either side of 2^53', () => {
    const integers = fc.oneof(...[20n, 54n, 200n].map((bits) => fc.bigInt(-(2n ** bits), 2n ** bits)))
    fc.assert(
      fc.property(integers, integers.filter(Boolean), (a, b) => {
        const input = { a: narrow(a), b: narrow(b) }
        const results = run('[input.a * input.b, input.a % input.b, input.a * input.b / input.b]', input)
        expect(results).toEqual([a * b, a % b, a].map(narrow))
        expect(add(input.a, input.b)).toBe(narrow(a + b))
        expect(compare(input.a, input.b)).toBe(Math.sign(Number(a - b)))
      }),
      { seed: 4, numRuns: 500 },
    )
  })

  it('takes a number with an exponent for the integer that it spells', () => {
    expect(compare(1e23, 10n ** 23n)).toBe(0)
    expect(run('unique([input.n, 10 ** 23]).length', { n: 1e23 })).toBe(1)
  })
})
