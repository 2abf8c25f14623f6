import { describe, expect, test } from 'vitest'
import { calendarSchema, timeAfter } from './calendar'
import { parseSpan } from './duration'

const berlin = (more = {}) => calendarSchema.parse({ timeZone: 'Europe/Berlin', ...more })
const endOf = (start, duration, calendar) =>
  new Date(timeAfter(Date.parse(start), parseSpan(duration), calendar)).getTime()

describe('working time', () => {
  test.each([
    ['stays within a day', '2027-03-01T10:00+01:00', 'PT3H', {}, '2027-03-01T13:00+01:00'],
    ['may end as the office closes', '2027-03-01T09:00+01:00', 'P1D', {}, '2027-03-01T17:00+01:00'],
    ['stands still overnight', '2027-03-01T16:00+01:00', 'PT2H', {}, '2027-03-02T10:00+01:00'],
    ['begins when the office opens', '2027-03-01T03:00+01:00', 'PT1H', {}, '2027-03-01T10:00+01:00'],
    ['skips the weekend', '2027-03-05T15:00+01:00', 'P1D', {}, '2027-03-08T15:00+01:00'],
    ['begins on Monday for a Saturday', '2027-03-06T12:00+01:00', 'PT30M', {}, '2027-03-08T09:30+01:00'],
    ['has five days to the week', '2027-03-01T10:00+01:00', 'P1W', {}, '2027-03-08T10:00+01:00'],
    ['tells 24 hours from a day', '2027-03-01T09:00+01:00', 'PT24H', {}, '2027-03-03T17:00+01:00'],
    [
      'skips holidays, dated and yearly',
      '2027-12-23T16:00+01:00',
      'PT2H',
      { holidays: ['12-24', '2027-12-27'] },
      '2027-12-28T10:00+01:00',
    ],
    [
      'knows other weekends',
      '2027-03-04T16:00+01:00',
      'PT2H',
      { days: ['sun', 'mon', 'tue', 'wed', 'thu'] },
      '2027-03-07T10:00+01:00',
    ],
    ['keeps office hours when the clocks go forward', '2027-03-26T16:00+01:00', 'PT2H', {}, '2027-03-29T10:00+02:00'],
    ['keeps office hours when the clocks go back', '2027-10-29T16:00+02:00', 'PT2H', {}, '2027-11-01T10:00+01:00'],
    [
      'counts the hours that a short night really has',
      '2027-03-28T00:00+01:00',
      'PT4H',
      { days: ['sun'], from: '00:00', to: '24:00' },
      '2027-03-28T05:00+02:00',
    ],
    [
      'counts the hours that a long night really has',
      '2027-10-31T00:00+02:00',
      'PT4H',
      { days: ['sun'], from: '00:00', to: '24:00' },
      '2027-10-31T03:00+01:00',
    ],
    [
      'goes by the day in its own zone',
      '2027-03-05T23:00Z',
      'PT1H',
      { timeZone: 'Pacific/Auckland' },
      '2027-03-08T10:00+13:00',
    ],
  ])('%s', (_, start, duration, calendar, expected) => {
    expect(endOf(start, duration, berlin(calendar))).toBe(Date.parse(expected))
  })

  test('without a calendar, a day is 24 hours', () => {
    expect(endOf('2027-03-27T12:00+01:00', 'P1DT1H')).toBe(Date.parse('2027-03-28T14:00+02:00'))
  })

  test('a time that never comes is an error', () => {
    expect(() => endOf('2027-03-01T10:00Z', 'P3000D', berlin({ days: ['mon'] }))).toThrow(/more than/)
  })
})

test.each([
  { timeZone: 'Berlin' },
  { from: '9:00' },
  { from: '17:00', to: '09:00' },
  { days: [] },
  { holidays: ['2027-02-30'] },
])('a calendar with %j is refused', (wrong) =>
  expect(calendarSchema.safeParse({ timeZone: 'UTC', ...wrong }).success).toBe(false),
)
