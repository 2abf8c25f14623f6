import { expect, test } from 'vitest'
import { readCsv } from '../../sheet/csv'
import { recordsOf } from '../../sheet/headings'
import { writeCsv } from '../../sheet/write-csv'
import { table as kind } from '../kinds/table'
import { headingsOf, tableAsWritten } from './config'
import { addColumn, moveColumn, removeColumn, writeCells } from './edits'
import { importTable } from './import'
import { guessTargets, knownTarget } from './mapping'

const blank = tableAsWritten(kind.blank)

function imported(text, table = blank, notation = {}) {
  const records = recordsOf(readCsv(Buffer.from(text)), (heading) => knownTarget(table, heading) !== null)
  return importTable(table, records, guessTargets(table, records), notation)
}

test('a pair of columns becomes one range, in the notation that the file gives away', () => {
  const { table, problems, faults } = imported(
    'Authority\nDepartment;Amount from (€);Amount to (€);Approver\nSales;0;1.000;A@x.test\nany;1.000,01;no limit;group:cfo',
  )
  expect([problems, faults]).toEqual([[], []])
  expect(headingsOf(table)).toEqual(['Amount', 'Department', 'approver'])
  expect(table.rows).toEqual([
    ['0 to 1000', 'Sales', 'a@x.test'],
    ['>= 1000.01', '', 'group:cfo'],
  ])
  expect(imported(writeCsv([headingsOf(table), ...table.rows]), table).table).toEqual(table)
})

test('what the file leaves open is an error by row, until the notation is chosen', () => {
  const text = 'Amount,Approver\n"<= 1,000",a@x.test\n\n> 5,b@x.test'
  expect(imported(text).problems).toEqual([{ row: 2, column: 'Amount', message: expect.stringContaining('can mean') }])
  expect(imported(text, blank, { decimalMark: '.' }).table.rows[0][0]).toBe('<= 1000')
})

test('a sum or a note under the table does not become a rule', () => {
  const { problems } = imported('Team,Amount,Fee\nSales,5,1\nLegal,6,2\nTotal,11,3\nValid for 2026')
  expect(problems.map(({ row }) => row)).toEqual([4, 5])
})

test('new columns get a name and a type, and those that go are named', () => {
  const { table, dropped } = imported('Cost centre,Valid from,Daily rate\n007,31/01/2026,5\n010,02/03/2026,6.5')
  expect(table.inputs).toEqual([
    { label: 'Cost centre', type: 'text', value: 'input.costCentre' },
    { label: 'Valid', type: 'date', value: 'input.valid' },
  ])
  expect(table.outputs).toEqual([{ name: 'dailyRate', type: 'number' }])
  expect(table.rows[1]).toEqual(['010', '>= 2026-03-02', '6.5'])
  expect(dropped).toEqual(['Amount', 'approver'])
  expect(imported('Amount,amount,approver\n1,2,a@x.test').faults).toEqual([expect.stringContaining('the same column')])
})

test('cells stay under their columns, and a block that does not fit changes nothing', () => {
  const table = writeCells(addColumn(blank, 'inputs'), { row: 0, column: 0 }, [['over 5', 'a', 'manager'], ['oops']])
  expect(table.rows).toEqual([
    ['> 5', 'a', 'manager'],
    ['oops', '', ''],
  ])
  expect(moveColumn(table, 'inputs', 0, 1).rows[0]).toEqual(['a', '> 5', 'manager'])
  expect(removeColumn(table, 'inputs', 1).rows[0]).toEqual(['> 5', 'manager'])
  expect(() => writeCells(table, { row: 0, column: 2 }, [['a', 'b']])).toThrow('take 2 columns')
})

test('amounts in two currencies are not compared as if they were in one', () => {
  const { problems } = imported('Amount,Approver\n<= €500,a@x.test\n<= 900 EUR,b@x.test\n<= $2000,c@x.test')
  expect(problems).toMatchObject([{ row: 4, message: expect.stringContaining('Use one currency') }])
})
