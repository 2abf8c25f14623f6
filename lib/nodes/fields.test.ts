import { expect, test } from 'vitest'
import { fieldsSchema, settleForm } from './fields'

const complaints = (field, values) =>
  settleForm(fieldsSchema.parse([{ name: 'f', label: 'Field', ...field }]), values, {
    now: 0,
    request: {},
  }).problems.map(({ message }) => message)

test.each([
  ['number', 0],
  ['number', 9007199254740993n],
  ['boolean', false],
  ['date', '2028-02-29'],
  ['email', 'ada@example.test'],
])('a required %s takes %o', (type, f) => {
  expect(complaints({ type, required: true }, { f })).toEqual([])
})

test.each([
  [{ type: 'text', required: true }, { f: '  ' }, 'Field is required'],
  [{ type: 'number', required: true }, { f: null }, 'Field is required'],
  [{ type: 'number' }, { f: '12' }, 'Field must be a number (text was given)'],
  [{ type: 'number', min: 1 }, { f: 0 }, 'Field must be at least 1'],
  [{ type: 'boolean' }, { f: 'yes' }, 'Field must be true or false (text was given)'],
  [{ type: 'date' }, { f: '2027-02-29' }, 'Field must be a date, written as YYYY-MM-DD'],
  [{ type: 'email' }, { f: '' }, 'Field must be an email address'],
  [{ type: 'choice', options: ['a', 'b'] }, { f: 'c' }, 'Field must be one of: a, b'],
  [{ type: 'text' }, { g: 'typo' }, 'The form has no field "g"'],
  [{ type: 'text', name: 'constructor', required: true }, {}, 'Field is required'],
])('%o refuses %o', (field, values, message) => {
  expect(complaints(field, values)).toEqual([message])
})
