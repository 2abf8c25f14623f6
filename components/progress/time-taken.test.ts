import { expect, test } from 'vitest'
import { timeTaken } from './time-taken'

test.each([
  [-5, '<1 ms'],
  [999, '999 ms'],
  [1250, '1.2 s'],
  [59_999, '59 s'],
  [61_000, '1 min 1 s'],
  [3_600_000 + 59_000, '1 h'],
  [50 * 3_600_000, '2 d 2 h'],
])('%i ms reads as %s', (ms, text) => {
  expect(timeTaken(new Date(0).toISOString(), new Date(ms).toISOString())).toBe(text)
})
