import { isNumeric, isObject, type Json } from '../value'
import type { Budget } from './budget'
import {
  add,
  arithmeticCost,
  divide,
  divisionCost,
  multiply,
  type Numeric,
  power,
  remainder,
  subtract,
} from './decimal'
import { describeType, ExpressionError } from './error'
import { areEqual, order, toKey, toText } from './values'

type Operation = (left: Json, right: Json, budget: Budget) => Json

function arithmetic(
  operator: string,
  calculate: (a: Numeric, b: Numeric, budget: Budget) => Numeric,
  cost: (a: Numeric, b: Numeric) => number = arithmeticCost,
): Operation {
  return (left, right, budget) => {
    if (!isNumeric(left) || !isNumeric(right)) {
      const advice = typeof left === 'string' || typeof right === 'string' ? '. Convert text with number()' : ''
      const types = `${describeType(left)} and ${describeType(right)}`
      throw new ExpressionError('type_mismatch', `${operator} needs two numbers, not ${types}${advice}`)
    }
    budget.spend(cost(left, right))
    return calculate(left, right, budget)
  }
}

const addNumbers = arithmetic('+', add)

const plus: Operation = (left, right, budget) => {
  if (typeof left !== 'string' && typeof right !== 'string') return addNumbers(left, right, budget)
  const head = toText(left, budget)
  const tail = toText(right, budget)
  budget.reserveText(head.length + tail.length)
  return head + tail
}

const hasKey: Operation = (key, holder, budget) => {
  if (isObject(holder)) return Object.hasOwn(holder, toKey(key, budget))
  const message = `"in" looks for a key in an object, not in ${describeType(holder)}. Use includes() on a list or text`
  throw new ExpressionError('type_mismatch', message)
}

const differ: Operation = (left, right, budget) => !areEqual(left, right, budget)

export const binaryOperators = {
  '+': plus,
  '-': arithmetic('-', subtract),
  '*': arithmetic('*', multiply),
  '/': arithmetic('/', divide, divisionCost),
  '%': arithmetic('%', remainder, divisionCost),
  '**': arithmetic('**', power),
  '==': areEqual,
  '===': areEqual,
  '!=': differ,
  '!==': differ,
  '<': (left, right, budget) => order(left, right, budget) < 0,
  '<=': (left, right, budget) => order(left, right, budget) <= 0,
  '>': (left, right, budget) => order(left, right, budget) > 0,
  '>=': (left, right, budget) => order(left, right, budget) >= 0,
  in: hasKey,
} satisfies Record<string, Operation>

export type BinaryOperator = keyof typeof binaryOperators

export function isBinaryOperator(operator: string): operator is BinaryOperator {
  return Object.hasOwn(binaryOperators, operator)
}
