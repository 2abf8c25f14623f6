import { expect, test } from 'vitest'
import { readCsv } from '../../../../sheet/csv'
import { readEntries } from './entries'
import { planImport } from './plan'

const boss = { name: 'Boss', role: 'admin', groups: [], manager: null, active: true }
const ada = { name: 'Ada', role: 'author', groups: ['finance'], manager: 'boss@x.test', active: true }
const directory = new Map([
  ['boss@x.test', boss],
  ['ada@x.test', ada],
])

function planOf(...lines) {
  const { entries, problems } = readEntries([readCsv(Buffer.from(lines.join('\n')))])
  const plan = planImport(directory, entries)
  return { ...plan, problems: [...problems, ...plan.problems].map(({ row, message }) => `${row}: ${message}`) }
}

test('a column that is absent changes nothing, and an empty one clears only groups and the manager', () => {
  expect(planOf('E-Mail', 'ADA@x.test')).toEqual({ changes: [], unchanged: 1, problems: [] })
  const [{ after }] = planOf('Email,Name,Role,Groups,Manager,Active', 'ada@x.test,,,,,').changes
  expect(after).toEqual({ ...ada, groups: [], manager: null })
})

test('a manager may come later in the file, by email or by name', () => {
  const { changes, problems } = planOf(
    'Email;First name;Last name;Reports to',
    'a@x.test;A;One;b two',
    'b@x.test;B;Two;C <c@x.test>',
    'c@x.test;C;Three;',
  )
  expect(problems).toEqual([])
  expect(changes.map(({ after }) => [after.name, after.manager])).toEqual([
    ['A One', 'b@x.test'],
    ['B Two', 'c@x.test'],
    ['C Three', null],
  ])
})

test.each([
  [['nobody,N,,'], '2: "nobody" is not an email address.'],
  [['n@x.test,N,,', 'N@x.test,N,,'], '3: n@x.test is in row 2 already.'],
  [['n@x.test,,,'], '2: n@x.test is new, and needs a name.'],
  [['n@x.test,N,chief,'], '2: "chief" is not a role. Use member, author or admin.'],
  [['n@x.test,N,,who@x.test'], '2: who@x.test is neither in the directory nor in this file.'],
  [['n@x.test,Ada,,', 'm@x.test,M,,Ada'], "3: Several people are named Ada. Give the manager's email."],
  [['n@x.test,N,,n@x.test'], '2: Nobody can be their own manager.'],
  [['boss@x.test,,,ada@x.test'], '2: Managers go round in a circle: boss@x.test → ada@x.test → boss@x.test.'],
  [['boss@x.test,,member,'], '2: This would leave no active admin. Keep at least one.'],
])('%j is an error by row', (lines, problem) => {
  expect(planOf('Email,Name,Role,Manager', ...lines).problems).toEqual([problem])
})

test('headings that leave a doubt refuse the file', () => {
  expect(() => planOf('Name,Role', 'Ada,admin')).toThrow('No column is headed "Email"')
  expect(() => planOf('Email,Mail', 'a@x.test,b@x.test')).toThrow('say the same')
})
