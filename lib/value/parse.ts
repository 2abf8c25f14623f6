import { limits } from '../limits'
import type { Json } from './json'

/** Text that is not JSON, or not JSON that we can hold. The message may quote the text. */
export class JsonError extends Error {
  override name = 'JsonError'
}

const QUOTE = '"'
const BACKSLASH = '\\'
const NUMBER_CHARACTERS = /[-+.\deE]+/y
const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/
const WHOLE_NUMBER = /^(-?\d+)(?:\.0+)?$/
/** No number with fewer digits, and without an exponent, is past 2^53. */
const RISKY_LENGTH = 16

interface LargeNumber {
  start: number
  end: number
  value: number | bigint
}

/** Parses JSON, keeping integers exact. Of a doubled key, the last value counts. */
export function parseJson(text: string, maxDepth: number = limits.valueDepth): Json {
  const largeNumbers = survey(text, maxDepth)
  try {
    // Parsed as it stands even with large numbers, so that an error quotes the text that was given.
    const value = JSON.parse(text)
    return largeNumbers.length === 0 ? value : parseExactly(text, largeNumbers)
  } catch (error) {
    throw new JsonError((error as Error).message)
  }
}

/** Turns the digits of a JSON number into a number, or a bigint where a number would lose some. */
export function parseNumber(digits: string): number | bigint {
  if (digits.replace(/^-/, '').length > limits.numberDigits) {
    throw new JsonError(`A number has more than ${limits.numberDigits} digits`)
  }
  const number = Number(digits)
  const whole = isLarge(number) && WHOLE_NUMBER.exec(digits)?.[1]
  if (whole) return BigInt(whole)
  if (!Number.isFinite(number)) throw new JsonError(`The number ${digits} is too large`)
  return number
}

function isLarge(value: unknown): boolean {
  return typeof value === 'bigint' || (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER)
}

/**
 * Swaps each number past 2^53 for a stand-in that is past 2^53 too, and so cannot be taken for data.
 * That leaves the parsing to the built-in parser: those written in JavaScript need many times the memory for long text.
 */
function parseExactly(text: string, largeNumbers: LargeNumber[]): Json {
  const originals = new Map<unknown, number | bigint>()
  const pieces: string[] = []
  let position = 0
  for (const { start, end, value } of largeNumbers) {
    const standIn = `${originals.size + 1}e16`
    originals.set(Number(standIn), value)
    pieces.push(text.slice(position, start), standIn)
    position = end
  }
  pieces.push(text.slice(position))
  return JSON.parse(pieces.join(''), (_key, value) => (isLarge(value) ? originals.get(value) : value))
}

/** One pass over what stands outside strings, so that deep nesting is refused before a parser recurses into it. */
function survey(text: string, maxDepth: number): LargeNumber[] {
  const largeNumbers: LargeNumber[] = []
  let depth = 0
  for (let position = 0; position < text.length; position++) {
    const character = text[position] as string
    if (character === QUOTE) position = closingQuote(text, position)
    else if (character === '-' || (character >= '0' && character <= '9')) {
      const end = endOfNumber(text, position)
      const value = largeValueOf(text.slice(position, end))
      if (value !== undefined) largeNumbers.push({ start: position, end, value })
      position = end - 1
    } else if (character === ']' || character === '}') depth--
    else if ((character === '[' || character === '{') && ++depth > maxDepth) {
      throw new JsonError(`Lists and objects are nested more than ${maxDepth} deep`)
    }
  }
  return largeNumbers
}

function endOfNumber(text: string, start: number): number {
  NUMBER_CHARACTERS.lastIndex = start
  NUMBER_CHARACTERS.test(text)
  return NUMBER_CHARACTERS.lastIndex
}

function largeValueOf(token: string): number | bigint | undefined {
  const isRisky = token.length >= RISKY_LENGTH || token.includes('e') || token.includes('E')
  if (!isRisky || !JSON_NUMBER.test(token)) return undefined
  const value = parseNumber(token)
  return isLarge(value) ? value : undefined
}

function closingQuote(text: string, opening: number): number {
  for (let quote = text.indexOf(QUOTE, opening + 1); quote !== -1; quote = text.indexOf(QUOTE, quote + 1)) {
    let backslashes = 0
    while (text[quote - 1 - backslashes] === BACKSLASH) backslashes++
    if (backslashes % 2 === 0) return quote
  }
  return text.length
}
