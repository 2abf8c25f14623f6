import fc from 'fast-check'
import { expect, test } from 'vitest'
import { evaluate, parseExpression } from '.'
import { BLANK_ROW, readCondition, suited, writeCondition } from './condition'
import { readRows, writeRows } from './object-rows'
import { BOOLEAN, NUMBER, TEXT } from './shape'

const run = (source, input = {}) => evaluate(parseExpression(source), { read: () => input, now: 0, maxSize: 1e6 })
const one = (row) => writeCondition({ join: '&&', rows: [{ ...BLANK_ROW, field: 'input.a', ...row }] })

test.each([
  '',
  'input.a > 9007199254740993 && input.b <= -0.10 && input.c != input.d + 1',
  '!input.tags.includes("a\\"b") || isEmpty(input.note ?? null) || !input.ok',
  '(input.n ?? 0) >= 5 && (input.t ?? "").startsWith("x") && input.a * 2 == (input.b ? 1 : 2)',
])('a condition comes back from its rows as it was: %s', (source) => {
  expect(writeCondition(readCondition(source))).toBe(source)
})

test.each([
  'input.a && (input.b || input.c)',
  'input.a > 1 // why',
  '!(input.a > 1)',
  'input.a >',
  'true',
  'input.a.some(x => x)',
])('rows do not take what they cannot hold: %s', (source) => expect(readCondition(source)).toBeUndefined())

test('any text is compared as itself, and is sent as itself under any name', () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\'\\`{$}/*é😀 a1'), minLength: 1 })
  const holds = fc.property(text, text, (name, typed) => {
    const value = { kind: 'text', text: typed }
    expect(run(one({ value }), { a: typed })).toBe(true)
    expect(run(writeRows([{ name, value }]))).toEqual({ [name]: typed })
    expect(readRows(writeRows([{ name, value }]))).toEqual([{ name, value }])
  })
  fc.assert(holds, { seed: 5 })
})

test.each([
  ['007', '7'],
  ['+.5', '0.5'],
  ['-0.', '-0'],
  ['0.10', '0.10'],
  ['1,5', ''],
  ['', ''],
])('the number %s is written %s', (text, written) => {
  expect(one({ value: { kind: 'number', text } })).toBe(`input.a == ${written}`)
})

test('an unfinished row never gives an expression that could be published', () => {
  const finished = readCondition('input.a > 1').rows[0]
  for (const operator of ['==', 'includes', '!isEmpty', 'true', '!true']) {
    expect(() => run(writeCondition({ join: '||', rows: [finished, { ...BLANK_ROW, operator }] }), { a: 2 })).toThrow()
  }
  for (const row of [
    ['', '1'],
    ['a', ''],
    ['a', '1, b: 2'],
  ]) {
    expect(() => run(writeRows([{ name: row[0], value: { kind: 'expression', text: row[1] } }]))).toThrow()
  }
})

test('a row suits its field, and one that may be missing does not fail', () => {
  const row = { ...BLANK_ROW, field: 'input.a' }
  expect(one(suited(row, BOOLEAN))).toBe('input.a')
  expect(suited({ ...row, operator: 'startsWith' }, NUMBER)).toMatchObject({
    operator: '==',
    value: { kind: 'number' },
  })
  const above = { ...row, operator: '>', value: { kind: 'number', text: '5' } }
  expect(run(one(suited(above, { ...NUMBER, isOptional: true })))).toBe(false)
  expect(run(one(suited({ ...row, operator: 'isEmpty' }, { ...NUMBER, isOptional: true })))).toBe(true)
  expect(
    run(
      one(suited({ ...row, operator: '!includes', value: { kind: 'text', text: 'x' } }, { ...TEXT, isOptional: true })),
    ),
  ).toBe(true)
})

test.each(['[1]', '{ ...input }', '{ [input.a]: 1 }', '{ a: 1 /* why */ }'])('rows do not take %s', (source) => {
  expect(readRows(source)).toBeUndefined()
})

test.each([
  ['input.note == null', '!=', TEXT, '(input.note ?? null) != null'],
  ['(input.tip ?? vars.usual) > 5', '>=', NUMBER, '(input.tip ?? vars.usual) >= 5'],
  ['(input.tip ?? 0) == 0', '!=', NUMBER, '(input.tip ?? 0) != 0'],
  ['(input.ok ?? true)', '!true', BOOLEAN, '!(input.ok ?? true)'],
])('in %s, choosing %s changes the operator alone', (source, operator, shape, expected) => {
  const [row] = readCondition(source).rows
  expect(writeCondition({ join: '&&', rows: [suited({ ...row, operator }, { ...shape, isOptional: true })] })).toBe(
    expected,
  )
})

test('a "contains" with nothing to look for cannot be published', () => {
  const source = writeCondition({ join: '&&', rows: [{ ...BLANK_ROW, field: 'input.note', operator: 'includes' }] })
  expect(() => parseExpression(source)).toThrow()
})
