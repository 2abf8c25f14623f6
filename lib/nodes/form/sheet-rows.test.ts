import { describe, expect, test } from 'vitest'
import { limits } from '../../limits'
import { readCsv } from '../../sheet/csv'
import { writeCsv } from '../../sheet/write-csv'
import { fieldsSchema } from './schema'
import { templateHeadings, unfillableIn } from './sheet-columns'
import { FormSheet } from './sheet-rows'

const sheetOf = (fields, csv, options = {}) =>
  new FormSheet(fieldsSchema.parse(fields), [readCsv(new TextEncoder().encode(csv))], options)
const read = (...given) =>
  [...sheetOf(...given).submissions()].map(({ input, problems }) => problems[0]?.message ?? input)
/** What one field makes of each of these cells. */
const column = (field, cells, options = {}) =>
  read(
    [
      { name: 'x', ...field },
      { name: 'n', type: 'text' },
    ],
    `x\tn\n${cells.map((cell) => `${cell}\ta`).join('\n')}`,
    options,
  ).map((row) => row.x ?? row)

const item = { name: 'item', label: 'What to buy', type: 'text', required: true }
const amount = { name: 'amount', type: 'number' }

describe('columns', () => {
  test('are found by name or label, in any order and spelling, under a title', () => {
    const csv = 'Orders for May;;\n\nAMOUNT;Remark;what to buy:\n12,50;x;Pens\n1.000;;007'
    expect(read([item, amount], csv)).toEqual([
      { item: 'Pens', amount: 12.5 },
      { item: '007', amount: 1000 },
    ])
    expect(sheetOf([item, amount], csv).ignoredColumns).toEqual(['Remark'])
  })

  test('a template names every field so that it is read back as that field', () => {
    const fields = [
      { name: 'total', label: 'Amount', type: 'number' },
      { name: 'amount', label: 'Net', type: 'number' },
      { name: 'home', label: 'Phone', type: 'text' },
      { name: 'work', label: 'Phone', type: 'text' },
      { name: 'sum', label: '=1+1', type: 'text' },
    ]
    const csv = writeCsv([templateHeadings(fieldsSchema.parse(fields)), ['1', '2', 'h', 'w', 's']])
    expect(csv).toContain("'=1+1")
    expect(read(fields, csv)).toEqual([{ total: 1, amount: 2, home: 'h', work: 'w', sum: 's' }])
    expect(() => read(fields, 'Phone\n1')).toThrow('fits two fields')
  })

  test.each([
    ['amount\n1', 'no column for "What to buy"'],
    ['item,What to buy\na,b', 'both fill What to buy'],
    ['a,b\n1,2', 'No heading names a field'],
    ['item,amount', 'no rows'],
    [`item\n${'a\n'.repeat(limits.bulkStart.rows + 1)}`, 'at most 5,000'],
  ])('a file that cannot be used says why (%#)', (csv, cause) => {
    expect(() => read([item, amount], csv)).toThrow(cause)
  })

  test('files, line items and computed fields are named, and a required one rules a file out', () => {
    const others = [
      { name: 'quote', type: 'file' },
      { name: 'twice', type: 'number', compute: '2', required: true },
    ]
    expect(unfillableIn(fieldsSchema.parse([item, ...others]))).toMatchObject([
      { label: 'quote', isNeeded: false },
      { label: 'twice', isNeeded: false },
    ])
    const lines = { name: 'lines', type: 'lines', min: 1, fields: [amount] }
    expect(() => read([item, lines], 'item\na')).toThrow('lines is required, and has rows of its own')
  })

  test('a form with no fields gets every column as text', () => {
    expect(read([], 'code,__proto__\n007,1')).toEqual([JSON.parse('{"code":"007","__proto__":"1"}')])
  })
})

describe('cells', () => {
  test('an empty one leaves the default, and an empty box is a no', () => {
    const fields = [item, { ...amount, default: '1' }, { name: 'urgent', type: 'boolean' }]
    expect(read(fields, 'item,amount,urgent\na,,\nb,2,Yes')).toEqual([
      { item: 'a', urgent: false },
      { item: 'b', amount: 2, urgent: true },
    ])
  })

  test('what can mean two things is refused, until another cell or the reader settles it', () => {
    const date = { type: 'date' }
    expect(column(date, ['01/02/2030'])[0]).toContain('can mean')
    expect(column(date, ['01/02/2030', '13/02/2030'])).toEqual(['2030-02-01', '2030-02-13'])
    expect(column(date, ['01/02/2030'], { dateOrder: 'month' })).toEqual(['2030-01-02'])
    const sheet = sheetOf([item, amount], 'item;amount\na;1,000\nb;many')
    expect([...sheet.submissions()].map(({ problems }) => problems.length)).toEqual([1, 1])
    expect([...sheet.doubts]).toEqual(['decimalMark'])
  })

  test('an amount in another currency is not taken at its face value', () => {
    expect(column({ type: 'money', currency: 'EUR' }, ['5 €', 'EUR 6', '$7'])).toEqual([
      5,
      6,
      '"$7" is not in EUR, which this field takes.',
    ])
    expect(
      column({ type: 'money', currency: 'CAD' }, ['$5', 'CAD 6', 'USD 7', 'US$8']).map((value) => typeof value),
    ).toEqual(['number', 'number', 'string', 'string'])
    expect(column({ type: 'number' }, ['5 €', '£6'])).toEqual([5, 'This is in £, and an earlier amount in €.'])
  })

  test('a time is in its own offset or the chosen zone, and never guessed', () => {
    const moment = { type: 'datetime' }
    expect(
      column(
        moment,
        ['2030-07-01 2:30 pm', '1 Jan 2030, 09:00', '2030-01-01T09:00:00.5Z', '2030-10-27 02:30', '2030-01-01'],
        { timeZone: 'Europe/Paris' },
      ),
    ).toEqual([
      '2030-07-01T14:30:00+02:00',
      '2030-01-01T09:00:00+01:00',
      '2030-01-01T09:00:00.5+00:00',
      expect.stringContaining('skip or repeat'),
      expect.stringContaining('not a date and time'),
    ])
    expect(column(moment, ['2030-01-01 09:00'])[0]).toContain('no time zone')
  })

  test('choices are matched in any letter case, and may hold commas', () => {
    const field = { type: 'choices', options: ['Red', 'Salt, fine', 'Blue'] }
    expect(column(field, ['red, BLUE', 'salt, fine; red'])).toEqual([
      ['Red', 'Blue'],
      ['Salt, fine', 'Red'],
    ])
  })

  test('a sum, a split value and a number that lost its digits start nothing', () => {
    expect(read([item, amount], 'item,amount\na,1,5\n1.23457E+17,2\nTotal,3')).toEqual([
      expect.stringContaining('more cells'),
      expect.stringContaining('lost digits'),
      expect.stringContaining('a sum'),
    ])
  })
})
