// Working hours, for reminders, escalations and deadlines that should not run overnight.
import { Temporal } from 'temporal-polyfill'
import { z } from 'zod'
import { limits } from '../limits'
import { describeDuration, type Span } from './duration'
import { StepFailure } from './failure'

export const weekdays = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const

const MINUTE_MS = 60_000
const DAY_MS = 24 * 60 * MINUTE_MS
const timeOfDay = z.string().regex(/^(([01]\d|2[0-3]):[0-5]\d|24:00)$/, 'must be a time of day, such as 09:00')

export const timeZone = z.string().refine(isTimeZone, 'must be a time zone, such as Europe/Paris')

export const calendarSchema = z
  .strictObject({
    timeZone,
    days: z.array(z.enum(weekdays)).min(1).default(['mon', 'tue', 'wed', 'thu', 'fri']),
    from: timeOfDay.default('09:00'),
    to: timeOfDay.default('17:00'),
    holidays: z
      .array(z.string().refine(isHoliday, 'must be a date such as 2027-04-02, or one such as 12-25 for every year'))
      .max(limits.holidaysPerCalendar)
      .default([]),
  })
  .refine(({ from, to }) => from < to, { path: ['to'], message: 'must be later than the start of the day' })

export type Calendar = z.infer<typeof calendarSchema>

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone: name }))
  } catch {
    return false
  }
}

export function isHoliday(text: string): boolean {
  // In a leap year, so that 02-29 is a date.
  return z.iso.date().safeParse(/^\d\d-\d\d$/.test(text) ? `2000-${text}` : text).success
}

/** On a calendar, each of the span's days is as long as a working day, and each week as a working week. Without one, the clock never stops. */
export function timeAfter(start: number, { weeks, days, ms }: Span, calendar?: Calendar): number {
  if (!calendar) return start + (7 * weeks + days) * DAY_MS + ms
  const { timeZone, from, to } = calendar
  const holidays = new Set(calendar.holidays)
  const isWorked = (date: Temporal.PlainDate): boolean =>
    calendar.days.includes(weekdays[date.dayOfWeek - 1] as Calendar['days'][number]) &&
    !holidays.has(date.toString()) &&
    !holidays.has(date.toString().slice(5))
  const instantOf = (date: Temporal.PlainDate, time: string): number =>
    date
      .toPlainDateTime()
      .add({ minutes: minutesOf(time) })
      .toZonedDateTime(timeZone).epochMilliseconds

  let left = (weeks * new Set(calendar.days).size + days) * (minutesOf(to) - minutesOf(from)) * MINUTE_MS + ms
  let date = Temporal.Instant.fromEpochMilliseconds(start).toZonedDateTimeISO(timeZone).toPlainDate()
  for (let passed = 0; passed <= limits.waitMs.max; passed += DAY_MS, date = date.add({ days: 1 })) {
    if (!isWorked(date)) continue
    const opens = Math.max(start, instantOf(date, from))
    const available = Math.max(0, instantOf(date, to) - opens)
    if (left <= available) return opens + left
    left -= available
  }
  const message = `In working hours, that time is more than ${describeDuration(limits.waitMs.max)} away`
  throw new StepFailure({ code: 'invalid_argument', message })
}

function minutesOf(time: string): number {
  return Number(time.slice(0, 2)) * 60 + Number(time.slice(3))
}
