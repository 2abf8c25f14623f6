import { expect, test } from 'vitest'
import { diffTable } from '../../workflow/diff/table'
import { renameResult } from '../../workflow/renames'
import { draw, end } from '../../workflow/testing/draw'
import { checkWorkflow } from '../index'

const configOf = (...rows) => ({
  inputs: [{ label: 'Amount', type: 'number', value: 'input.amount' }],
  outputs: [{ name: 'approver', type: 'person' }],
  rows: rows.map((amount) => [amount, 'manager']),
})
const fileOf = (config, read = 'steps.who.approver') =>
  draw({ who: { kind: 'table', config }, done: end(read) }, ['start -> who -> done'])

test('a wrong cell refuses publishing, and is pinned to its row and column', () => {
  expect(checkWorkflow(fileOf(configOf('< 5', 'lots'))).problems).toEqual([
    {
      code: 'config',
      node: 'who',
      setting: 'rows.1.0',
      message: 'In "who", row 2, column "Amount": "lots" is not a number.',
    },
  ])
})

test('a row that can never match is a warning that says why', () => {
  const { problems, warnings } = checkWorkflow(fileOf(configOf('< 5', '>= 5', '1 to 9', '9 to 1')))
  expect(problems).toEqual([])
  expect(warnings.map(({ message }) => message)).toEqual([
    'In "who", row 3 can never match: rows 1 and 2 come first, and together match all that it does.',
    'In "who", row 4 can never match: no value meets its cell for "Amount".',
  ])
})

test('the checks know its results, and readers follow a rename', () => {
  const [misspelt] = checkWorkflow(fileOf(configOf(''), 'steps.who.aprover')).problems
  expect(misspelt.message).toContain('Use one of: approver, row')
  expect(renameResult(fileOf(configOf('')), 1, 0, 'signer').file.nodes[2].config.output).toBe('steps.who.signer')
})

test('a diff names the rows that changed, and no others', () => {
  const changes = diffTable(configOf('1', '2', '3', '4'), configOf('0', '1', '2.5', '3'))
  expect(changes.map(({ label, before, after }) => [label, before, after])).toEqual([
    ['Row 1', null, 'Amount: 0 → approver: manager'],
    ['Row 3', 'Amount: 2 → approver: manager', 'Amount: 2.5 → approver: manager'],
    ['Former row 4', 'Amount: 4 → approver: manager', null],
  ])
  const renamed = { ...configOf('1'), outputs: [{ name: 'signer', type: 'person' }] }
  expect(diffTable(configOf('1'), renamed).filter(({ label }) => /row/i.test(label))).toEqual([])
})
