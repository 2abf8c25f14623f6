// Turns what zod finds into sentences that name the setting and the cause.
import type { z } from 'zod'

export interface Issue {
  /** Such as `rules.0.when`. Empty for the value as a whole. */
  path: string
  /** Continues the path: "is missing". */
  complaint: string
}

export type Checked<Value> = { ok: true; value: Value } | { ok: false; issues: Issue[] }

export const NOT_KNOWN = 'is not known; check its spelling'

const typeNames: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
}

export function checkAgainst<Value>(schema: z.ZodType<Value>, input: unknown): Checked<Value> {
  const result = schema.safeParse(input, { error: complaintAbout })
  if (result.success) return { ok: true, value: result.data }
  return { ok: false, issues: result.error.issues.flatMap(toIssues) }
}

function toIssues(issue: z.core.$ZodIssue): Issue[] {
  if (issue.code !== 'unrecognized_keys') return [{ path: issue.path.join('.'), complaint: issue.message }]
  return issue.keys.map((key) => ({
    path: [...issue.path, key].join('.'),
    complaint: NOT_KNOWN,
  }))
}

function complaintAbout(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is missing'
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${typeNames[issue.expected] ?? issue.expected}`
    case 'invalid_value':
      return `must be ${issue.values.map((value) => JSON.stringify(value)).join(' or ')}`
    case 'invalid_format':
      return issue.format === 'email' ? 'must be an email address' : undefined
    case 'invalid_key':
      return `has a name that ${issue.issues[0]?.message ?? 'is not allowed'}`
    case 'too_small':
      if (issue.origin !== 'number' && issue.minimum === 1) return 'must not be empty'
      return `must be at least ${issue.minimum}${unitOf(issue.origin)}`
    case 'too_big':
      return `must be at most ${issue.maximum}${unitOf(issue.origin)}`
    default:
      return undefined
  }
}

function unitOf(origin: string): string {
  if (origin === 'string') return ' characters long'
  return origin === 'array' ? ' items long' : ''
}
