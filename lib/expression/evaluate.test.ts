import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { parseJson, writeJson } from '../value'
import { ExpressionError } from '.'
import { functionDocs, methodDocs } from './library'
import { failure, run } from './testing/run'

const input = { a: { b: 1 }, none: null, zero: 0, name: 'Ada', list: [3, 1, 2] }

describe('missing fields', () => {
  it.each([
    ['input.x?.y', null],
    ['input.a?.y', null],
    ['input.none?.y.z', null],
    ['input.x?.trim().length', null],
    ['input.list?.[9]', null],
    ['item?.id', null],
    ['item ?? 1', 1],
    ['input.x.y.z ?? 1', 1],
    ['input.x.trim() ?? 1', 1],
    ['input.x ?? input.y ?? 1', 1],
    ['(input.x.y).z ?? 1', 1],
    ['input.a[input?.x] ?? 1', 1],
    ['input.list.at(9) ?? 1', 1],
    ['input.list.find(n => n > 9).id ?? 1', 1],
    ['input.zero ?? 1', 0],
    ['false && input.x', false],
  ])('are tolerated in %s', (source, value) => {
    expect(run(source, input)).toEqual(value)
  })

  it.each([
    ['input.ammount', 'input.ammount is missing'],
    ['input.x.y?.z', 'input.x is missing'],
    ['input?.a.x', 'input?.a.x is missing'],
    ['input.x || 1', 'input.x is missing'],
    ['input.none.y', 'input.none.y is missing: it is read from null'],
    ['(input.none?.y).z', '(input.none?.y).z is missing: it is read from null'],
    ['input.a[input.x] ?? 1', 'input.x is missing'],
    ['input.list.map(n => n.x) ?? 1', 'n.x is missing: it is read from a number'],
    ['(input.x + 1) ?? 1', 'input.x is missing'],
    ['input.list[-1]', 'input.list[-1] is missing'],
    ['[input.a].map(({ c }) => c)', 'c is missing'],
    ['item.id', 'item is not available here'],
  ])('are an error in %s', (source, message) => {
    expect(failure(source, input)).toMatchObject({ code: 'missing_field', message })
  })

  it('lists the keys that do exist in the detail', () => {
    expect(failure('1 + input.a.c', input)).toMatchObject({
      position: 4,
      detail: 'Looked for "c". The object has "b".',
    })
  })
})

describe('types', () => {
  it.each([
    '1 < "2"',
    'null >= 0',
    'true + 1',
    '"a" + null',
    '"a" + [1]',
    '[1] + [2]',
    '"3" - 1',
    '-"3"',
    '1 < 2 < 3',
    '[1, "a"].sort()',
    '[2, 1].sort((a, b) => a > b)',
    '[1, null].join()',
    'sum([1, "2"])',
    'max([null])',
    'text(null)',
    '(1).trim()',
    '[...null]',
    '{ ...[1] }',
    '1 in [1]',
  ])('are not converted in %s', (source) => {
    expect(failure(source).code).toBe('type_mismatch')
  })

  it.each([
    'number("")',
    'number("12 kg")',
    'number("0x10")',
    'avg([])',
    'max([])',
    'range(0, 1, 0)',
    'abs(...[1, 2])',
  ])('give no NaN, Infinity or silent 0 in %s', (source) => {
    expect(failure(source).code).toBe('invalid_argument')
  })

  it('quotes the part that failed', () => {
    expect(failure('1 + input.zero * input.name', input)).toMatchObject({
      position: 4,
      message: 'input.zero * input.name: * needs two numbers, not a number and text. Convert text with number()',
    })
  })
})

describe('arrow functions', () => {
  it.each([
    [
      '[1, 2].map(a => [10, 20].map(b => a + b))',
      [
        [11, 21],
        [12, 22],
      ],
    ],
    ['[1].map(a => [[5].map(a => a), a])', [[[5], 1]]],
    ['[1].map(input => input)', [1]],
    ['[1, 2].reduce((sum, n) => sum + n)', 3],
    ['entries({ a: 1 }).map(([key, value]) => key + value)', ['a1']],
    ['[[1, 2, 3]].map(([, ...rest]) => rest)', [[2, 3]]],
    ['[{ a: { b: 1 }, c: 2 }].map(({ a: { b }, ...rest }) => [b, rest])', [[1, { c: 2 }]]],
    ['[0, 1, "", "a", null].filter(Boolean)', [1, 'a']],
    ['[1.26].map(Math.round)', [1]],
  ])('evaluate %s', (source, value) => {
    expect(run(source)).toEqual(value)
  })

  it('never change the data', () => {
    expect(run('[input.list.sort(), input.list.reverse(), input.list]', input)).toEqual([
      [1, 2, 3],
      [2, 1, 3],
      [3, 1, 2],
    ])
  })
})

describe('__proto__ and constructor', () => {
  const data = parseJson('{"__proto__":{"admin":true}}')

  it.each(['input.__proto__', 'input.constructor', '"a".constructor', '[].__proto__', '[].map', '{}.toString'])(
    'are not inherited in %s',
    (source) => {
      expect(failure(source).code).toBe('missing_field')
    },
  )

  it.each([
    '{ __proto__: { admin: true } }',
    '{ ["__proto__"]: input.__proto__ }',
    '{ ...input }',
    'fromEntries(entries(input))',
    '[input].map(({ ...rest }) => rest)[0]',
    'parseJson(toJson(input))',
  ])('stay keys in %s', (source) => {
    const result = run(source, data)
    expect(writeJson(result)).toBe('{"__proto__":{"admin":true}}')
    expect(Object.getPrototypeOf(result)).toBe(Object.prototype)
  })

  it('can name a group', () => {
    expect(writeJson(run('groupBy(["__proto__", "constructor"], k => k)'))).toBe(
      '{"__proto__":["__proto__"],"constructor":["constructor"]}',
    )
  })
})

describe('every function and method, given any data', () => {
  const SECRET = 's3cret'
  const scalars = fc.constantFrom(
    null,
    true,
    0,
    -1,
    2.5,
    73737,
    1e300,
    2n ** 70n,
    '',
    SECRET,
    '\ud800',
    '2026-01-31',
    'P1M',
  )
  const values = fc.oneof(scalars, fc.array(scalars, { maxLength: 3 }), fc.constant({ [SECRET]: 1 }))

  /** The call with as many of its parameters as it may have, each filled from the input. */
  function callOf({ signature }) {
    const [, name, parameters] = /^([^(]+)\((.*)\)$/.exec(signature)
    const args = (parameters.replace(/\(.*?\)/, 'x').match(/[^,]+/g) ?? []).map((parameter, index) =>
      parameter.includes('=>') ? 'x => x' : `input[${index + 1}]`,
    )
    return `${name.replace(/^(text|list|number)\./, 'input[0].')}(${args})`
  }

  it.each([...functionDocs, ...methodDocs].map(callOf))(
    '%s gives JSON, or an error whose message has no data',
    (source) => {
      fc.assert(
        fc.property(fc.array(values, { minLength: 4, maxLength: 4 }), (data) => {
          let result: unknown
          try {
            result = run(source, data, { maxSize: 10_000 })
          } catch (error) {
            expect(error).toBeInstanceOf(ExpressionError)
            expect(error.code).not.toBe('syntax')
            expect(error.message).not.toMatch(/s3cret|73737/)
            return
          }
          expect(parseJson(writeJson(result))).toEqual(result)
        }),
        { seed: 2, numRuns: 150 },
      )
    },
  )

  it('keeps a computed key out of the message', () => {
    const error = failure('input.rates[input.code]', { rates: { hidden: 1 }, code: SECRET })
    expect(error.message).toBe('input.rates[input.code] is missing')
    expect(error.detail).toBe('Looked for "s3cret". The object has "hidden".')
  })
})
