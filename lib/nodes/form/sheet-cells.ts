// From the text of a cell to the value of a field. Whether that value fits is left to `settleForm`.
import { Temporal } from 'temporal-polyfill'
import { attempt, type Cell, SheetError } from '../../sheet/sheet'
import {
  currenciesIn,
  type Notation,
  readDate,
  readNumber,
  readYesOrNo,
  refuseShortened,
  writeDate,
} from '../../sheet/values'
import type { Json } from '../../value'
import type { Field } from './schema'

export interface Habits extends Notation {
  /** Of a time that names no offset. */
  timeZone?: string
}

const MOMENT = /^(.+?),?[ T](\d\d?):(\d\d)(?::(\d\d)(?:\.(\d{1,3})\d*)?)? ?(?:([ap])m)? ?(z|utc|[+-]\d\d:?\d\d)?$/i

export function readCell(field: Field, { text, isExact, flaw }: Cell, habits: Habits): Json | undefined {
  if (flaw) throw new SheetError(flaw)
  if (text === '') return undefined
  switch (field.type) {
    case 'number':
    case 'money':
      if (field.currency) requireCurrency(text, field.currency)
      return readNumber(text, isExact ? { decimalMark: '.' } : habits)
    case 'date':
      return writeDate(readDate(text, habits))
    case 'datetime':
      // A workbook's cell at midnight comes without its time.
      return readMoment(isExact && !text.includes('T') ? `${text} 00:00` : text, habits)
    case 'boolean':
      return readYesOrNo(text)
    case 'choice':
      return optionLike(text, field) ?? text
    case 'choices':
      return readChoices(text, field)
    default:
      refuseShortened(text)
      return text
  }
}

/** Nothing is converted, so an amount in another currency would be taken at its face value. */
function requireCurrency(text: string, currency: string): void {
  const named = currenciesIn(text)
  if (named.length === 0) return
  const spellings = (['code', 'symbol', 'narrowSymbol'] as const).flatMap((currencyDisplay) =>
    currenciesIn(new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay }).format(1)),
  )
  // The dollar of the United States is spelled `$` here, as many others are.
  const isOtherDollar = currency !== 'USD' && /US[D$]/i.test(text)
  if (isOtherDollar || named.some((sign) => !spellings.includes(sign.replace(/\.$/, '')))) {
    throw new SheetError(`"${text}" is not in ${currency}, which this field takes.`)
  }
}

function readMoment(text: string, habits: Habits): string {
  const unreadable = new SheetError(`"${text}" is not a date and time. Write it like 2026-03-31 14:30.`)
  const [, date, hours, minutes, seconds = '0', fraction = '0', half, offset] =
    MOMENT.exec(text.replace(/\s+/g, ' ')) ?? []
  if (!date) throw unreadable
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours)
  const time = { hour, minute: Number(minutes), second: Number(seconds), millisecond: Number(fraction.padEnd(3, '0')) }
  if (Number(hours) > (half ? 12 : 23) || time.minute > 59 || time.second > 59) throw unreadable

  const day = Temporal.PlainDate.from(writeDate(readDate(date, habits)))
  const zone = offset?.replace(/^z$/i, 'UTC') ?? habits.timeZone
  if (!zone) throw new SheetError(`"${text}" has no time zone. Add an offset such as +01:00, or choose a time zone.`)
  try {
    const moment = day.toPlainDateTime(time).toZonedDateTime(zone, { disambiguation: 'reject' })
    return moment.toString({ timeZoneName: 'never' })
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    if (offset) throw unreadable
    throw new SheetError(`In ${zone}, the clocks skip or repeat "${text}". Add an offset such as +01:00.`)
  }
}

function optionLike(text: string, { options = [] }: Field): string | undefined {
  if (options.includes(text)) return text
  const plain = (option: string): string => option.normalize('NFC').toLowerCase().replace(/\s+/g, ' ').trim()
  const [match, other] = options.filter((option) => plain(option) === plain(text))
  return other === undefined ? match : undefined
}

/** An option may itself hold a comma, so commas split last. */
function readChoices(text: string, field: Field, separators = [/[;|\n]/, /,/]): string[] {
  const [separator, ...weaker] = separators
  const option = optionLike(text, field)
  if (option !== undefined || !separator) return [option ?? text]
  const parts = text.split(separator).map((part) => part.trim())
  return parts.filter(Boolean).flatMap((part) => readChoices(part, field, weaker))
}

/** The habit that would settle a cell that can be read in two ways. */
export function doubtAbout(field: Field, cell: Cell, habits: Habits): keyof Notation | undefined {
  const settles = (guess: Notation): boolean =>
    !(attempt(() => readCell(field, cell, { ...habits, ...guess })) instanceof SheetError)
  if (!habits.decimalMark && settles({ decimalMark: '.' })) return 'decimalMark'
  return !habits.dateOrder && settles({ dateOrder: 'day' }) ? 'dateOrder' : undefined
}
