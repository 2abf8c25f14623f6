// Dates are ISO 8601 text. Their day is the one that is written: no time zone comes into it unless one is named.
import { Temporal } from 'temporal-polyfill'
import type { Json } from '../../value'
import { divide } from '../decimal'
import { quoteData } from '../error'
import type { Builtin, Call } from './builtin'

const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?)(Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)?)?$/
const MAX_DURATION_LENGTH = 100
const DATE_COST = 4
const TIME_COST = 50
const TIME_ZONE_COST = 100
const DAYS_PER_UNIT = 8
const HOUR_MS = 3_600_000
const DAY_MS = 24 * HOUR_MS
const FRIDAY = 5

interface WrittenDate {
  text: string
  /** Days since 1970-01-01. */
  day: number
  time: string | undefined
  offset: string | undefined
}

function readDate(call: Call, value: Json): WrittenDate {
  if (typeof value !== 'string') throw call.mismatch('a date as text', value)
  call.budget.spend(DATE_COST)
  const [, date, time, offset] = ISO_DATE.exec(value) ?? []
  const written = new Date(`${date}T${time ?? '00:00'}Z`)
  // Date carries 30 February and 24:00 over into the next day, so the day must come back as it was written.
  if (!date || Number.isNaN(written.getTime()) || written.getUTCDate() !== Number(date.slice(-2))) {
    throw call.invalid(
      'needs a date such as "2026-03-31" or "2026-03-31T09:30:00Z"',
      `It was given ${quoteData(value)}`,
    )
  }
  return { text: value, day: Math.floor(written.getTime() / DAY_MS), time, offset }
}

function dateAt(call: Call, position: number): WrittenDate {
  return readDate(call, call.value(position))
}

function checkYear(call: Call, year: number): void {
  if (!(year >= 0 && year <= 9999)) throw call.invalid('would give a date outside the years 0 to 9999')
}

/** The same time and offset on another day. */
function onDay(call: Call, date: WrittenDate, day: number): string {
  const midnight = new Date(day * DAY_MS)
  checkYear(call, midnight.getUTCFullYear())
  return midnight.toISOString().slice(0, 10) + date.text.slice(10)
}

/** Temporal refuses with a RangeError that quotes its input, which must stay out of our message. */
function attempt<Result>(call: Call, problem: string, given: string, action: () => Result): Result {
  try {
    return action()
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    throw call.invalid(problem, `It was given ${quoteData(given)}`)
  }
}

function addDuration(call: Call): string {
  const date = dateAt(call, 0)
  const text = call.text(1)
  call.budget.spend(TIME_COST)
  const duration = attempt(call, 'needs a duration such as "P3D" or "PT2H"', text, () =>
    Temporal.Duration.from(text.length > MAX_DURATION_LENGTH ? '' : text),
  )
  const start = Temporal.PlainDateTime.from(`${date.text.slice(0, 10)}T${date.time ?? '00:00'}`)
  const end = attempt(call, 'would give a date outside the years 0 to 9999', text, () => start.add(duration))
  checkYear(call, end.year)

  if (date.time === undefined) {
    if (!end.toPlainTime().equals('00:00')) throw call.invalid('cannot add part of a day to a date without a time')
    return end.toPlainDate().toString()
  }
  // Dates are ordered as text, so the result keeps at least the digits that the start had.
  const shortest = end.toString()
  const fractionDigits = date.time.split('.')[1]?.length ?? 0
  const padded = end.toString({ fractionalSecondDigits: fractionDigits as 0 })
  return (padded.length >= shortest.length ? padded : shortest) + (date.offset ?? '')
}

function dayIn(call: Call, epochMs: number, timeZone: string): string {
  call.budget.spend(TIME_ZONE_COST)
  call.budget.spendOnText(timeZone.length)
  const there = attempt(call, 'needs a time zone such as "Europe/Paris"', timeZone, () =>
    Temporal.Instant.fromEpochMilliseconds(epochMs).toZonedDateTimeISO(timeZone),
  )
  return there.toPlainDate().toString()
}

function dateOf(call: Call): string {
  const { text, offset } = dateAt(call, 0)
  if (!call.has(1)) return text.slice(0, 10)
  // The time zone is checked even for a date that has no offset to convert from.
  const day = dayIn(call, offset ? Date.parse(text) : 0, call.text(1))
  return offset ? day : text.slice(0, 10)
}

function hoursBetween(call: Call): Json {
  const [from, to] = [dateAt(call, 0), dateAt(call, 1)]
  if (Boolean(from.offset) !== Boolean(to.offset)) throw call.invalid('needs an offset on both dates, or on neither')
  const epochMs = ({ text, time, offset }: WrittenDate): number => Date.parse(time && !offset ? `${text}Z` : text)
  return divide(epochMs(to) - epochMs(from), HOUR_MS)
}

/** 1 for Monday to 7 for Sunday. Day 0 was a Thursday. */
function weekdayOf(day: number): number {
  return ((((day + 3) % 7) + 7) % 7) + 1
}

function workingDayTest(call: Call): (day: number) => boolean {
  const holidays = new Set(call.list(2, []).map((holiday) => readDate(call, holiday).day))
  return (day) => {
    call.budget.spend(1 / DAYS_PER_UNIT)
    return weekdayOf(day) <= FRIDAY && !holidays.has(day)
  }
}

function addWorkingDays(call: Call): string {
  const date = dateAt(call, 0)
  const count = call.integer(1)
  const isWorkingDay = workingDayTest(call)
  let day = date.day
  for (let left = Math.abs(count); left > 0; ) {
    day += Math.sign(count)
    if (isWorkingDay(day)) left--
  }
  return onDay(call, date, day)
}

function workingDaysBetween(call: Call): number {
  const [from, to] = [dateAt(call, 0).day, dateAt(call, 1).day]
  const isWorkingDay = workingDayTest(call)
  const direction = Math.sign(to - from)
  let count = 0
  for (let day = from; day !== to; ) {
    day += direction
    if (isWorkingDay(day)) count += direction
  }
  return count
}

export const dateFunctions: Builtin<null>[] = [
  {
    name: 'now',
    parameters: [],
    description: 'The present date and time, in UTC.',
    run: (call) => new Date(call.now).toISOString(),
  },
  {
    name: 'today',
    parameters: ['timeZone?'],
    description: 'The present date, in UTC or in the time zone.',
    run: (call) => (call.has(0) ? dayIn(call, call.now, call.text(0)) : new Date(call.now).toISOString().slice(0, 10)),
  },
  {
    name: 'dateOf',
    parameters: ['date', 'timeZone?'],
    description: 'The date without its time. With a time zone, the day that it was there at that moment.',
    run: dateOf,
  },
  {
    name: 'addDays',
    parameters: ['date', 'days'],
    description: 'The date that many days later, or earlier for a negative number.',
    run(call) {
      const date = dateAt(call, 0)
      return onDay(call, date, date.day + call.integer(1))
    },
  },
  {
    name: 'addDuration',
    parameters: ['date', 'duration'],
    description: 'The date after an ISO 8601 duration, such as "P1M", "PT90M" or "-P1W".',
    run: addDuration,
  },
  {
    name: 'daysBetween',
    parameters: ['from', 'to'],
    description: 'The calendar days from one date to another, whatever their times.',
    run: (call) => dateAt(call, 1).day - dateAt(call, 0).day,
  },
  {
    name: 'hoursBetween',
    parameters: ['from', 'to'],
    description: 'The hours from one moment to another, with their offsets taken into account.',
    run: hoursBetween,
  },
  {
    name: 'weekday',
    parameters: ['date'],
    description: '1 for Monday to 7 for Sunday.',
    run: (call) => weekdayOf(dateAt(call, 0).day),
  },
  {
    name: 'addWorkingDays',
    parameters: ['date', 'days', 'holidays?'],
    description: 'The date that many working days later. Saturdays, Sundays and the listed holidays do not count.',
    run: addWorkingDays,
  },
  {
    name: 'workingDaysBetween',
    parameters: ['from', 'to', 'holidays?'],
    description: 'The working days from one date to another, counting the last day but not the first.',
    run: workingDaysBetween,
  },
]
