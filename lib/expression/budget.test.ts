import { describe, expect, it } from 'vitest'
import { failure, run } from './testing/run'

const text = 'x'.repeat(12 * 1024 * 1024)
const rows = Array.from({ length: 100_000 }, (_, id) => ({ id, price: 0.1, qty: (id % 4) + 1, kind: 'part' }))

describe('the budget', () => {
  it.each([
    ['"x".repeat(1e9)', 'larger than'],
    ['"x".padEnd(1e9)', 'larger than'],
    ['range(1e5).join("x".repeat(1e5))', 'larger than'],
    ['"x".repeat(1e5).replaceAll("x", "y".repeat(1e5))', 'larger than'],
    ['range(99).reduce(a => a + a, "x")', 'larger than'],
    ['range(99).reduce(a => [a, a], 1)', 'larger than'],
    ['range(99).reduce(a => ({ left: a, right: a }), 1)', 'larger than'],
    ['[input.text, input.text]', 'larger than'],
    ['range(99).reduce(a => [...a, ...a], [1])', 'operations'],
    ['range(99).reduce(a => a.concat(a), [1])', 'operations'],
    ['range(1e12)', 'operations'],
    ['range(1e4).map(a => range(1e4).map(b => 1))', 'operations'],
    ['[range(1e4)].map(l => l.some(() => l.some(() => false)))', 'operations'],
    ['[range(1e4)].map(l => l.some(() => l.includes(-1)))', 'operations'],
    ['range(1e4).some(() => input.text.includes("y"))', 'operations'],
    ['input.text.lastIndexOf("x".repeat(1e6) + "y")', 'operations'],
    ['input.text.split("")', 'operations'],
    ['range(1e5).some(() => 7 ** 1000 < 0)', 'operations'],
    ['addWorkingDays("2026-01-01", 1e15)', 'operations'],
    ['range(1e5).reduce(a => [a], 1)', 'nested'],
    ['range(1e5).reduce(a => ({ a }), 1)', 'nested'],
    ['range(1e5).reduce(a => [1].map(() => a), 1)', 'nested'],
  ])('stops %s', (source, cause) => {
    expect(failure(source, { text })).toMatchObject({
      code: 'expression_budget',
      message: expect.stringContaining(cause),
    })
  })

  it('lets 12 MB of text be measured, searched and passed on', () => {
    const result = run('[input.text.length, input.text.includes("needle"), { copy: input.text }.copy.slice(-1)]', {
      text,
    })
    expect(result).toEqual([text.length, false, 'x'])
  })

  it.each([
    ['sum(input.filter(row => row.qty > 0 && row.kind == "part").map(row => row.price * row.qty))', 25_000],
    ['input.map(row => ({ ...row, total: row.price * row.qty })).at(-1).total', 0.4],
    ['input.sortBy(row => row.id * 7919 % 100000)[0].id', 0],
    ['unique(input.map(row => row.id)).length', 100_000],
  ])('lets 100,000 rows through %s', (source, value) => {
    expect(run(source, rows)).toBe(value)
  })

  it('takes the size limit from the environment', () => {
    expect(run('"x".repeat(900)', {}, { maxSize: 1024 })).toHaveLength(900)
    expect(failure('"x".repeat(1100)', {}, { maxSize: 1024 }).message).toContain('larger than 1 KB')
  })
})
