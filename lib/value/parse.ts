import { isInteger, parse as parseLossless } from 'lossless-json'
import { limits } from '../limits'
import type { Json } from './json'

/** Text that is not JSON, or not JSON that we can hold. The message may quote the text. */
export class JsonError extends Error {
  override name = 'JsonError'
}

const QUOTE = '"'
const BACKSLASH = '\\'
/** No number with fewer digits in a row is past 2^53. */
const RISKY_DIGIT_RUN = 16

/** Parses JSON, keeping integers exact. Of a doubled key, the last value counts. */
export function parseJson(text: string, maxDepth: number = limits.valueDepth): Json {
  const { hasRiskyNumber } = survey(text, maxDepth)
  try {
    // The built-in parser is many times faster, and is exact unless a number is very long or very large.
    if (!hasRiskyNumber) return JSON.parse(text)
    return parseLossless(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue }) as Json
  } catch (error) {
    throw new JsonError((error as Error).message)
  }
}

/** Turns the digits of a JSON number into a number, or a bigint where a number would lose some. */
export function parseNumber(digits: string): number | bigint {
  if (digits.length > limits.numberDigits) throw new JsonError(`A number has more than ${limits.numberDigits} digits`)
  const number = Number(digits)
  if (isInteger(digits) && !Number.isSafeInteger(number)) return BigInt(digits)
  if (!Number.isFinite(number)) throw new JsonError(`The number ${digits} is too large`)
  return number
}

/** One pass over what stands outside strings, so that deep nesting is refused before a parser recurses into it. */
function survey(text: string, maxDepth: number): { hasRiskyNumber: boolean } {
  let depth = 0
  let digitRun = 0
  let hasRiskyNumber = false
  for (let position = 0; position < text.length; position++) {
    const character = text[position] as string
    if (character >= '0' && character <= '9') {
      if (++digitRun === RISKY_DIGIT_RUN) hasRiskyNumber = true
      continue
    }
    if (digitRun > 0 && (character === 'e' || character === 'E')) hasRiskyNumber = true
    digitRun = 0
    if (character === QUOTE) position = closingQuote(text, position)
    else if (character === ']' || character === '}') depth--
    else if ((character === '[' || character === '{') && ++depth > maxDepth) {
      throw new JsonError(`Lists and objects are nested more than ${maxDepth} deep`)
    }
  }
  return { hasRiskyNumber }
}

function closingQuote(text: string, opening: number): number {
  for (let quote = text.indexOf(QUOTE, opening + 1); quote !== -1; quote = text.indexOf(QUOTE, quote + 1)) {
    let backslashes = 0
    while (text[quote - 1 - backslashes] === BACKSLASH) backslashes++
    if (backslashes % 2 === 0) return quote
  }
  return text.length
}
