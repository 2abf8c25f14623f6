import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readCopiedBlock, readCsv } from './csv'
import { headingKey, recordsOf } from './headings'
import { readDate, readNumber, writeDate, writeNumber } from './values'
import { writeCsv } from './write-csv'

const sheetOf = (text) => readCsv(new TextEncoder().encode(text))
const textsOf = ({ rows }) => rows.map(({ cells }) => cells.map(({ text }) => text))
const isKnown = (heading) => ['code', 'unitprice'].includes(headingKey(heading))

describe('a CSV file', () => {
  test.each([
    ['commas', 'Code,Unit price\n007,"1,5"\nB,"2,5"\n'],
    ['semicolons', 'Code;Unit price\n007;1,5\nB;2,5'],
    ['tabs, a BOM and CRLF', '\ufeffCode\tUnit price\r\n007\t1,5\r\nB\t2,5\r\n'],
    ['a sep line', 'sep=|\nCode|Unit price\n007|1,5\nB|2,5'],
    ['a title, and empty rows and columns', ';Prices, 2026;;\n;;;\n;CODE;;unit_price\n;007;;1,5\n\n;B;;2,5\n;;;'],
    ['spaces, and a code kept as text', 'Code, Unit price\n"=""007""", "1,5"\n B , "2,5"'],
    ['its headings twice', 'Code;Unit price\n007;1,5\nCode;Unit price\nB;2,5'],
  ])('with %s gives the same records', (_, text) => {
    const records = recordsOf(sheetOf(text), isKnown)
    expect(records.headings.map(headingKey)).toEqual(['code', 'unitprice'])
    expect(textsOf(records)).toEqual([
      ['007', '1,5'],
      ['B', '2,5'],
    ])
    expect(records.problems).toEqual([])
  })

  test('numbers its rows as a spreadsheet does, and reports one that was split', () => {
    const { problems } = recordsOf(sheetOf('Code,Unit price\n"two\nlines",1\n\nB,1,000'), isKnown)
    expect(problems).toEqual([{ row: 4, message: expect.stringContaining('more cells') }])
  })

  test('is refused with the cause', () => {
    expect(() => readCsv(Buffer.from('Name\nJosé', 'latin1'))).toThrow('CSV UTF-8')
    expect(() => readCsv(Buffer.from('Name\nAda', 'utf16le'))).toThrow('CSV UTF-8')
    expect(() => sheetOf('a,b\n1,2\n"3,4\n5,6')).toThrow('Row 3 has a quotation mark')
    expect(() => sheetOf('a\n'.repeat(20_001))).toThrow('more than 20,000 rows')
    expect(() => sheetOf('a,'.repeat(101))).toThrow('Row 1 has more than 100 columns')
  })

  test('that we write holds no formula, and reads back as it was', () => {
    expect(writeCsv([['=1+1', '@a', '-5', '-5 to 5', '007']])).toBe("\ufeff'=1+1,'@a,-5,'-5 to 5,'007\r\n")
    const cell = fc.stringMatching(/^[a=+'"@0,;-][a1 ,;"'\n]{0,6}[a1"]$/)
    const roundTrips = fc.property(fc.array(fc.tuple(cell, cell), { minLength: 1 }), (body) => {
      const rows = [['first', 'second'], ...body]
      expect(textsOf(sheetOf(writeCsv(rows)))).toEqual(rows)
    })
    fc.assert(roundTrips, { seed: 6 })
  })
})

test('copied cells keep their places, line breaks and quotes', () => {
  expect(readCopiedBlock('a\t\t"b\nc"\r\n\t1\t\r\n')).toEqual([
    ['a', '', 'b\nc'],
    ['', '1', ''],
  ])
  expect(readCopiedBlock('"R, D"\tx')).toEqual([['"R, D"', 'x']])
})

test.each([
  ['1,234.50', 1234.5],
  ['1.234,50 €', 1234.5],
  ['CHF 1’234.50', 1234.5],
  ['1\u202f234,5', 1234.5],
  ['$1,000,000', 1_000_000],
  ['1,00,000', 100_000],
  ['($5.25)', -5.25],
  ['3.25-', -3.25],
  ['１２', 12],
  ['0,125', 0.125],
  ['12.5%', 0.125],
  ['1E+3', 1000],
  ['9007199254740993', 9007199254740993n],
])('%s is the number %s', (text, number) => {
  expect(readNumber(text)).toBe(number)
  expect(readNumber(writeNumber(number))).toBe(number)
})

test('a number that can be misread is refused, unless the notation is known', () => {
  expect(() => readNumber('1,234')).toThrow('can mean 1234 or 1.234. Write 1234 or 1.2340.')
  expect([readNumber('1.234', { decimalMark: ',' }), readNumber('1.234', { decimalMark: '.' })]).toEqual([1234, 1.234])
  expect(() => readNumber('1.23457E+17')).toThrow('lost digits')
  expect(() => readNumber('0.12345678901234567891')).toThrow('too many digits')
  for (const text of ['', '12,34,5', '5k', '1 2', '--1']) expect(() => readNumber(text)).toThrow('is not a number')
})

test.each([
  '2026-03-14',
  '2026/3/14 00:00:00',
  '14.03.2026',
  '14/3/2026',
  '3/14/2026',
  '14-Mar-2026',
  'March 14th, 2026',
])('%s is 14 March', (text) => expect(writeDate(readDate(text))).toBe('2026-03-14'))

test('a date that can be misread, or that there is not, is refused', () => {
  expect(() => readDate('01/02/2026')).toThrow('can mean 2026-02-01 or 2026-01-02')
  expect(writeDate(readDate('01/02/2026', { dateOrder: 'month' }))).toBe('2026-01-02')
  for (const text of ['2026-02-30', '1/2/26', '46000', '2026-03-14 09:30'])
    expect(() => readDate(text)).toThrow('not a date')
})
