// What a tick starts its request with.
import { Temporal } from 'temporal-polyfill'
import { evaluate, parseExpression } from '../../expression'
import { DATE, objectOf, TEXT } from '../../expression/shape'
import type { Json, JsonObject } from '../../value'
import type { Schedule } from './schema'

export const TICK = objectOf({ at: DATE, date: DATE, timeZone: TEXT })

/** What the input's expression reads as `tick`. */
export function tickAsJson(at: number, timeZone: string): JsonObject {
  const time = Temporal.Instant.fromEpochMilliseconds(at).toZonedDateTimeISO(timeZone)
  return { at: time.toString({ timeZoneName: 'never' }), date: time.toPlainDate().toString(), timeZone }
}

/** May throw an `ExpressionError`. */
export function inputOfTick({ input, timeZone }: Schedule, at: number, now: number, maxSize: number): Json {
  if (input === undefined) return {}
  const read = (root: string): Json | undefined => (root === 'tick' ? tickAsJson(at, timeZone) : undefined)
  return evaluate(parseExpression(input), { read, now, maxSize })
}
