import { expect, test } from 'vitest'
import { numberAsTyped, readNumber } from './numbers'

test.each([
  ['de', '1.234,50', 1234.5],
  ['de', '1,234', 1.234],
  ['de', '1.234.567', 1234567],
  ['en', '1,234.50', 1234.5],
  ['en', ' -.5 ', -0.5],
  ['en', '-0', 0],
  ['en', '9007199254740993', 9007199254740993n],
  ['fr', '1 234,50', 1234.5],
  ['fr', '1\u202f234,50', 1234.5],
  ['de-CH', '1’234.50', 1234.5],
  ['de-CH', "1'234.50", 1234.5],
  ['en-IN', '12,34,567.5', 1234567.5],
  ['sv', '−1 234,5', -1234.5],
  ['ar-EG', '١٬٢٣٤٫٥', 1234.5],
])('in %s, %s is %s', (locale, text, value) => {
  expect(readNumber(text, locale)).toEqual({ value })
})

test.each([
  ['en', '1.234,50', 'like 12,345.50, with a dot'],
  ['en', '1,5', 'like'],
  ['en', '0,500', 'like'],
  ['en', '12,34,567', 'like'],
  ['en', '1e3', 'like'],
  ['en', '1_000', 'like'],
  ['en', '-', 'like'],
  ['de', '1,234.50', 'like 12.345,50, with a comma'],
  ['de', '12.50', 'like'],
  ['de', '1.234', 'two ways. Write 1234, or 1,234'],
  ['fr', '1.234', 'like'],
  ['en', '0.12345678901234567891', 'more decimals than can be kept'],
])('in %s, %s is refused', (locale, text, cause) => {
  expect(readNumber(text, locale)).toEqual({ complaint: expect.stringContaining(cause) })
})

test('an amount with two decimals at most can be read in one way only', () => {
  expect(readNumber('1.234', 'de', 'EUR')).toEqual({ value: 1234 })
  expect(readNumber('1.234', 'de', 'KWD').complaint).toContain('two ways')
})

test.each('en de de-AT de-CH fr fr-CH es pt-BR en-IN hi bn ar-EG fa he sv pl ja'.split(' '))(
  'what a control shows in %s is read back as the same number',
  (locale) => {
    for (const currency of [undefined, 'EUR', 'JPY', 'KWD']) {
      for (const value of [0, -1, 1e-25, 0.001, 1.234, 1234, -123456, 1234.5, 12345678.25, 9007199254740993n]) {
        expect(readNumber(numberAsTyped(value, locale, currency), locale, currency)).toEqual({ value })
      }
    }
  },
)
