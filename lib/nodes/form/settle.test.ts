import { describe, expect, test } from 'vitest'
import { limits } from '../../limits'
import { describeValue, fieldsSchema, settleForm } from '../fields'

const context = { now: Date.UTC(2030, 0, 15), request: { id: 'r', requester: { email: 'ada@example.test' } } }
const settle = (fields, given) => settleForm(fieldsSchema.parse(fields), given, context)
const messages = (fields, given) => settle(fields, given).problems.map(({ message }) => message)

const purchase = [
  { name: 'total', type: 'money', currency: 'EUR', compute: 'sum(form.lines, line => line.sum)' },
  { name: 'buyer', type: 'person', default: 'request.requester.email' },
  { name: 'day', type: 'date', default: 'today()', rules: [{ check: 'form.day >= today()', message: 'Too early.' }] },
  {
    name: 'lines',
    type: 'lines',
    label: 'Items',
    max: 3,
    fields: [
      { name: 'sum', type: 'money', currency: 'EUR', compute: 'item.count * item.price' },
      { name: 'count', type: 'number', default: '1' },
      { name: 'price', type: 'money', label: 'Price', currency: 'EUR', required: true },
    ],
  },
  { name: 'large', type: 'section', showIf: 'form.total > 100' },
  { name: 'reason', type: 'text', required: true },
]

test('defaults and computed fields are worked out in the order of their reads, and replace what was sent', () => {
  const { values, problems } = settle(purchase, {
    total: 1,
    lines: [
      { price: 0.1, sum: 9 },
      { price: 0.15, count: 1.5 },
    ],
  })
  expect(problems).toEqual([])
  expect(values).toEqual({
    total: 0.33,
    buyer: 'ada@example.test',
    day: '2030-01-15',
    lines: [
      { sum: 0.1, count: 1, price: 0.1 },
      { sum: 0.23, count: 1.5, price: 0.15 },
    ],
  })
})

test('a field that is not shown is not required, and loses its value', () => {
  expect(settle(purchase, { lines: [{ price: 100 }], reason: 7 })).toMatchObject({ problems: [] })
  expect(settle(purchase, { lines: [{ price: 100 }], reason: 'x' }).values).not.toHaveProperty('reason')
  expect(messages(purchase, { lines: [{ price: 100.01 }] })).toEqual(['reason is required'])
})

test('a problem in a row has its path, and causes no others', () => {
  expect(settle(purchase, { day: '2030-01-14', lines: [{ price: 1 }, { price: 1.001, more: 1 }] }).problems).toEqual([
    { field: 'day', message: 'Too early' },
    { field: 'lines.1.price', message: 'Items, row 2: Price must have at most 2 decimals' },
    { field: 'lines.1.more', message: 'Items, row 2 has no field "more"' },
  ])
})

test('settling its own result changes nothing', () => {
  const choices = {
    buyer: [undefined, null, ' Bo@Example.test'],
    day: [undefined, null, '2031-01-01'],
    lines: [undefined, null, [], [{ price: 0, count: 0 }], [{ price: 500, count: null }], [{ price: 500 }]],
    reason: [undefined, 'Why'],
  }
  const all = Object.entries(choices).reduce(
    (made, [name, options]) =>
      made.flatMap((given) => options.map((value) => (value === undefined ? given : { ...given, [name]: value }))),
    [{}],
  )
  for (const given of all) expect(settle(purchase, settle(purchase, given).values)).toEqual(settle(purchase, given))
})

test('0 and false are values, and no default replaces them', () => {
  const fields = [
    { name: 'n', type: 'money', currency: 'JPY', required: true, default: '5' },
    { name: 'b', type: 'boolean', required: true, default: 'true' },
  ]
  expect(settle(fields, { n: 0, b: false })).toMatchObject({ values: { n: 0, b: false }, problems: [] })
})

test('a rule can ask for one of two fields, and waits for those that it compares', () => {
  const rules = [
    { check: 'form.a != null || form.b != null', message: 'Give one' },
    { check: 'form.a < form.b', message: 'In order' },
  ]
  const fields = [
    { name: 'a', type: 'number' },
    { name: 'b', type: 'number', rules },
  ]
  expect([{}, { a: 0 }, { a: 2, b: 1 }].map((given) => messages(fields, given))).toEqual([
    ['Give one'],
    [],
    ['In order'],
  ])
})

test('an expression that fails refuses the form', () => {
  const fields = [{ name: 'a', type: 'number', rules: [{ check: '1 / form.a > 1', message: 'No' }] }]
  expect(messages(fields, { a: 0 })).toEqual([expect.stringMatching(/^a cannot be worked out: .*zero/)])
})

test('without a field that it reads, a computed field keeps what the server gave it', () => {
  expect(settle([purchase[0]], { total: 12 })).toMatchObject({ values: { total: 12 }, problems: [] })
})

test('the work of all expressions together is bounded', () => {
  const rules = [{ check: 'form.rows.every(a => form.rows.every(b => a.n == b.n))', message: 'No' }]
  const fields = [{ name: 'rows', type: 'lines', fields: [{ name: 'n', type: 'number', rules }] }]
  const rows = Array.from({ length: limits.forms.rows }, () => ({ n: 1 }))
  expect(messages(fields, { rows })).toEqual([expect.stringContaining('too much work')])
  expect(messages(fields, { rows: [...rows, {}] })).toEqual(['rows must have at most 500 rows'])
})

test.each([
  [{ type: 'money', currency: 'JPY' }, 1.5, 'must be a whole amount of JPY'],
  [{ type: 'money', currency: 'EUR' }, 1e-7, 'must have at most 2 decimals'],
  [{ type: 'datetime' }, '2030-01-15T09:30:00', 'with its offset'],
  [{ type: 'choices', options: ['a'] }, ['b'], 'must be chosen from: a'],
  [{ type: 'choices', options: ['a'] }, ['a', 'a'], 'must not repeat'],
  [{ type: 'choices', options: ['a'], required: true }, [], 'is required'],
  [{ type: 'text', maxLength: 2 }, '😀😀😀', 'at most 2 characters'],
  [{ type: 'text', minLength: 2 }, '😀', 'at least 2 characters'],
  [{ type: 'file', accept: ['.pdf'] }, { id: 'a', name: 'a.exe', size: 1, type: '' }, 'ends in .pdf'],
  [{ type: 'lines', min: 1, fields: [{ name: 'a', type: 'text' }] }, null, 'at least 1 row'],
  [{ type: 'section' }, 'text', 'has no field "f"'],
])('%j refuses %j', (field, value, complaint) => {
  expect(messages([{ name: 'f', ...field }], { f: value })).toEqual([expect.stringContaining(complaint)])
})

describe('a value is described', () => {
  const describeIn = (field, value, locale, zone = 'UTC') =>
    describeValue(field, value, locale, zone).replace(/\s/g, ' ')
  test('digit for digit', () => {
    expect(describeIn({ type: 'money', currency: 'EUR' }, 1234.5, 'de')).toBe('1.234,50 €')
    expect(describeIn({ type: 'number' }, 9007199254740993n, 'en')).toBe('9,007,199,254,740,993')
  })
  test('on its own day in every time zone, unless it is a moment', () => {
    expect(describeIn({ type: 'date' }, '2026-03-01', 'en', 'Pacific/Honolulu')).toBe('Mar 1, 2026')
    expect(describeIn({ type: 'datetime' }, '2026-03-01T01:00:00Z', 'en', 'Pacific/Honolulu')).toBe(
      'Feb 28, 2026, 3:00 PM HST',
    )
  })
})
