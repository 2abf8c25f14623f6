// Numbers as people write them where they live.
import Big from 'big.js'
import { type Numeric, numberToText } from '../../expression/decimal'
import { JsonError, parseNumber } from '../../value'

/** As many as every runtime's `Intl` takes. */
const MOST_DECIMALS = 20

const formats = new Map<string, Intl.NumberFormat>()

/** Making one takes far longer than using it. */
function formatFor(locale: string, options: Intl.NumberFormatOptions): Intl.NumberFormat {
  const key = JSON.stringify([locale, options])
  const format = formats.get(key) ?? new Intl.NumberFormat(locale, options)
  formats.set(key, format)
  return format
}

export function decimalsOf(currency: string): number {
  return formatFor('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits ?? 2
}

/** Digit for digit: given as text, a number is not rounded to a double. */
function write(value: Numeric, locale: string, options: Intl.NumberFormatOptions): string {
  const digits = numberToText(value)
  const isTiny = (digits.split('.')[1]?.length ?? 0) > MOST_DECIMALS
  const precision = isTiny ? { maximumSignificantDigits: MOST_DECIMALS } : { maximumFractionDigits: MOST_DECIMALS }
  return formatFor(locale, { ...precision, ...options }).format(digits as Intl.StringNumericLiteral)
}

/** For reading. */
export function formatNumber(value: Numeric, locale: string, currency?: string): string {
  return write(value, locale, currency ? { style: 'currency', currency } : {})
}

/** For a control. `readNumber` gives the same value back, and "1,234" is avoided since it says so little. */
export function numberAsTyped(value: Numeric, locale: string, currency?: string): string {
  const minimumFractionDigits = currency ? decimalsOf(currency) : 0
  const hasLoneMark = minimumFractionDigits === 0 && /^-?\d{4,6}$/.test(numberToText(value))
  return write(value, locale, { minimumFractionDigits, numberingSystem: 'latn', useGrouping: !hasLoneMark })
}

const DIRECTION_MARKS = /[\u200e\u200f\u061c]/g

/** One spelling for the marks that keyboards and programs write in several ways. */
function plain(text: string): string {
  return text.replace(DIRECTION_MARKS, '').trim().replace(/\s/g, ' ').replace(/’/g, "'").replace(/^−/, '-')
}

function marksOf(locale: string, options: Intl.NumberFormatOptions): { group: string; decimal: string } {
  const parts = formatFor(locale, options).formatToParts(1_234_567.5)
  const markOf = (type: string): string => parts.find((part) => part.type === type)?.value ?? ''
  return { group: plain(markOf('group')) || ' ', decimal: markOf('decimal') }
}

/** Such as Arabic or Bengali digits, with the marks that go with them. */
function inLatinDigits(text: string, locale: string): string {
  const digits = [...formatFor(locale, { useGrouping: false }).format(9_876_543_210)].reverse()
  const latin = marksOf(locale, { numberingSystem: 'latn' })
  const spelt = [...text].map((character) => (digits.includes(character) ? digits.indexOf(character) : character))
  return spelt.join('').replaceAll('٬', latin.group).replaceAll('٫', latin.decimal)
}

const THOUSANDS = /^[1-9]\d{0,2}(_\d{3})+$/
const LAKHS = /^[1-9]\d?(_\d{2})*_\d{3}$/

/** The complaint continues the field's label. */
export function readNumber(typed: string, locale: string, currency?: string): { value?: Numeric; complaint?: string } {
  const { group, decimal } = marksOf(locale, { numberingSystem: 'latn' })
  const text = inLatinDigits(plain(typed), locale)
  const [whole = '', fraction, ...more] = text.replace(/^[-+]/, '').split(decimal)
  // A space can be taken for nothing else, so it may group digits anywhere.
  const grouped = whole.includes('_') ? '?' : whole.replaceAll(group, '_').replaceAll(' ', '_')
  const countsInLakhs = numberAsTyped(10_000_000, locale).split(group).length === 4
  const isWhole = /^\d*$/.test(grouped) || THOUSANDS.test(grouped) || (countsInLakhs && LAKHS.test(grouped))
  if (!isWhole || more.length > 0 || !/^\d*$/.test(fraction ?? '') || !(whole || fraction)) {
    const example = write(12_345.5, locale, { numberingSystem: 'latn', minimumFractionDigits: 2 })
    const mark = decimal === ',' ? 'a comma' : 'a dot'
    return { complaint: `must be a number like ${example}, with ${mark} before the decimals` }
  }

  // Programs write a decimal point whatever the locale, so "1.234" may well have been copied from one.
  const takesThreeDecimals = !currency || decimalsOf(currency) >= 3
  if (fraction === undefined && takesThreeDecimals && /^\d+\.\d+$/.test(whole)) {
    const [thousands, decimals] = [text.replace('.', ''), text.replace('.', decimal)]
    return { complaint: `can be read in two ways. Write ${thousands}, or ${decimals} if you mean decimals` }
  }
  const sign = text.startsWith('-') ? '-' : ''
  return exactly(`${sign}${grouped.replaceAll('_', '') || 0}${fraction ? `.${fraction}` : ''}`)
}

function exactly(digits: string): { value?: Numeric; complaint?: string } {
  try {
    const exact = new Big(digits)
    const value = exact.eq(0) ? 0 : parseNumber(exact.toFixed())
    return exact.eq(String(value)) ? { value } : { complaint: 'has more decimals than can be kept exactly' }
  } catch (error) {
    if (!(error instanceof JsonError)) throw error
    return { complaint: 'has too many digits' }
  }
}
