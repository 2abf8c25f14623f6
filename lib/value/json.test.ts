import { describe, expect, it } from 'vitest'
import { isEqual, own } from '.'

describe('isEqual', () => {
  it.each([
    [{ a: 1, b: [2] }, { b: [2], a: 1 }, true],
    [1e23, 10n ** 23n, true],
    [9007199254740992, 9007199254740993n, false],
    [1, '1', false],
    [0, false, false],
    [[], {}, false],
    [[1], [1, 2], false],
    [{ a: null }, { b: null }, false],
    [{}, { a: null }, false],
  ])('of %o and %o is %s, both ways round', (left, right, expected) => {
    expect([isEqual(left, right), isEqual(right, left)]).toEqual([expected, expected])
  })
})

describe('own', () => {
  it('finds nothing on the prototype', () => {
    expect(['a', 'constructor', '__proto__'].map((key) => own({ a: 1 }, key))).toEqual([1, undefined, undefined])
  })
})
