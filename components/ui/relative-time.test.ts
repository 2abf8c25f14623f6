import { expect, test } from 'vitest'
import { formatRelative } from './relative-time'

const HOUR = 3_600_000

test.each([
  [-59_999, 'now'],
  [-60_000, '1 minute ago'],
  [-HOUR + 1, '59 minutes ago'],
  [-47 * HOUR, '1 day ago'],
  [3 * HOUR, 'in 3 hours'],
  [-800 * 24 * HOUR, '2 years ago'],
])('a distance of %d ms reads "%s", in the largest whole unit', (distance, text) => {
  expect(formatRelative(distance, 0, 'en')).toBe(text)
})

test("the words follow the viewer's locale", () => {
  expect(formatRelative(-2 * HOUR, 0, 'de')).toBe('vor 2 Stunden')
})
