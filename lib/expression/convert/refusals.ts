// What to tell an author who writes JavaScript that expressions do not have.
import type { AnyNode } from 'acorn'
import { own } from '../../value'
import { rootNames } from '../environment'
import { type ExpressionError, syntaxError } from '../error'
import { functions, methodDocs } from '../library'

const USE_FUNCTION_NODE = 'Use a Function node'
const USE_DATES = 'Dates are text: use now(), today() and addDays()'
const NO_CHANGES = 'An expression cannot change anything. Compare with ==, or set a variable in an Update node'
const ARROWS_ONLY = 'A function can only be an argument, written with an arrow, as in list.map(x => x.id)'
const NO_PATTERNS = `Use includes(), startsWith() or split(). For a pattern, use a Function node`

const syntaxAdvice: Record<string, string> = {
  AssignmentExpression: NO_CHANGES,
  UpdateExpression: NO_CHANGES,
  ThisExpression: `"this" is not available. Start from ${rootNames.join(', ')}`,
  NewExpression: `"new" is not available. ${USE_DATES}. For a set, use unique()`,
  FunctionExpression: ARROWS_ONLY,
  ArrowFunctionExpression: ARROWS_ONLY,
  BlockStatement: 'An arrow function is one expression, without "return". Write an object as x => ({ id: x.id })',
  SequenceExpression: 'Write one expression. For several values, write a list: [a, b]',
  TaggedTemplateExpression: 'A template string cannot have a tag. Call the function with brackets',
  RestElement: 'Name each parameter, as in (item, index) => item',
  Literal: `Regular expressions are not available. ${NO_PATTERNS}`,
}

const operatorAdvice: Record<string, string> = {
  typeof: 'Write typeOf(value)',
  instanceof: 'Write typeOf(value)',
  void: 'Write null',
  delete: 'Build a new object without the key',
  '+': 'Write number(value)',
  '&': 'Write && for "and"',
  '|': 'Write || for "or"',
  '^': 'Write ** for a power',
}

const nameAdvice: Record<string, string> = {
  undefined: 'Write null, and read a field that may be missing with ?. or ??',
  NaN: 'Every number is finite',
  Infinity: 'Every number is finite',
  Date: USE_DATES,
  'Date.now': USE_DATES,
  parseInt: 'Write trunc(number(text))',
  parseFloat: 'Write number(text)',
  'Math.random': `An expression gives the same result every time. ${USE_FUNCTION_NODE}`,
}

const methodAdvice: Record<string, string> = {
  length: 'Write .length without brackets',
  push: 'Write [...list, item]',
  pop: 'Write list.at(-1)',
  shift: 'Write list[0]',
  splice: 'Use slice() or filter()',
  forEach: 'Use map()',
  contains: 'Use includes()',
  substr: 'Use slice()',
  hasOwnProperty: 'Write "key" in object',
  match: NO_PATTERNS,
  test: NO_PATTERNS,
}

export function refuseSyntax(node: AnyNode): ExpressionError {
  const advice = own(syntaxAdvice, node.type) ?? `This is not available in an expression. ${USE_FUNCTION_NODE}`
  return syntaxError(advice, node.start)
}

export function refuseOperator(operator: string, position: number): ExpressionError {
  const advice = own(operatorAdvice, operator) ?? USE_FUNCTION_NODE
  return syntaxError(`The operator ${operator} is not available here. ${advice}`, position)
}

export function refuseName(name: string, parameters: string[], position: number): ExpressionError {
  if (functions.has(name)) return syntaxError(`${name} is a function. Write ${name}(…)`, position)
  const advice =
    own(nameAdvice, name) ??
    suggest(name, [...parameters, ...rootNames]) ??
    `A field is input.${name}, or form.${name} inside its own form. Data starts from ${rootNames.join(', ')}, and text goes in quotes`
  return syntaxError(`Unknown name ${name}. ${advice}`, position)
}

export function refuseFunction(name: string, position: number): ExpressionError {
  const asMethod = methodDocs.find((method) => method.name === name)
  const advice =
    own(nameAdvice, name) ??
    (asMethod && `Write ${asMethod.signature}`) ??
    suggest(name, [...functions.keys()]) ??
    USE_FUNCTION_NODE
  return syntaxError(`Unknown function ${name}(). ${advice}`, position)
}

export function refuseMethod(name: string, position: number): ExpressionError {
  const known = methodDocs.map((method) => method.name)
  const asFunction = functions.has(name) ? `Write ${name}(value)` : undefined
  const advice = own(methodAdvice, name) ?? asFunction ?? suggest(name, known) ?? USE_FUNCTION_NODE
  return syntaxError(`Unknown method ${name}(). ${advice}`, position)
}

function suggest(name: string, known: string[]): string | undefined {
  const match = known.find((candidate) => isOneSlipApart(name.toLowerCase(), candidate.toLowerCase()))
  return match && `Did you mean ${match}?`
}

/** One letter added, dropped or changed, or two swapped. */
function isOneSlipApart(a: string, b: string): boolean {
  let same = 0
  while (same < a.length && a[same] === b[same]) same++
  const restsMatch = (skipInA: number, skipInB: number): boolean => a.slice(same + skipInA) === b.slice(same + skipInB)
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same] && restsMatch(2, 2)
  return restsMatch(1, 0) || restsMatch(0, 1) || restsMatch(1, 1) || swapped
}
