// Services take what callers sent as it came, and check it here.
import { z } from 'zod'
import { limits } from '../../limits'
import { formatBytes, type Json, JsonError, parseJson } from '../../value'
import { jsonObject } from '../../workflow/file'
import { checkAgainst } from '../../workflow/issues'
import { runtime } from '../runtime/current'
import { invalid, ServiceError } from './errors'

const MOST_ISSUES_LISTED = 20

export function parseInput<Value>(schema: z.ZodType<Value>, input: unknown, nameOf = (path: string) => path): Value {
  const checked = checkAgainst(schema, input)
  if (checked.ok) return checked.value
  const fields = checked.issues
    .slice(0, MOST_ISSUES_LISTED)
    .map(({ path, complaint }) => ({ field: path, message: `${nameOf(path) || 'The body'} ${complaint}` }))
  throw invalid('invalid_input', fields)
}

export function parseJsonText(text: string, maxBytes: number): Json {
  if (Buffer.byteLength(text) > maxBytes) throw tooLarge(maxBytes)
  return readJson(text)
}

/** For a text whose size has been checked. */
export function readJson(text: string): Json {
  try {
    return parseJson(text)
  } catch (error) {
    if (!(error instanceof JsonError)) throw error
    throw new ServiceError(400, { code: 'invalid_json', message: `This is not valid JSON: ${error.message}` })
  }
}

export function tooLarge(maxBytes: number): ServiceError {
  return new ServiceError(413, { code: 'too_large', message: `The body is larger than ${formatBytes(maxBytes)}.` })
}

/** An id or key from a caller. Server actions can be sent anything, and Prisma would take an object for a filter. */
export function parseId(id: unknown): string {
  return typeof id === 'string' && /^[\w-]{1,200}$/.test(id) ? id : ''
}

/** One line of text that people read, such as a name. */
export const label = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), 'must not hold control characters')

/** A comment or a reason. Left empty, it is null. */
export const remark = z
  .string()
  .max(limits.commentLength)
  .nullish()
  .transform((text) => (text?.trim() ? text : null))

/** A number that a column of the database can hold. */
export const rowNumber = z
  .number()
  .int()
  .min(0)
  .max(2 ** 31 - 1)

export function parseValueText(text: string): Json {
  return parseJsonText(text, runtime().config.limits.valueBytes)
}

/** Fields of the input, and variables, to replace. */
export const corrections = { input: jsonObject.optional(), vars: jsonObject.optional() }

export const moment = z.iso
  .datetime({ offset: true, error: 'must be a time such as 2027-01-31T00:00:00Z' })
  .refine(
    (time) => Date.parse(time) >= 0 && new Date(time).getUTCFullYear() <= 9999,
    'must be between the years 1970 and 9999',
  )
