// Cuts a column's values into stretches that no cell tells apart, and numbers them. A condition is then some spans.
import { compare, type Numeric } from '../../expression/decimal'
import type { Condition } from './cells'
import type { InputType } from './config'
import type { Bound, Range } from './ranges'

/** From the first number up to, and without, the second. */
export type Span = readonly [number, number]

/** Stretch 0 is the missing value. */
const FIRST = 1

/** For each condition, its spans in order, with none touching another. */
export function spansOf(conditions: Condition[], type: InputType): Span[][] {
  const distinct = [...new Set(conditions)]
  const { end, named } = type === 'number' || type === 'date' ? alongLine(distinct, type) : byText(distinct, type)
  const spansOfOne = (condition: Condition): Span[] => {
    if (condition.type === 'any') return [[0, end]]
    if (condition.type === 'empty') return [[0, FIRST]]
    const spans = joined(named(condition))
    return condition.isNegated ? others(spans, end) : spans
  }
  const spans = new Map(distinct.map((condition) => [condition, spansOfOne(condition)]))
  return conditions.map((condition) => spans.get(condition) as Span[])
}

interface Numbering {
  end: number
  named(condition: Condition): Span[]
}

function byText(conditions: Condition[], type: InputType): Numbering {
  const textsOf = (condition: Condition): string[] => (condition.type === 'texts' ? [...condition.texts] : [])
  // No cell names the empty text, so it stands for every text that none names.
  const texts = type === 'boolean' ? ['true', 'false'] : ['', ...new Set(conditions.flatMap(textsOf))]
  const places = new Map(texts.map((text, index): [string, Span] => [text, [FIRST + index, FIRST + index + 1]]))
  return { end: FIRST + texts.length, named: (condition) => textsOf(condition).map((text) => places.get(text) as Span) }
}

/** A place on the line of numbers: just before a number, or just after it. */
interface Cut {
  at: Numeric
  isAfter: boolean
}

function alongLine(conditions: Condition[], type: InputType): Numbering {
  const rangesOf = (condition: Condition): Range[] => (condition.type === 'ranges' ? condition.ranges : [])
  // Nothing lies between two days, so just after one is just before the next.
  const cut = ({ at }: Bound, isAfter: boolean): Cut =>
    type === 'date' && isAfter ? { at: Number(at) + 1, isAfter: false } : { at, isAfter }
  const cutsOf = ({ low, high }: Range): (Cut | undefined)[] => [
    low && cut(low, !low.isIncluded),
    high && cut(high, high.isIncluded),
  ]
  const keyOf = ({ at, isAfter }: Cut): string => `${at} ${isAfter}`

  const cuts = conditions
    .flatMap(rangesOf)
    .flatMap(cutsOf)
    .filter((each) => each !== undefined)
    .sort((left, right) => compare(left.at, right.at) || Number(left.isAfter) - Number(right.isAfter))
  const places = new Map([...new Set(cuts.map(keyOf))].map((key, index) => [key, FIRST + index + 1]))
  const end = FIRST + places.size + 1
  const toSpan = (range: Range): Span => {
    const [from = FIRST, to = end] = cutsOf(range).map((each) => each && places.get(keyOf(each)))
    return [from, to]
  }
  return { end, named: (condition) => rangesOf(condition).map(toSpan) }
}

function joined(spans: Span[]): Span[] {
  const result: [number, number][] = []
  for (const [from, to] of spans.filter(([from, to]) => from < to).sort(([left], [right]) => left - right)) {
    const last = result.at(-1)
    if (last && from <= last[1]) last[1] = Math.max(last[1], to)
    else result.push([from, to])
  }
  return result
}

function others(spans: Span[], end: number): Span[] {
  const starts = [FIRST, ...spans.map(([, to]) => to)]
  return joined(starts.map((from, index): Span => [from, spans[index]?.[0] ?? end]))
}
