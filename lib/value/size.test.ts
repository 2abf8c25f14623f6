import { describe, expect, it } from 'vitest'
import { formatBytes, measure, writeJson } from '.'

describe('measure', () => {
  it.each([
    [null, 0],
    ['text', 0],
    [9007199254740993n, 0],
    [[], 1],
    [{ name: 'Ada', tags: [1, [true]] }, 3],
  ])('gives the depth of %o, and its length to within a comma a level', (value, depth) => {
    const measured = measure(value)
    expect(measured.depth).toBe(depth)
    expect(measured.size).toBeGreaterThanOrEqual(writeJson(value).length)
    expect(measured.size).toBeLessThanOrEqual(writeJson(value).length + depth)
  })

  it('counts a shared part each time that it is held, without going through it each time', () => {
    let value = []
    for (let level = 0; level < 60; level++) value = [value, value]
    expect(measure(value).depth).toBe(61)
    expect(measure(value).size).toBeGreaterThan(2 ** 60)
  })
})

describe('formatBytes', () => {
  it('writes sizes as people say them', () => {
    expect([1, 1536 * 1024, 16 * 1024 * 1024].map(formatBytes)).toEqual(['1 KB', '1.5 MB', '16 MB'])
  })
})
