import { afterEach, expect, test, vi } from 'vitest'
import { daysOf, toPeriod } from './absence-days'

afterEach(() => vi.unstubAllEnvs())

test('an absence is whole days where the person is, also over a change of the clocks', () => {
  vi.stubEnv('TZ', 'Europe/Berlin')
  const period = toPeriod('2027-03-27', '2027-03-28')
  expect(period).toEqual({ from: '2027-03-26T23:00:00.000Z', until: '2027-03-28T22:00:00.000Z' })
  expect(daysOf(period)).toEqual({ first: '2027-03-27', last: '2027-03-28' })
})
