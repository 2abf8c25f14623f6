// Decimal arithmetic. A number stands for its shortest decimal spelling, so 0.1 is exactly one tenth.
// Each operation is done on those digits, and its result is rounded once, to the nearest value that can be held.
import Big from 'big.js'
import { limits } from '../limits'
import type { Budget } from './budget'
import { ExpressionError } from './error'

export type Numeric = number | bigint

/** A constructor of our own, because big.js keeps the precision of division on it. */
const Decimal = Big()
/** More than the 17 digits that a number holds. */
const QUOTIENT_DIGITS = 24
/** Enough that the roundings along the way never reach the digits that are kept. */
const POWER_DIGITS = 40
const DECIMAL_TEXT = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i

function toDecimal(value: Numeric): Big {
  return new Decimal(String(value))
}

function fromDecimal(decimal: Big): Numeric {
  checkMagnitude(decimal)
  const number = decimal.toNumber()
  if (Math.abs(number) > Number.MAX_SAFE_INTEGER) {
    const whole = decimal.round(0, Big.roundHalfUp)
    checkMagnitude(whole)
    return BigInt(whole.toFixed())
  }
  if (number === 0 && !decimal.eq(0)) throw tooSmall()
  return withoutNegativeZero(number)
}

function checkMagnitude(decimal: Big): void {
  if (decimal.e >= limits.numberDigits) {
    throw new ExpressionError('number_range', `The number has more than ${limits.numberDigits} digits`)
  }
  if (decimal.e <= -limits.numberDigits) throw tooSmall()
}

function tooSmall(): ExpressionError {
  return new ExpressionError('number_range', 'The number is too close to zero to be held')
}

function withoutNegativeZero(number: number): number {
  return number === 0 ? 0 : number
}

function isSafe(value: Numeric): value is number {
  return Number.isSafeInteger(value)
}

export function isWhole(value: Numeric): boolean {
  return typeof value === 'bigint' || Number.isInteger(value)
}

export function add(a: Numeric, b: Numeric): Numeric {
  if (isSafe(a) && isSafe(b) && isSafe(a + b)) return withoutNegativeZero(a + b)
  return fromDecimal(toDecimal(a).plus(toDecimal(b)))
}

export function negate(value: Numeric): Numeric {
  return value === 0 ? 0 : -value
}

export function subtract(a: Numeric, b: Numeric): Numeric {
  return add(a, negate(b))
}

export function multiply(a: Numeric, b: Numeric): Numeric {
  if (isSafe(a) && isSafe(b) && isSafe(a * b)) return withoutNegativeZero(a * b)
  return fromDecimal(toDecimal(a).times(toDecimal(b)))
}

export function divide(a: Numeric, b: Numeric): Numeric {
  checkDivisor(b)
  if (isSafe(a) && isSafe(b)) return withoutNegativeZero(a / b)
  return fromDecimal(quotient(toDecimal(a), toDecimal(b)))
}

/** big.js counts decimal places, so a small quotient needs more of them to keep its digits. */
function quotient(dividend: Big, divisor: Big): Big {
  Decimal.DP = QUOTIENT_DIGITS + Math.max(0, divisor.e - dividend.e)
  return dividend.div(divisor)
}

export function remainder(a: Numeric, b: Numeric): Numeric {
  checkDivisor(b)
  if (isSafe(a) && isSafe(b)) return withoutNegativeZero(a % b)
  return fromDecimal(toDecimal(a).mod(toDecimal(b)))
}

function checkDivisor(divisor: Numeric): void {
  if (Number(divisor) === 0) throw new ExpressionError('division_by_zero', 'Cannot divide by zero')
}

/** Squares and multiplies, checking each product: big.js's own `pow` keeps every digit, however many. */
export function power(base: Numeric, exponent: Numeric, budget: Budget): Numeric {
  if (exponent < 0) checkDivisor(base)
  if (!isWhole(exponent)) return fractionalPower(base, Number(exponent))

  const digits = isWhole(base) ? limits.numberDigits : POWER_DIGITS
  const times = (a: Big, b: Big): Big => {
    budget.spend(1 + (a.c.length * b.c.length) / 64)
    const product = a.times(b).prec(digits)
    checkMagnitude(product)
    return product
  }
  const factor = toDecimal(base)
  let result = toDecimal(1)
  for (const bit of BigInt(toDecimal(exponent).abs().toFixed()).toString(2)) {
    result = times(result, result)
    if (bit === '1') result = times(result, factor)
  }
  return fromDecimal(exponent < 0 ? quotient(toDecimal(1), result.prec(POWER_DIGITS)) : result)
}

function fractionalPower(base: Numeric, exponent: number): Numeric {
  if (base < 0) throw new ExpressionError('invalid_argument', 'A negative number has no root or fractional power')
  const result = Number(base) ** exponent
  if (!Number.isFinite(result) || (result === 0 && base > 0)) {
    throw new ExpressionError('number_range', 'The number is too large or too small for a fractional power')
  }
  return fromDecimal(toDecimal(result))
}

/** Gives -1, 0 or 1. */
export function compare(a: Numeric, b: Numeric): number {
  if (typeof a !== typeof b && !isSafe(a) && !isSafe(b)) return toDecimal(a).cmp(toDecimal(b))
  if (a < b) return -1
  return a > b ? 1 : 0
}

export type Rounding = 'nearest' | 'floor' | 'ceil' | 'trunc'

/** `nearest` takes a half away from zero. */
export function round(value: Numeric, places: number, rounding: Rounding): Numeric {
  if (isSafe(value) && places >= 0) return withoutNegativeZero(value)
  const awayFromZero = rounding === (value < 0 ? 'floor' : 'ceil')
  const directed = awayFromZero ? Big.roundUp : Big.roundDown
  return fromDecimal(toDecimal(value).round(places, rounding === 'nearest' ? Big.roundHalfUp : directed))
}

/** Rounds first, so that -0.001 gives "0.00" and not "-0.00". */
export function toFixed(value: Numeric, places: number): string {
  return toDecimal(value).round(places, Big.roundHalfUp).toFixed(places)
}

/** Plain digits, never an exponent. */
export function numberToText(value: Numeric): string {
  const text = String(value)
  return text.includes('e') ? toDecimal(value).toFixed() : text
}

/** Gives undefined for text that is not a decimal number from start to end. */
export function textToNumber(text: string): Numeric | undefined {
  return DECIMAL_TEXT.test(text) ? fromDecimal(new Decimal(text.replace('+', ''))) : undefined
}

/** The work of one operation beyond that on small integers. It grows with the square of the digits. */
export function arithmeticCost(a: Numeric, b: Numeric = 0): number {
  if (isSafe(a) && isSafe(b) && isSafe(a * b)) return 0
  return 1 + Math.floor(Math.max(magnitude(a), magnitude(b)) ** 2 / 64)
}

/** Long division goes through the divisor once for each digit of the quotient. */
export function divisionCost(a: Numeric, b: Numeric): number {
  return isSafe(a) && isSafe(b) ? 0 : arithmeticCost(a, b) + String(b).length
}

function magnitude(value: Numeric): number {
  if (typeof value === 'bigint') return value.toString().length
  return value === 0 ? 0 : Math.abs(Math.log10(Math.abs(value)))
}
