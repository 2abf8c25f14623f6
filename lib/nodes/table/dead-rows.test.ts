import fc from 'fast-check'
import { expect, test } from 'vitest'
import { holds } from './cells'
import { deadRowsOf } from './dead-rows'
import { rulesOf, subjectOf } from './rules'

const ordered = (values) => {
  const value = fc.constantFrom(...values)
  const sign = fc.constantFrom('', '>', '>=', '<', '<=', '<>')
  return fc.oneof(
    fc.constantFrom('', '', 'empty'),
    fc.tuple(sign, value).map((parts) => parts.join(' ')),
    fc.tuple(value, fc.constantFrom(' to ', '; '), value).map((parts) => parts.join('')),
    fc.tuple(value, value).map(([low, high]) => `> ${low} and < ${high}`),
  )
}
const days = [1, 2, 3, 4, 5, 6].map((day) => `2026-01-0${day}`)

/** `values` holds one of every kind that the cells can tell apart. */
const columns = {
  number: { cell: ordered([1, 2, 3]), values: [0, 1, 1.5, 2, 2.5, 3, 4, null] },
  date: { cell: ordered([days[1], days[2], days[4]]), values: [...days, null] },
  text: { cell: fc.constantFrom('', 'a', 'B', 'a, b', '<> a', '<> a, b', 'empty'), values: ['a', 'b', 'c', null] },
  boolean: { cell: fc.constantFrom('', 'yes', 'no', 'empty'), values: [true, false, null] },
}

const tableOf = (types, rows, mode = 'first') => ({
  inputs: types.map((type) => ({ label: type, type, value: 'null' })),
  outputs: [{ name: 'out', type: 'text' }],
  rows: rows.map((row) => [...row, 'x']),
  mode,
})

const tables = fc
  .array(fc.constantFrom(...Object.keys(columns)), { minLength: 1, maxLength: 3 })
  .chain((types) =>
    fc.tuple(
      fc.constant(types),
      fc.array(fc.tuple(...types.map((type) => columns[type].cell)), { minLength: 1, maxLength: 14, size: 'max' }),
      fc.constantFrom('first', 'first', 'first', 'all'),
    ),
  )

test('the rows that can never match are those that trying every value finds', () => {
  let coveredBySeveral = 0
  const agrees = fc.property(tables, ([types, rows, mode]) => {
    const table = tableOf(types, rows, mode)
    const { rules, problems } = rulesOf(table)
    expect(problems).toEqual([])
    const requests = types.reduce(
      (all, type) => all.flatMap((start) => columns[type].values.map((value) => [...start, subjectOf(value, type)])),
      [[]],
    )
    const matchesOf = requests.map((request) =>
      rules.filter(({ conditions }) => conditions.every((each, at) => holds(each, request[at]))).map(({ row }) => row),
    )
    const living = new Set(matchesOf.flatMap((matches) => (mode === 'first' ? matches.slice(0, 1) : matches)))

    const { dead } = deadRowsOf(table)
    expect(dead.map(({ row }) => row)).toEqual([...rows.keys()].filter((row) => !living.has(row)))
    for (const { row, coveredBy } of dead) {
      const escapes = (matches) => matches.includes(row) && !coveredBy.some((other) => matches.includes(other))
      expect(matchesOf.some(escapes)).toBe(false)
      if (coveredBy.length > 1) coveredBySeveral++
    }
  })
  fc.assert(agrees, { seed: 6, numRuns: 600 })
  expect(coveredBySeveral).toBeGreaterThan(50)
})

test('limits that rise row by row are checked to the last', () => {
  const rows = Array.from({ length: 2000 }, (_, row) => [`<= ${row}`])
  expect(deadRowsOf(tableOf(['number'], [...rows, ['0']]))).toEqual({ dead: [{ row: 2000, coveredBy: [0] }] })
})

test('a table of the largest size is checked to its last row', () => {
  const rows = Array.from({ length: 4999 }, (_, row) => [`team ${row % 500}`, `<= ${Math.floor(row / 500) * 100}`])
  expect(deadRowsOf(tableOf(['text', 'number'], [...rows, ['team 3, team 4', '< 0']]))).toEqual({
    dead: [{ row: 4999, coveredBy: [3, 4] }],
  })
})
