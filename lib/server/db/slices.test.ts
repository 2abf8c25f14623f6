import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cut, join } from './slices'

test('a value that is cut and joined again is the same value', () => {
  const item = fc.jsonValue({ maxDepth: 2 })
  const text = fc
    .tuple(fc.string({ unit: 'binary', maxLength: 9 }), fc.nat(5000))
    .map(([piece, times]) => piece.repeat(times))
  const large = { maxLength: 200, maxKeys: 200, size: 'max' }
  const values = fc.oneof(
    text,
    fc.array(item, large),
    fc.dictionary(fc.oneof(fc.string(), fc.constant('__proto__')), item, large),
  )
  fc.assert(
    fc.property(values, (value) => {
      const { shape, slices, rest } = cut(value)
      expect(JSON.stringify(join(shape, slices, rest))).toBe(JSON.stringify(value))
    }),
    { seed: 1, numRuns: 100 },
  )
})
