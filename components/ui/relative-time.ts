const MINUTE = 60_000
const HOUR = 60 * MINUTE
const DAY = 24 * HOUR

const units = [
  ['year', 365 * DAY],
  ['month', 30 * DAY],
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const

/** How far `time` is from `now`, in the largest whole unit. Without a locale it uses the runtime's own. */
export function formatRelative(time: number, now: number, locale?: string): string {
  const distance = time - now
  const largest = units.find(([, length]) => Math.abs(distance) >= length)
  if (!largest) return new Intl.RelativeTimeFormat(locale, { numeric: 'auto' }).format(0, 'second')
  // Always a number: "yesterday" and "last month" speak of the calendar, and 47 hours ago may not be yesterday.
  const [unit, length] = largest
  return new Intl.RelativeTimeFormat(locale).format(Math.trunc(distance / length), unit)
}
