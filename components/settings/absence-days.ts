// An absence is kept as two moments, and shown as whole days in the viewer's time zone.
import type { Absence } from '@/lib/server/services/users/views'
import { startOfDay } from '../ui/day-filter'

type Period = Pick<Absence, 'from' | 'until'>

export function dayOf(moment: Date): string {
  const parts = [moment.getFullYear(), moment.getMonth() + 1, moment.getDate()]
  return parts.map((part) => String(part).padStart(2, '0')).join('-')
}

/** From the start of the first day to the end of the last. */
export function toPeriod(first: string, last: string): Period {
  return { from: startOfDay(first), until: startOfDay(last, 1) }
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
