import { isNumeric, type Json } from '../../value'
import { add, arithmeticCost, divide, type Numeric, negate, power, type Rounding, round, toFixed } from '../decimal'
import { order, toText } from '../values'
import type { Builtin, Call } from './builtin'

const MAX_PLACES = 100

/** The list, or what the arrow function makes of each of its items. */
function terms(call: Call): Json[] {
  const list = call.list(0)
  return call.has(1) ? list.map((item, index) => call.callback(1)(item, index, list)) : list
}

function total(call: Call, values: Json[]): Numeric {
  return values.reduce<Numeric>((sum, value) => {
    if (!isNumeric(value)) throw call.mismatch('numbers', value)
    call.budget.spend(arithmeticCost(sum, value))
    return add(sum, value)
  }, 0)
}

function extreme(call: Call, direction: 1 | -1): Json {
  const values = !call.has(1) && Array.isArray(call.value(0)) ? call.list(0) : call.values()
  if (values.length === 0) throw call.invalid('needs at least one value, and the list is empty')
  // The first value meets itself too, so that a lone null is refused like any other.
  return values.reduce(
    (best, value) => (order(value, best, call.budget) === direction ? value : best),
    values[0] as Json,
  )
}

function rounder(rounding: Rounding): (call: Call) => Numeric {
  return (call) => {
    const value = call.number(0)
    call.budget.spend(arithmeticCost(value))
    return round(value, call.integerBetween(1, -MAX_PLACES, MAX_PLACES, 0), rounding)
  }
}

export const numberFunctions: Builtin<null>[] = [
  {
    name: 'sum',
    parameters: ['list', 'item => number?'],
    description: 'The total of the numbers, or 0 for an empty list.',
    run: (call) => total(call, terms(call)),
  },
  {
    name: 'avg',
    parameters: ['list', 'item => number?'],
    description: 'The mean of the numbers. An empty list is an error.',
    run(call) {
      const values = terms(call)
      if (values.length === 0) throw call.invalid('needs at least one number, and the list is empty')
      return divide(total(call, values), values.length)
    },
  },
  {
    name: 'min',
    aliases: ['Math.min'],
    parameters: ['first', '...others'],
    description: 'The smallest of several numbers or texts, or of one list of them.',
    run: (call) => extreme(call, -1),
  },
  {
    name: 'max',
    aliases: ['Math.max'],
    parameters: ['first', '...others'],
    description: 'The largest of several numbers or texts, or of one list of them.',
    run: (call) => extreme(call, 1),
  },
  {
    name: 'round',
    aliases: ['Math.round'],
    parameters: ['number', 'places?'],
    description: 'Rounds to the nearest, with a half going away from zero.',
    run: rounder('nearest'),
  },
  {
    name: 'floor',
    aliases: ['Math.floor'],
    parameters: ['number', 'places?'],
    description: 'Rounds down.',
    run: rounder('floor'),
  },
  {
    name: 'ceil',
    aliases: ['Math.ceil'],
    parameters: ['number', 'places?'],
    description: 'Rounds up.',
    run: rounder('ceil'),
  },
  {
    name: 'trunc',
    aliases: ['Math.trunc'],
    parameters: ['number', 'places?'],
    description: 'Rounds towards zero.',
    run: rounder('trunc'),
  },
  {
    name: 'abs',
    aliases: ['Math.abs'],
    parameters: ['number'],
    description: 'The number without its sign.',
    run: (call) => (call.number(0) > 0 ? call.number(0) : negate(call.number(0))),
  },
  {
    name: 'pow',
    aliases: ['Math.pow'],
    parameters: ['base', 'exponent'],
    description: 'The same as base ** exponent.',
    run: (call) => power(call.number(0), call.number(1), call.budget),
  },
  {
    name: 'sqrt',
    aliases: ['Math.sqrt'],
    parameters: ['number'],
    description: 'The square root.',
    run: (call) => power(call.number(0), 0.5, call.budget),
  },
]

export const numberMethods: Builtin<Numeric>[] = [
  {
    name: 'toFixed',
    parameters: ['places?'],
    description: 'The number as text with that many decimal places, a half going away from zero.',
    run(call, number) {
      const places = call.integerBetween(0, 0, MAX_PLACES, 0)
      call.budget.spend(arithmeticCost(number) + places / 8)
      return toFixed(number, places)
    },
  },
  {
    name: 'toString',
    parameters: [],
    description: 'The number as text.',
    run: (call, number) => toText(number, call.budget),
  },
]
