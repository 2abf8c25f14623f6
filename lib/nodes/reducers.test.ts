import { expect, test } from 'vitest'
import { applyWrite } from './reducers'

const reduce = (held, op, value) => applyWrite({ v: held }, { name: 'v', op, value }).v

test.each([
  [1, 'set', 'a', 'a'],
  [0.1, 'add', 0.2, 0.3],
  [9007199254740992n, 'add', 1, 9007199254740993n],
  [3, 'min', 2, 2],
  [3, 'min', 4, 3],
  [null, 'min', 4, 4],
  [3, 'max', 4, 4],
  ['2026-01-02', 'max', '2026-01-01', '2026-01-02'],
  ['2026-01-02', 'min', '2026-01-01', '2026-01-01'],
  [true, 'and', false, false],
  [false, 'or', true, true],
  [[1], 'append', [2], [1, [2]]],
  [[1, { a: 1, b: 2 }], 'union', [{ b: 2, a: 1 }, '1', 1], [1, { a: 1, b: 2 }, '1']],
  [[1], 'union', 2, [1, 2]],
  [{ a: 1, b: 1 }, 'merge', { b: 2 }, { a: 1, b: 2 }],
  [[1], 'concat', [2], [1, 2]],
  ['a', 'concat', 'b', 'ab'],
])('%o %s %o gives %o', (held, op, value, expected) => {
  expect(reduce(held, op, value)).toEqual(expected)
})

test.each([
  [1, 'add', '1'],
  [1, 'max', '2'],
  [true, 'and', 1],
  ['a', 'append', 'b'],
  [{}, 'merge', []],
  ['a', 'concat', 1],
])('%o %s %o is refused, naming the variable', (held, op, value) => {
  expect(() => reduce(held, op, value)).toThrow(/vars\.v/)
})
