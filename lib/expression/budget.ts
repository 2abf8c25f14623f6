import { limits } from '../limits'
import { formatBytes, type Json, type JsonObject, measure } from '../value'
import { ExpressionError } from './error'

/** Copying or scanning this many characters takes about as long as one operation. */
const CHARACTERS_PER_UNIT = 64
/** Going through lists and objects is slower than going through text of the same size. */
const STRUCTURE_FACTOR = 3
/** `measure` remembers larger parts, so it goes through no more than this of each. */
const REMEASURED_PER_PART = 256

/** What one evaluation may still do. Work is counted, never timed, so a replay ends as the first run did. */
export class Budget {
  remaining: number = limits.expressionWork
  private readonly maxSize: number
  private readonly meter: { spent: number }

  constructor(maxSize: number, meter = { spent: 0 }) {
    this.maxSize = maxSize
    this.meter = meter
  }

  spend(units: number): void {
    this.meter.spent += units
    this.remaining -= units
    if (this.remaining < 0) {
      throw new ExpressionError(
        'expression_budget',
        `The expression needs more than ${limits.expressionWork} operations. Give it less data, or use a Function node`,
      )
    }
  }

  spendOnText(length: number): void {
    this.spend(length / CHARACTERS_PER_UNIT)
  }

  /** Pays for going through everything that a value holds. */
  spendOnContent(value: Json): void {
    this.spendOnText(measure(value).size * STRUCTURE_FACTOR)
  }

  /** Call this before building a text, so that one too long is never allocated. */
  reserveText(length: number): void {
    this.checkSize(length)
    this.spendOnText(length)
  }

  /** Every new list or object that may be larger or deeper than what it was made from passes through here. */
  admit<Value extends Json[] | JsonObject>(value: Value): Value {
    const parts = Array.isArray(value) ? value.length : Object.keys(value).length
    this.spendOnText(Math.min(this.check(value), parts * REMEASURED_PER_PART))
    return value
  }

  /** Gives the size of a value that is within the limits. */
  check(value: Json): number {
    const { size, depth } = measure(value)
    this.checkSize(size)
    if (depth > limits.valueDepth) {
      throw new ExpressionError('expression_budget', `The value is nested more than ${limits.valueDepth} deep`)
    }
    return size
  }

  private checkSize(size: number): void {
    if (size > this.maxSize) {
      throw new ExpressionError('expression_budget', `The value is larger than ${formatBytes(this.maxSize)}`)
    }
  }
}
