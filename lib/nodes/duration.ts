import { Temporal } from 'temporal-polyfill'

const units = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const

/** An ISO 8601 duration in milliseconds. Undefined if it is none, or has months or years, whose length varies. */
export function parseDuration(text: string): number | undefined {
  try {
    const duration = Temporal.Duration.from(text)
    return duration.with({ weeks: 0, days: duration.days + 7 * duration.weeks }).total('milliseconds')
  } catch {
    return undefined
  }
}

/** A duration with its weeks and days kept apart, since a working day is not 24 hours long. */
export interface Span {
  weeks: number
  days: number
  ms: number
}

/** Takes a duration that `parseDuration` does. */
export function parseSpan(text: string): Span {
  const duration = Temporal.Duration.from(text)
  const ms = duration.with({ weeks: 0, days: 0 }).total('milliseconds')
  return { weeks: duration.weeks, days: duration.days, ms: Math.ceil(ms) }
}

/** In the largest unit that holds it whole: "3 days", "90 minutes", "0.5 seconds". */
export function describeDuration(ms: number): string {
  const [unit, length] = units.find(([, length]) => ms >= length && ms % length === 0) ?? units[3]
  return `${ms / length} ${unit}${ms === length ? '' : 's'}`
}
