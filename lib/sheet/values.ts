// Numbers, dates and yes or no, as people write them. What can be read in two ways is refused.
import Big from 'big.js'
import { parseNumber } from '../value'
import { SheetError } from './sheet'

/** What is known of the writer's habits. */
export interface Notation {
  decimalMark?: '.' | ','
  dateOrder?: 'day' | 'month'
}

const CURRENCY = '(?:[A-Z]{0,2}\\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|BRL|MXN|kr\\.?|zł)'
const AMOUNT = new RegExp(
  `^([-+]?) ?(?:${CURRENCY} ?)?(-?)([\\d.,][\\d.,' ]*?)(?:[.,]-)?(?:e([-+]?\\d{1,3}))? ?(?:${CURRENCY}|(%))?$`,
  'iu',
)
const GROUPED = /^[1-9]\d{0,2}([.,' ])(?:\d{3}\1)*\d{3}$|^[1-9]\d?,(?:\d\d,)+\d{3}$/
const SHORTENED = /^\d[.,]\d+E\+(1[1-9]|[2-9]\d)$/i
const MONTHS = 'january february march april may june july august september october november december'.split(' ')
const DAY_MS = 86_400_000

/** A spreadsheet program saves a long number as it shows it, without its last digits. */
export function refuseShortened(text: string): void {
  if (!SHORTENED.test(text)) return
  throw new SheetError(`"${text}" has lost digits. Format the column as text, and enter it again.`)
}

const CURRENCY_WORD = new RegExp(`(?<!\\p{L})${CURRENCY}(?!\\p{L})`, 'giu')
const SIGNS: Record<string, string> = { EUR: '€', GBP: '£', USD: '$', US$: '$', INR: '₹', JPY: '¥' }

/** The currencies that a text names, each in one spelling. */
export function currenciesIn(text: string): string[] {
  return (text.match(CURRENCY_WORD) ?? []).map((name) => SIGNS[name.toUpperCase()] ?? name.toUpperCase())
}

export function readNumber(text: string, { decimalMark }: Notation = {}): number | bigint {
  refuseShortened(text)
  const plain = text
    .replace(/\s+/g, ' ')
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replaceAll('−', '-')
    // Ledgers put the sign last. After three digits it is more likely the start of an open range, and is refused.
    .replace(/^(.*[.,]\d\d)-$/, '-$1')
    .replaceAll('’', "'")
    .replace(/^\((.*)\)$/, '-$1')
  const [, sign, innerSign, digits = '', exponent = '0', percent] = AMOUNT.exec(plain) ?? []
  const marks = decimalMark ? [decimalMark] : ['.', ',']
  const [first, second] = new Set(marks.flatMap((mark) => withDecimalPoint(digits, mark) ?? []))
  if (first === undefined || (sign && innerSign)) throw new SheetError(`"${text}" is not a number.`)
  if (second !== undefined) {
    const [small, large] = first.includes('.') ? [first, second] : [second, first]
    const fraction = writeNumber(Number(small))
    throw new SheetError(`"${text}" can mean ${large} or ${Number(small)}. Write ${large} or ${fraction}.`)
  }

  const exact = Big(`${sign === '-' || innerSign ? '-' : ''}${first}e${Number(exponent) - (percent ? 2 : 0)}`)
  const value = exact.e < 100 ? parseNumber(exact.toFixed()) : undefined
  if (value === undefined || !exact.eq(String(value))) throw new SheetError(`"${text}" has too many digits.`)
  return value === 0 ? 0 : value
}

function withDecimalPoint(digits: string, mark: string): string | undefined {
  const [whole = '', fraction, ...more] = digits.split(mark)
  if (more.length > 0 || (fraction !== undefined && !/^\d+$/.test(fraction))) return undefined
  if (!/^\d+$/.test(whole) && !GROUPED.test(whole) && !(whole === '' && fraction)) return undefined
  return `${whole.replace(/\D/g, '') || '0'}${fraction ? `.${fraction}` : ''}`
}

/** So that `readNumber` has no doubt: 1.234 gets a fourth decimal. */
export function writeNumber(value: number | bigint): string {
  const text = Big(String(value)).toFixed()
  return /^-?[1-9]\d{0,2}\.\d{3}$/.test(text) ? `${text}0` : text
}

/** Gives the days since 1970. */
export function readDate(text: string, { dateOrder }: Notation = {}): number {
  const bare = text
    .toLowerCase()
    .replace(/[ t](?:0?0:00(?::00(?:\.0+)?)?z?|12:00(?::00)? ?am)$/, '')
    .replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /, '')
    .replace(/(\d)(?:st|nd|rd|th)\b/, '$1')
  const parts = /^\d{8}$/.test(bare) ? [bare.slice(0, 4), bare.slice(4, 6), bare.slice(6)] : bare.split(/[\s,./-]+/)
  const [first = '', second = '', third = ''] = parts
  const readings: [string, string, string][] = []
  if (first.length === 4 && /^\d/.test(first)) readings.push([first, second, third])
  else {
    const isNamed = /[a-z]/.test(bare)
    const order = isNamed ? undefined : bare.includes('.') ? 'day' : dateOrder
    if (order !== 'month') readings.push([third, second, first])
    if (order !== 'day') readings.push([third, first, second])
  }
  const [day, other] = new Set(parts.length === 3 ? readings.flatMap((reading) => dayOf(...reading) ?? []) : [])
  if (day === undefined) throw new SheetError(`"${text}" is not a date. Write it like 2026-03-31.`)
  if (other === undefined) return day
  throw new SheetError(`"${text}" can mean ${writeDate(day)} or ${writeDate(other)}. Write one of these.`)
}

function dayOf(year: string, month: string, day: string): number | undefined {
  if (!/^[1-9]\d{3}$/.test(year) || !/^\d\d?$/.test(day)) return undefined
  const named = month.length < 3 ? -1 : MONTHS.findIndex((name) => name.startsWith(month))
  const index = /^\d\d?$/.test(month) ? Number(month) - 1 : named
  const date = new Date(Date.UTC(Number(year), index, Number(day)))
  return date.getUTCMonth() === index ? date.getTime() / DAY_MS : undefined
}

export function writeDate(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10)
}

export function readYesOrNo(text: string): boolean {
  if (/^(yes|y|true|1|x|✓|ja|wahr|oui|vrai|sí)$/i.test(text)) return true
  if (/^(no|n|false|0|nein|falsch|non|faux)$/i.test(text)) return false
  throw new SheetError(`"${text}" is neither yes nor no.`)
}
