import fc from 'fast-check'
import { Temporal } from 'temporal-polyfill'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { failure, run } from '../testing/run'

afterEach(() => vi.unstubAllEnvs())

describe.each(['UTC', 'Pacific/Kiritimati', 'America/Los_Angeles'])('on a server in %s', (timeZone) => {
  it.each([
    ['today()', '2026-03-06'],
    ['addDays("2026-03-08", 1)', '2026-03-09'],
    ['addDays("2024-02-28T23:30:00-05:00", 1)', '2024-02-29T23:30:00-05:00'],
    ['weekday("2026-03-08T23:30:00-08:00")', 7],
    ['daysBetween("2026-03-09T00:01Z", "2026-03-07T23:59Z")', -2],
    ['hoursBetween("2026-03-08T00:00", "2026-03-09")', 24],
    ['dateOf("2026-03-08", "America/Los_Angeles")', '2026-03-08'],
    ['dateOf("2026-03-08T01:00:00+02:00", "UTC")', '2026-03-07'],
    ['addDuration(now(), "PT1H")', '2026-03-07T00:30:00.000Z'],
    ['addDuration("2026-03-08T01:30+02:00", "PT0.5S")', '2026-03-08T01:30:00.5+02:00'],
    ['addDuration("2024-02-29", "-P1Y")', '2023-02-28'],
    ['addWorkingDays("2026-03-07", 1)', '2026-03-09'],
    ['addWorkingDays("2026-03-09", -1)', '2026-03-06'],
    ['workingDaysBetween("2026-03-06", "2026-03-08")', 0],
  ])('%s gives the same', (source, value) => {
    vi.stubEnv('TZ', timeZone)
    expect(run(source)).toBe(value)
  })
})

describe('dates', () => {
  it.each([
    'weekday("2026-02-29")',
    'weekday("2026-13-01")',
    'weekday("03/04/2026")',
    'weekday("2026-03-04T24:00")',
    'addDays("2026-03-04", 1.5)',
    'addDays("9999-12-31", 1)',
    'addDays("2026-03-04", 1e15)',
    'addDuration("2026-03-04", "PT1H")',
    'addDuration("2026-03-04", "3 days")',
    'addDuration("2026-03-04", "P999999Y")',
    'hoursBetween("2026-03-04T10:00", now())',
    'today("Mars/Olympus")',
    'addWorkingDays(today(), 1, ["soon"])',
  ])('refuse %s', (source) => {
    expect(failure(source).code).toBe('invalid_argument')
  })

  const dates = fc
    .integer({ min: -40_000, max: 40_000 })
    .map((days) => Temporal.PlainDate.from('1970-01-01').add({ days }))
  const counts = fc.integer({ min: -400, max: 400 })

  it('agree with Temporal on days and weekdays', () => {
    fc.assert(
      fc.property(dates, counts, (date, days) => {
        const results = run('[addDays(input.date, input.days), weekday(input.date)]', { date: date.toString(), days })
        expect(results).toEqual([date.add({ days }).toString(), date.dayOfWeek])
      }),
      { seed: 6 },
    )
  })

  it('count back the working days that were added', () => {
    fc.assert(
      fc.property(dates, counts, fc.array(counts), (date, days, offsets) => {
        const holidays = offsets.map((offset) => date.add({ days: offset }).toString())
        const source =
          'workingDaysBetween(input.date, addWorkingDays(input.date, input.days, input.holidays), input.holidays)'
        expect(run(source, { date: date.toString(), days, holidays })).toBe(days)
      }),
      { seed: 7 },
    )
  })
})
