import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { tickAsJson } from './input'
import { firstToRun, tickAfter, ticksAfter } from './ticks'

const [MINUTE, HOUR] = [60_000, 3_600_000]

/** As a schedule does it: each tick is worked out from the one before. */
function walk(timing, from, count) {
  const ticks = [tickAfter(timing, Date.parse(from))]
  while (ticks.length < count) ticks.push(tickAfter(timing, ticks.at(-1)))
  return ticks
}
const onTheWall = (timing, from, count) =>
  walk(timing, from, count).map((at) => tickAsJson(at, timing.timeZone).at.slice(5))

describe('across clock changes', () => {
  test.each([
    ['Europe/Berlin', '30 2 * * *'],
    ['America/New_York', '30 2 * * *'],
    ['America/New_York', '30 1 * * *'],
    ['America/Santiago', '0 0 * * *'],
    ['Australia/Lord_Howe', '15 2 * * *'],
  ])('in %s, %s runs once on each day of a year', (timeZone, cron) => {
    const days = walk({ cron, timeZone }, '2027-01-01T12:00Z', 365).map((at) => tickAsJson(at, timeZone).date)
    expect(days.map((day) => (Date.parse(day) - Date.parse(days[0])) / (24 * HOUR))).toEqual([...days.keys()])
  })

  test('a time that is skipped runs when the gap ends, and one that comes twice runs the first time', () => {
    const timing = { cron: '30 2,14 * * *', timeZone: 'Europe/Berlin' }
    expect(onTheWall(timing, '2027-03-27T20:00Z', 2)).toEqual(['03-28T03:00:00+02:00', '03-28T14:30:00+02:00'])
    expect(onTheWall(timing, '2027-10-30T20:00Z', 2)).toEqual(['10-31T02:30:00+02:00', '10-31T14:30:00+01:00'])
    // Published or resumed in the hour that is repeated.
    expect(onTheWall(timing, '2027-10-31T01:10Z', 1)).toEqual(['10-31T14:30:00+01:00'])
  })

  test.each(['2027-03-27T23:00Z', '2027-10-30T23:00Z'])('every 15 minutes stays so from %s', (from) => {
    const ticks = walk({ cron: '*/15 * * * *', timeZone: 'Europe/Berlin' }, from, 20)
    expect(ticks).toEqual(ticks.map((_, index) => Date.parse(from) + (index + 1) * 15 * MINUTE))
  })
})

describe('after being down for ten ticks', () => {
  const timing = { cron: '0 * * * *', timeZone: 'UTC' }
  const first = Date.parse('2027-05-01T00:00Z')
  const skipped = (catchUp, catchUpLimit, lateBy = 30 * MINUTE) =>
    (firstToRun(timing, { catchUp, catchUpLimit }, first, first + 9 * HOUR + lateBy) - first) / HOUR

  test('only the latest runs, or none, or all up to the limit', () => {
    expect([skipped('once', 10), skipped('none', 10), skipped('all', 10), skipped('all', 3)]).toEqual([9, 10, 0, 7])
  })

  test('a tick that is only a moment late is not a missed one', () => {
    expect(skipped('none', 10, MINUTE)).toBe(9)
  })
})

test('the ticks that are caught up on are exactly the latest, also across a clock change', () => {
  const cases = fc.record({
    cron: fc.constantFrom('* * * * *', '*/20 * * * *', '30 2 * * *', '0,30 2,3 * * *'),
    from: fc.constantFrom('2027-03-27T22:00Z', '2027-10-30T23:50Z'),
    missed: fc.integer({ min: 1, max: 15 }),
    catchUpLimit: fc.integer({ min: 1, max: 3 }),
    lateBy: fc.constantFrom(0, 1, 999, MINUTE - 1),
  })
  const holds = ({ cron, from, missed, catchUpLimit, lateBy }) => {
    const timing = { cron, timeZone: 'Europe/Berlin' }
    const ticks = ticksAfter(timing, Date.parse(from), missed)
    const found = firstToRun(timing, { catchUp: 'all', catchUpLimit }, ticks[0], ticks.at(-1) + lateBy)
    expect(found).toBe(ticks.slice(-catchUpLimit)[0])
  }
  fc.assert(fc.property(cases, holds), { seed: 7, numRuns: 60 })
})
