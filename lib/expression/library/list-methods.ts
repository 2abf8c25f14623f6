// Each call of an arrow function is paid for where it is made. Methods without one pay for their items here.
import { isNumeric, type Json } from '../../value'
import { areEqual, joinValues, order } from '../values'
import type { Builtin, Call } from './builtin'

/** One comparison of two plain values is a fraction of an operation. */
const COMPARISON_COST = 0.25

function matcher(call: Call): (item: Json) => boolean {
  const sought = call.value(0)
  return (item) => {
    call.budget.spend(COMPARISON_COST)
    return areEqual(item, sought, call.budget)
  }
}

function flatten(call: Call, list: Json[], depth: number): Json[] {
  const flat: Json[] = []
  const visit = (items: Json[], depthLeft: number): void => {
    call.budget.spend(items.length)
    for (const item of items) {
      if (Array.isArray(item) && depthLeft > 0) visit(item, depthLeft - 1)
      else flat.push(item)
    }
  }
  visit(list, depth)
  return call.budget.admit(flat)
}

function naturalOrder(call: Call, left: Json, right: Json): number {
  call.budget.spend(COMPARISON_COST)
  return order(left, right, call.budget)
}

function chosenOrder(call: Call, left: Json, right: Json): number {
  const result = call.callback(0)(left, right)
  if (!isNumeric(result)) throw call.mismatch('a number from its function, as in (a, b) => a - b', result)
  return Number(result)
}

export const listMethods: Builtin<Json[]>[] = [
  {
    name: 'map',
    parameters: ['item => value'],
    description: 'A list of what the function gives for each item.',
    run: (call, list) => call.budget.admit(list.map(call.callback(0))),
  },
  {
    name: 'flatMap',
    parameters: ['item => list'],
    description: 'Joins the lists that the function gives for each item.',
    run: (call, list) => flatten(call, list.map(call.callback(0)), 1),
  },
  {
    name: 'filter',
    parameters: ['item => condition'],
    description: 'The items that meet the condition.',
    run: (call, list) => list.filter(call.callback(0)),
  },
  {
    name: 'find',
    parameters: ['item => condition'],
    description: 'The first item that meets the condition, or null.',
    run: (call, list) => list.find(call.callback(0)) ?? null,
  },
  {
    name: 'findLast',
    parameters: ['item => condition'],
    description: 'The last item that meets the condition, or null.',
    run: (call, list) => list.findLast(call.callback(0)) ?? null,
  },
  {
    name: 'findIndex',
    parameters: ['item => condition'],
    description: 'The position of the first item that meets the condition, or -1.',
    run: (call, list) => list.findIndex(call.callback(0)),
  },
  {
    name: 'some',
    parameters: ['item => condition'],
    description: 'Whether any item meets the condition.',
    run: (call, list) => list.some(call.callback(0)),
  },
  {
    name: 'every',
    parameters: ['item => condition'],
    description: 'Whether all items meet the condition. True for an empty list.',
    run: (call, list) => list.every(call.callback(0)),
  },
  {
    name: 'reduce',
    parameters: ['(result, item) => next', 'start?'],
    description: 'Folds the list into one value.',
    run(call, list) {
      if (call.has(1)) return list.reduce(call.callback(0), call.value(1))
      if (list.length === 0) throw call.invalid('needs a start value for an empty list')
      return list.reduce(call.callback(0))
    },
  },
  {
    name: 'includes',
    parameters: ['value'],
    description: 'Whether an item equals the value.',
    run: (call, list) => list.some(matcher(call)),
  },
  {
    name: 'indexOf',
    parameters: ['value'],
    description: 'The position of the first item that equals the value, or -1.',
    run: (call, list) => list.findIndex(matcher(call)),
  },
  {
    name: 'lastIndexOf',
    parameters: ['value'],
    description: 'The position of the last item that equals the value, or -1.',
    run: (call, list) => list.findLastIndex(matcher(call)),
  },
  {
    name: 'at',
    parameters: ['position'],
    description: 'The item at a position. A negative one counts from the end.',
    run: (call, list) => list.at(call.integer(0)),
  },
  {
    name: 'slice',
    parameters: ['start?', 'end?'],
    description: 'The items from start up to, but without, end. Negative positions count from the end.',
    run(call, list) {
      const items = list.slice(call.integer(0, 0), call.integer(1, list.length))
      call.budget.spend(items.length)
      return items
    },
  },
  {
    name: 'concat',
    parameters: ['...lists'],
    description: 'The list with further lists or single values added.',
    run: (call, list) => flatten(call, [list, ...call.values()], 1),
  },
  {
    name: 'flat',
    parameters: ['depth?'],
    description: 'Puts the items of inner lists in their place, one level deep by default.',
    run: (call, list) => flatten(call, list, call.integer(0, 1)),
  },
  {
    name: 'join',
    parameters: ['separator?'],
    description: 'The items as one text, with commas between them by default.',
    run(call, list) {
      call.budget.spend(list.length)
      return joinValues(list, call.text(0, ','), call.budget)
    },
  },
  {
    name: 'reverse',
    aliases: ['toReversed'],
    parameters: [],
    description: 'A copy in the opposite order.',
    run(call, list) {
      call.budget.spend(list.length)
      return list.toReversed()
    },
  },
  {
    name: 'sort',
    aliases: ['toSorted'],
    parameters: ['(a, b) => number?'],
    description: 'A sorted copy: numbers by size, texts by character code, or as the function says.',
    run(call, list) {
      const orderOf = call.has(0) ? chosenOrder : naturalOrder
      return list.toSorted((left, right) => orderOf(call, left, right))
    },
  },
  {
    name: 'sortBy',
    parameters: ['item => key'],
    description: 'A copy sorted by the number or text that the function gives for each item.',
    run: (call, list) =>
      list
        .map((item, index) => ({ item, key: call.callback(0)(item, index, list) }))
        .sort((left, right) => naturalOrder(call, left.key, right.key))
        .map(({ item }) => item),
  },
]
