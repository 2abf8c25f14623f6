// An absence is kept as two moments, and shown as whole days in the viewer's time zone.
import type { Absence } from '@/lib/server/services/users/views'

type Period = Pick<Absence, 'from' | 'until'>

export function dayOf(moment: Date): string {
  const parts = [moment.getFullYear(), moment.getMonth() + 1, moment.getDate()]
  return parts.map((part) => String(part).padStart(2, '0')).join('-')
}

function startOf(day: string, daysLater = 0): Date {
  const [year = 0, month = 1, date = 1] = day.split('-').map(Number)
  return new Date(year, month - 1, date + daysLater)
}

/** From the start of the first day to the end of the last. */
export function toPeriod(first: string, last: string): Period {
  return { from: startOf(first).toISOString(), until: startOf(last, 1).toISOString() }
}

function lastMoment({ until }: Period): Date {
  return new Date(Date.parse(until) - 1)
}

export function daysOf(period: Period): { first: string; last: string } {
  return { first: dayOf(new Date(period.from)), last: dayOf(lastMoment(period)) }
}

export function hasBegun({ from }: Period): boolean {
  return Date.parse(from) <= Date.now()
}

/** Such as "Away until 8 Jan" or "Away 4 – 8 Jan". */
export function describeAbsence(period: Period): string {
  const format = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short' })
  if (hasBegun(period)) return `Away until ${format.format(lastMoment(period))}`
  return `Away ${format.formatRange(new Date(period.from), lastMoment(period))}`
}
