// Schemas for the settings that several kinds of node share.
import { z } from 'zod'
import { limits, type Range } from '../limits'
import { describeDuration, parseDuration, parseSpan, type Span } from './duration'

interface Bounds {
  min: number
  max: number
}

/** An expression, or a text with expressions in it. The `syntax` check parses it. */
export const source = z.string().refine((text) => text.trim() !== '', 'must not be empty')

/** The name of a field or variable, which expressions write after a dot. */
export const fieldName = z
  .string()
  .regex(
    /^(?!__proto__$)[\p{L}_][\p{L}\p{N}_]{0,63}$/u,
    'must be 1 to 64 letters, digits or "_", not starting with a digit',
  )

/** Of a workflow, a module or a connection. */
export const keySchema = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9_-]{0,63}$/,
    'must be 1 to 64 small letters, digits, "-" or "_", starting with a letter or digit',
  )

export function wholeNumber({ min, max }: Bounds): z.ZodNumber {
  return z.number().int().min(min).max(max)
}

export const retries = wholeNumberIn(limits.retries)

/** The pattern is for the JSON Schema alone. */
const durationText = z.string().meta({ pattern: '^[+-]?[Pp][0-9Tt]', examples: ['PT30S', 'P3D'] })

/** Written in ISO 8601, and read as milliseconds. */
export function duration({ min, max }: Bounds): z.ZodType<number, string> {
  return durationText.transform((text, context) => {
    const ms = parseDuration(text)
    if (ms !== undefined && ms >= min && ms <= max) return Math.ceil(ms)
    context.addIssue(
      ms === undefined
        ? 'must be an ISO 8601 duration in weeks, days, hours, minutes or seconds, such as PT30S or P3D'
        : `must be between ${describeDuration(min)} and ${describeDuration(max)}`,
    )
    return z.NEVER
  })
}

/** A duration that may be counted in working hours. */
export function span(bounds: Bounds): z.ZodType<Span, string> {
  const asDuration = duration(bounds)
  return durationText.transform((text, context) => {
    const refusal = asDuration.safeParse(text).error?.issues[0]
    if (!refusal) return parseSpan(text)
    context.addIssue(refusal.message)
    return z.NEVER
  })
}

/** How long a step waits for a callback. Left out, it waits for ever. */
export const waitTimeout = duration({ ...limits.waitMs, min: 1 }).optional()

export function wholeNumberIn(range: Range): z.ZodDefault<z.ZodNumber> {
  return wholeNumber(range).default(range.default)
}
