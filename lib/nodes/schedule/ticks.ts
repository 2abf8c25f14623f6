// The moments at which a schedule runs, in milliseconds since 1970.
import { Cron } from 'croner'
import { limits } from '../../limits'
import type { Schedule } from './schema'

export interface Timing {
  cron: string
  timeZone: string
}

const MINUTE_MS = 60_000

function cronOf({ cron, timeZone }: Timing): Cron {
  // By croner's default, "at 2:30 and 14:30" would lose a run in spring and gain one in autumn.
  return new Cron(cron, { timezone: timeZone, fixedTimeRule: 'no-wildcard', sloppyRanges: true })
}

export function ticksAfter(timing: Timing, after: number, count: number): number[] {
  return cronOf(timing).nextRuns(count, new Date(after)).map(Number)
}

export function tickAfter(timing: Timing, after: number): number {
  return ticksAfter(timing, after, 1)[0] ?? Infinity
}

/**
 * Where to go on, given the earliest tick that has not been dealt with. Those before the result are skipped. It is
 * later than `now` if all that are due are.
 */
export function firstToRun(
  timing: Timing,
  { catchUp, catchUpLimit }: Pick<Schedule, 'catchUp' | 'catchUpLimit'>,
  earliest: number,
  now: number,
): number {
  if (catchUp === 'none') return Math.max(earliest, tickAfter(timing, now - limits.schedules.graceMs))
  const count = catchUp === 'all' ? catchUpLimit : 1
  const hasMoreThanRun = (after: number): boolean => (ticksAfter(timing, after, count + 1)[count] ?? Infinity) <= now
  if (!hasMoreThanRun(earliest - 1)) return earliest

  // Found by halving, since a year of missed minutes is too many to count through.
  let [low, high] = [earliest - 1, now]
  while (high - low > MINUTE_MS) {
    const middle = Math.floor((low + high) / 2)
    if (hasMoreThanRun(middle)) low = middle
    else high = middle
  }
  return tickAfter(timing, high)
}
