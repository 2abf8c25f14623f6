// What the text of a cell means. It is never code.
import type { Numeric } from '../../expression/decimal'
import { limits } from '../../limits'
import { SheetError } from '../../sheet/sheet'
import { type Notation, readDate, readNumber, readYesOrNo, writeDate, writeNumber } from '../../sheet/values'
import type { Json } from '../../value'
import { assignee } from '../assignees'
import type { InputType, OutputType } from './config'
import { isWithin, type Range, readRanges, writeRange } from './ranges'

export type Condition =
  | { type: 'any' }
  | { type: 'empty' }
  | { type: 'texts'; texts: ReadonlySet<string>; isNegated: boolean }
  | { type: 'ranges'; ranges: Range[]; isNegated: boolean }

/** What a condition is tried on: a folded text, a number or a day. Null is a value that is missing. */
export type Subject = string | Numeric | null

const ANY = /^(|any|all|\*|-|–|—)$/i
const EMPTY = /^\(?(empty|blank)\)?$/i
const NEGATION = /^(?:<>|!=|≠|(?:any |all )?except )\s*/i
const LIST_ITEM = /\s*(?:["“]((?:[^"”]|"")*)["”]\s*|([^,;\n]*))(?:[,;\n]|$)/gy

/** Texts are the same whatever their letter case and spacing. */
export function fold(text: string): string {
  return text.normalize('NFKC').toUpperCase().toLowerCase().replace(/\s+/g, ' ').trim()
}

export function readCondition(written: string, type: InputType, notation?: Notation): Condition {
  const text = trimmed(written)
  if (ANY.test(text)) return { type: 'any' }
  if (EMPTY.test(text)) return { type: 'empty' }
  const rest = text.replace(NEGATION, '').replace(type === 'text' ? '' : /^not /i, '')
  const isNegated = rest !== text
  if (type === 'text') return { type: 'texts', texts: readTexts(rest), isNegated }
  if (type === 'boolean') return { type: 'texts', texts: new Set([String(readYesOrNo(rest))]), isNegated }
  const read = type === 'number' ? readNumber : readDate
  const ranges = readRanges(rest.replace(/[^\S\n]+/g, ' '), (value) => read(value, notation))
  return { type: 'ranges', ranges, isNegated }
}

function trimmed(text: string): string {
  const { cellLength } = limits.table
  if (text.length > cellLength) throw new SheetError(`A cell holds at most ${cellLength} characters.`)
  return text.trim()
}

function readTexts(text: string): Set<string> {
  if (/^not /i.test(text)) {
    throw new SheetError(`Write <> ${text.slice(4)} to leave that out, or "${text}" in quotes for these very words.`)
  }
  if (/^[<>≤≥]/.test(text)) {
    throw new SheetError(`Only numbers and dates can be compared. Change the column's type, or put ${text} in quotes.`)
  }
  const items = [...text.replace(/^=/, '').matchAll(LIST_ITEM)]
  const texts = new Set(items.map(([, quoted, bare = '']) => fold(quoted?.replaceAll('""', '"') ?? bare)))
  texts.delete('')
  if (texts.size === 0) throw new SheetError('This names no value. Write "empty" for one that is missing.')
  return texts
}

export function holds(condition: Condition, subject: Subject): boolean {
  if (condition.type === 'any') return true
  if (condition.type === 'empty' || subject === null) return condition.type === 'empty' && subject === null
  const isNamed =
    condition.type === 'texts'
      ? condition.texts.has(subject as string)
      : condition.ranges.some((range) => isWithin(subject as Numeric, range))
  return isNamed !== condition.isNegated
}

/** The same condition, with its numbers and dates spelt so that they need no notation. */
export function plainCondition(text: string, type: InputType, notation?: Notation): string {
  const condition = readCondition(text, type, notation)
  if (condition.type === 'any') return ''
  if (condition.type === 'empty') return 'empty'
  if (condition.type === 'texts') return type === 'text' ? text.trim() : holds(condition, 'true') ? 'yes' : 'no'
  const write = type === 'number' ? writeNumber : (day: Numeric) => writeDate(Number(day))
  return `${condition.isNegated ? '<> ' : ''}${condition.ranges.map((range) => writeRange(range, write)).join('; ')}`
}

export function readResult(written: string, type: OutputType, notation?: Notation): Json {
  const text = trimmed(written)
  if (type === 'people') return text.split(/[,;\n]/).flatMap((part) => (part.trim() ? readPerson(part.trim()) : []))
  if (text === '') return null
  switch (type) {
    case 'text':
      return text
    case 'number':
      return readNumber(text, notation)
    case 'date':
      return writeDate(readDate(text, notation))
    case 'boolean':
      return readYesOrNo(text)
    case 'person':
      if (/[,;\n]/.test(text)) throw new SheetError(`This names several. Change the column's type to People.`)
      return readPerson(text)
  }
}

function readPerson(text: string): string {
  const bare = /^[^<]*<(.+)>$/.exec(text)?.[1] ?? text
  if (!bare.includes('{{') && assignee.safeParse(bare).success) return bare.toLowerCase()
  throw new SheetError(`"${text}" is not an email, group:name, role:admin or manager.`)
}

export function plainResult(text: string, type: OutputType, notation?: Notation): string {
  const value = readResult(text, type, notation)
  if (Array.isArray(value)) return value.join(', ')
  if (typeof value === 'boolean') return value ? 'yes' : 'no'
  return typeof value === 'number' || typeof value === 'bigint' ? writeNumber(value) : String(value ?? '')
}
