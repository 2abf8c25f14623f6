// The cells of number and date columns: values, comparisons and ranges.
import { compare, type Numeric } from '../../expression/decimal'
import { attempt, SheetError } from '../../sheet/sheet'

export interface Bound {
  /** A date is its day since 1970. */
  at: Numeric
  isIncluded: boolean
}

export interface Range {
  low?: Bound
  high?: Bound
}

type ReadValue = (text: string) => Numeric

/** The longer of two phrases that start alike comes first. */
const COMPARISONS: [RegExp, side: keyof Range, isIncluded: boolean][] = [
  [
    /^(?:>=|=>|≥|at least |from |since |on or after )(.+)|(.+)(?: or more| or later| and above| and over|\+)$/i,
    'low',
    true,
  ],
  [/^(?:<=|=<|≤|at most |up to |until |on or before )(.+)|(.+)(?: or less| or earlier| and below)$/i, 'high', true],
  [/^(?:>|over |above |more than |greater than |after )(.+)/i, 'low', false],
  [/^(?:<|under |below |less than |before )(.+)/i, 'high', false],
]
const BRACKETS = /^([[(\]])(.+?)(?:\.\.|; ?|, )(.+)([\])[])$/
const BOTH_ENDS =
  /^between (.+) and (.+)$|^(?:from )?(.+?)(?:\.{2,3}|…|(?<!\bup) to | - |[–—])(.+)$|^([^-]*\d[^-]*)-([^-]+)$/i
const AND = / and (?!above$|over$|below$)| ?&&? ?| (?=[<>≤≥]|up to )/i
const OR = /;|\n|(?<!\bon) or (?!more|less|later|earlier)|(?<=\D\d{4}|^[^a-z]*), |, (?!\d{4}\b)/i

export function readRanges(text: string, read: ReadValue): Range[] {
  const parts = BRACKETS.test(text) && text.split(/[[\]()]/).length === 3 ? [text] : text.split(OR)
  const ranges = parts.filter((part) => part.trim()).map((part) => readRange(part.trim(), read))
  if (ranges.length === 0) throw new SheetError(`"${text}" holds no value.`)
  const upward = ranges.find(({ high }) => !high)?.low
  const downward = ranges.find(({ low }) => !low)?.high
  if (upward && downward && compare(upward.at, downward.at) < 0) {
    throw new SheetError(`As a list, "${text}" matches everything. For a range, join its ends with "and".`)
  }
  return ranges
}

function readRange(text: string, read: ReadValue): Range {
  const bound = (part = '', isIncluded = true): Bound => ({ at: read(part.trim()), isIncluded })
  const value = text.replace(/^==?(?![<>])/, '')
  // Failing is slow, so the commonest ranges are not first tried as one value.
  const single = /^[<>]| to /.test(text) ? undefined : attempt(() => bound(value))
  if (single && !(single instanceof SheetError)) return { low: single, high: single }

  const [, opening, from, to, closing] = BRACKETS.exec(text) ?? []
  if (opening) return { low: bound(from, opening === '['), high: bound(to, closing === ']') }

  const comparisons = text.split(AND).map((part) => comparisonIn(part.trim()))
  const [low, high] = (BOTH_ENDS.exec(text) ?? []).slice(1).filter(Boolean)
  if (low && high && !(comparisons.length === 2 && comparisons.every(Boolean))) {
    // An end may say for itself that it is left out: `over 1000 to 5000`, `1000 to < 5000`.
    const end = (part: string, side: keyof Range): Bound => {
      const comparison = comparisonIn(part.trim())
      return comparison?.side === side ? bound(comparison.value, comparison.isIncluded) : bound(part)
    }
    return { low: end(low, 'low'), high: end(high, 'high') }
  }

  const range: Range = {}
  for (const comparison of comparisons) {
    if (!comparison) throw single ?? new SheetError(`"${text}" is not a comparison or a range.`)
    if (range[comparison.side]) throw new SheetError(`"${text}" has two ends on the same side.`)
    range[comparison.side] = bound(comparison.value, comparison.isIncluded)
  }
  return range
}

function comparisonIn(text: string): { side: keyof Range; isIncluded: boolean; value: string } | undefined {
  for (const [pattern, side, isIncluded] of COMPARISONS) {
    const [, after, before] = pattern.exec(text) ?? []
    const value = after ?? before
    if (value !== undefined) return { side, isIncluded, value }
  }
  return undefined
}

export function writeRange({ low, high }: Range, write: (value: Numeric) => string): string {
  if (low?.isIncluded && high?.isIncluded) {
    return compare(low.at, high.at) === 0 ? write(low.at) : `${write(low.at)} to ${write(high.at)}`
  }
  const comparison = (sign: string, end?: Bound): string[] =>
    end ? [`${sign}${end.isIncluded ? '=' : ''} ${write(end.at)}`] : []
  return [...comparison('>', low), ...comparison('<', high)].join(' and ')
}

export function isWithin(value: Numeric, { low, high }: Range): boolean {
  if (low && compare(value, low.at) < (low.isIncluded ? 0 : 1)) return false
  return !high || compare(high.at, value) >= (high.isIncluded ? 0 : 1)
}
