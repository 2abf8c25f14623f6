import { expect, test } from 'vitest'
import { holds, plainCondition, readCondition, readResult } from './cells'
import { subjectOf } from './rules'

test.each([
  ['number', '> 1000', [1000.01], [1000, null]],
  ['number', 'up to €5,000.00', [5000, -1], [5000.01]],
  ['number', '1000-5000', [1000, 5000], [999, 5001]],
  ['number', '-5 to -1', [-5, -1], [0]],
  ['number', 'between 1 and 2', [1, 2], [3]],
  ['number', '(1000..5000]', [5000], [1000]],
  ['number', '[1, 5)', [1], [5]],
  ['number', '> 1000 and <= 5000', [5000], [1000]],
  ['number', '>1000 <=5000', [5000], [1000]],
  ['number', 'over 1000 up to 5000', [5000], [1000]],
  ['number', '1000 to < 5000', [1000], [5000]],
  ['number', '1000 or more', [1000], [999]],
  ['number', '1000, 2000; 3000 or 4000', [1000, 2000, 3000, 4000], [1500]],
  ['number', '< 0 or > 9', [-1, 10], [0, 9]],
  ['number', 'not 5', [4], [5, null]],
  ['number', '9007199254740993', [9007199254740993n], [9007199254740992n]],
  ['date', 'before 1 Feb 2026', ['2026-01-31'], ['2026-02-01']],
  ['date', 'on or after Jan 5, 2026', ['2026-01-05'], ['2026-01-04']],
  ['date', '2026-01-01 - 2026-03-31, 2026-06-01', ['2026-03-31', '2026-06-01'], ['2026-04-01']],
  ['text', 'Sales, "Research, Development"', [' SALES', 'research,  development'], ['research', '']],
  ['text', '<> Sales; Legal', ['IT'], ['legal', null]],
  ['text', '"any"', ['Any'], ['other']],
  ['text', 'input.amount > 1', ['input.amount > 1'], ['x']],
  ['text', '4711', [4711], [47]],
  ['text', 'Any', ['x', null], []],
  ['text', 'empty', [null, ''], ['empty']],
  ['boolean', 'No', [false], [true, null]],
])('the %s cell %s means what it says, also once it is spelt plainly', (type, text, matching, others) => {
  for (const spelling of [text, plainCondition(text, type)]) {
    const matches = (value) => holds(readCondition(spelling, type), subjectOf(value, type))
    expect([...matching, ...others].filter(matches)).toEqual(matching)
  }
})

test.each([
  ['number', '> 1,000', 'can mean 1000 or 1'],
  ['number', '> 1000, <= 5000', 'matches everything'],
  ['number', '> 1 and > 2', 'two ends'],
  ['number', '5,000-', 'not a number'],
  ['number', 'lots', 'not a number'],
  ['text', '> 1000', 'Only numbers and dates'],
  ['text', 'not started', 'Write <> started'],
  ['boolean', 'maybe', 'neither yes nor no'],
])('the %s cell %s is refused', (type, text, cause) => {
  expect(() => readCondition(text, type)).toThrow(cause)
})

test('people are assignees, and never templates', () => {
  expect(readResult('Ada <ADA@example.test>; group:finance', 'people')).toEqual(['ada@example.test', 'group:finance'])
  for (const text of ['Ada', '{{ input.who }}']) expect(() => readResult(text, 'person')).toThrow('is not an email')
})
