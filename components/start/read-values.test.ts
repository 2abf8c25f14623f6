import { expect, test } from 'vitest'
import { readJsonInput, readValues } from './read-values'

const read = (type, text, { required = false, locale = 'en-US' } = {}) =>
  readValues([{ name: 'it', type, required }], () => text, locale)

test.each([
  ['0', 0],
  [' 1234.50 ', 1234.5],
  ['-.5', -0.5],
  ['+007', 7],
  ['1.234', 1.234],
  ['0.0000001', 1e-7],
  ['9007199254740993', 9007199254740993n],
])('the number %j is read exactly', (text, value) => {
  expect(read('number', text, { required: true })).toEqual({ values: { it: value }, problems: [] })
})

test.each(['1,000', '1.234,50', '12,5', '1 000', '1e3', '0x10', '12abc', '-', '1.2.3', 'Infinity'])(
  '%j is refused, never guessed at',
  (text) => {
    expect(read('number', text, { required: true })).toEqual({
      values: {},
      problems: [{ field: 'it', message: expect.stringContaining('must be a number like') }],
    })
  },
)

test.each(['0.12345678901234567891', '9007199254740993.5', '9'.repeat(1001)])('no digit is dropped (%#)', (text) => {
  expect(read('number', text)).toMatchObject({ values: {}, problems: [{ field: 'it' }] })
})

test('where a dot groups thousands, 1.000 is not taken for one', () => {
  expect(read('number', '1.000', { locale: 'de-DE' }).problems[0].message).toContain('Write 1000, or 1.0000')
  expect(read('number', '1.0000', { locale: 'de-DE' }).values).toEqual({ it: 1 })
})

test('an empty optional field is left out, an unticked box is false, and half a date is refused', () => {
  expect(read('text', '  ')).toEqual({ values: {}, problems: [] })
  expect(read('boolean', '', { required: true })).toEqual({ values: { it: false }, problems: [] })
  expect(read('date', null).problems).toEqual([{ field: 'it', message: 'it is not a whole date' }])
})

test('JSON input is optional, exact, and has to be an object', () => {
  expect(readJsonInput(' ')).toEqual({ values: {}, problems: [] })
  expect(readJsonInput('{"id": 9007199254740993}').values).toEqual({ id: 9007199254740993n })
  expect(readJsonInput('[]').problems[0].message).toContain('must be a JSON object')
  expect(readJsonInput('{').problems[0].message).toContain('not valid JSON')
})
