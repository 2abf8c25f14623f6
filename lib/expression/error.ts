import { type Json, typeOf } from '../value'

type ErrorCode =
  | 'syntax'
  | 'missing_field'
  | 'type_mismatch'
  | 'invalid_argument'
  | 'division_by_zero'
  | 'number_range'
  | 'invalid_url'
  | 'expression_budget'

/** The message may quote the author's source and name types. Whatever comes from data goes in `detail`. */
export class ExpressionError extends Error {
  override name = 'ExpressionError'
  code: string
  detail?: string
  /** An offset in the source. */
  position?: number

  /** A route has its own copy of this class, and may evaluate what the runtime has parsed. */
  static override [Symbol.hasInstance](error: unknown): error is ExpressionError {
    return error instanceof Error && error.name === 'ExpressionError'
  }

  constructor(code: ErrorCode, message: string, { detail, position }: { detail?: string; position?: number } = {}) {
    super(message)
    this.code = code
    this.detail = detail
    this.position = position
  }
}

export function syntaxError(message: string, position: number): ExpressionError {
  return new ExpressionError('syntax', message, { position })
}

const typeNames = {
  null: 'null',
  boolean: 'a boolean',
  number: 'a number',
  text: 'text',
  list: 'a list',
  object: 'an object',
}

/** The value's type, as it reads in a sentence. */
export function describeType(value: Json): string {
  return typeNames[typeOf(value)]
}

export function mismatch(need: string, value: Json): ExpressionError {
  return new ExpressionError('type_mismatch', `${need}, not ${describeType(value)}`)
}

const EXCERPT_LENGTH = 80

export function excerpt(text: string): string {
  return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : text
}

/** Quotes a piece of data, for an error's `detail`. */
export function quoteData(text: string): string {
  return JSON.stringify(excerpt(text))
}
