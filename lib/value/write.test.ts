import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { writeJson } from '.'

describe('writeJson', () => {
  it('writes every digit of a bigint, and leaves out keys that hold undefined', () => {
    expect(writeJson({ id: 9007199254740993n, gone: undefined, list: [undefined] })).toBe(
      '{"id":9007199254740993,"list":[null]}',
    )
  })

  it('escapes U+0000 and half a surrogate pair, so that any database can hold the text', () => {
    expect(writeJson('\0\ud800')).toBe('"\\u0000\\ud800"')
  })

  it('gives the same text for any order of keys when asked to', () => {
    expect(writeJson({ b: { d: 1, c: 2 }, a: 3 }, { sortKeys: true })).toBe('{"a":3,"b":{"c":2,"d":1}}')
  })

  it('lays out a value with a bigint as the built-in writer lays out one without', () => {
    fc.assert(
      fc.property(fc.jsonValue(), fc.boolean(), (value, pretty) => {
        expect(writeJson([1n, value], { pretty })).toBe(JSON.stringify([1, value], null, pretty ? 2 : 0))
      }),
      { seed: 2 },
    )
  })
})
