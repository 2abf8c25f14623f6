import { isNumeric, isObject, type Json, type JsonObject } from '../../value'
import type { Budget } from '../budget'
import { isWhole, type Numeric } from '../decimal'
import { ExpressionError, mismatch } from '../error'

/** A method of `Receiver`, or with `null` a function. */
export interface Builtin<Receiver> {
  name: string
  /** Other spellings, which JavaScript authors will type. */
  aliases?: string[]
  /** As users read them, and as calls are checked: `optional?`, `...any number`, `an => arrow function`. */
  parameters: string[]
  description: string
  /** Undefined counts as a missing field. */
  run(call: Call, receiver: Receiver): Json | undefined
}

export type Callback = (...values: Json[]) => Json

export function signatureOf({ name, parameters }: Builtin<never>): string {
  return `${name}(${parameters.join(', ')})`
}

export function takesCount({ parameters }: Builtin<never>, count: number): boolean {
  const required = parameters.filter((parameter) => !parameter.endsWith('?') && !parameter.startsWith('...'))
  return count >= required.length && (count <= parameters.length || parameters.at(-1)?.startsWith('...') === true)
}

export function takesArrowAt({ parameters }: Builtin<never>, position: number): boolean {
  return parameters[position]?.includes('=>') === true
}

/** The arguments of one call. Each is read as the type that it must have. */
export class Call {
  readonly budget: Budget
  readonly now: number
  private readonly builtin: Builtin<never>
  private readonly args: (Json | Callback)[]

  constructor(builtin: Builtin<never>, args: (Json | Callback)[], budget: Budget, now: number) {
    this.builtin = builtin
    this.args = args
    this.budget = budget
    this.now = now
    if (!takesCount(builtin, args.length)) throw this.invalid(`is written ${signatureOf(builtin)}`)
  }

  has(position: number): boolean {
    return position < this.args.length
  }

  // The parser lets arrow functions stand where the parameters name them, and nowhere else.
  callback(position: number): Callback {
    return this.args[position] as Callback
  }

  value(position: number): Json {
    return this.args[position] as Json
  }

  values(): Json[] {
    return this.args as Json[]
  }

  text(position: number, fallback?: string): string {
    const value = this.valueOr(position, fallback)
    if (typeof value !== 'string') throw this.mismatch('text', value)
    return value
  }

  number(position: number): Numeric {
    const value = this.value(position)
    if (!isNumeric(value)) throw this.mismatch('a number', value)
    return value
  }

  integer(position: number, fallback?: number): number {
    if (!this.has(position) && fallback !== undefined) return fallback
    const value = this.number(position)
    if (!isWhole(value)) throw this.invalid('needs a whole number', `It was given ${value}`)
    return Math.max(Number.MIN_SAFE_INTEGER, Math.min(Number(value), Number.MAX_SAFE_INTEGER))
  }

  integerBetween(position: number, min: number, max: number, fallback?: number): number {
    const value = this.integer(position, fallback)
    if (value < min || value > max) throw this.invalid(`needs a number from ${min} to ${max}`, `It was given ${value}`)
    return value
  }

  /** The caller is expected to go through the list, which is paid for here. */
  list(position: number, fallback?: Json[]): Json[] {
    const value = this.valueOr(position, fallback)
    if (!Array.isArray(value)) throw this.mismatch('a list', value)
    this.budget.spend(value.length)
    return value
  }

  object(position: number): JsonObject {
    const value = this.value(position)
    if (!isObject(value)) throw this.mismatch('an object', value)
    return value
  }

  mismatch(expected: string, value: Json): ExpressionError {
    return mismatch(`${this.builtin.name}() needs ${expected}`, value)
  }

  invalid(problem: string, detail?: string): ExpressionError {
    return new ExpressionError('invalid_argument', `${this.builtin.name}() ${problem}`, { detail })
  }

  private valueOr(position: number, fallback: Json = null): Json {
    return this.has(position) ? this.value(position) : fallback
  }
}
