// Calls, and chains of fields and methods. What may be missing is settled here, once, for evaluation and checks alike.
import type * as acorn from 'acorn'
import { syntaxError } from '../error'
import { functions, methodsNamed } from '../library'
import { type Builtin, signatureOf, takesArrowAt, takesCount } from '../library/builtin'
import type { Argument, Link, Node } from '../tree'
import { convertArrow } from './arrow'
import { refuseFunction, refuseMethod } from './refusals'
import type { Scope } from './scope'

const NAMESPACES = new Set(['Math', 'Object', 'Array', 'JSON', 'Number', 'String', 'Date'])

export function convertCall(node: acorn.CallExpression, scope: Scope): Node {
  if (node.optional) throw syntaxError('Put ?. before the name of the method, as in value?.trim()', node.callee.end)
  const name = functionName(node.callee, scope)
  if (name === undefined) return convertChain(node, scope)

  const builtin = functions.get(name)
  if (!builtin) throw refuseFunction(name, node.start)
  const args = convertArguments(node, [{ ...builtin, name }], node.start, scope)
  return { type: 'call', builtin, args, start: node.start, end: node.end }
}

/** `round` or `Math.round`, where the node is written like the name of a function. */
function functionName(node: acorn.AnyNode, scope: Scope): string | undefined {
  if (node.type === 'Identifier') return node.name
  if (node.type !== 'MemberExpression' || node.computed) return undefined
  const { object, property } = node
  if (object.type !== 'Identifier' || property.type !== 'Identifier') return undefined
  const isNamespace = NAMESPACES.has(object.name) && scope.slotOf(object.name) === undefined
  return isNamespace ? `${object.name}.${property.name}` : undefined
}

export function convertChain(node: acorn.MemberExpression | acorn.CallExpression, scope: Scope): Node {
  const member = node.type === 'CallExpression' ? node.callee : node
  if (member.type !== 'MemberExpression') throw syntaxError('Only a function or method can be called', member.end)

  const before = scope.convert(member.object)
  if (member.optional) tolerateLast(before)
  const span = { start: node.start, end: node.end }
  const common = { ...span, skipsNull: member.optional, mayBeMissing: member.optional }
  const link: Link =
    node.type === 'CallExpression'
      ? { ...common, type: 'method', ...convertMethod(node, member, scope) }
      : { ...common, type: 'field', key: scope.convertKey(member.property, member.computed) }

  // Brackets end a chain, and with it the reach of a ?. inside them.
  return before.type === 'chain' && member.object.type !== 'ParenthesizedExpression'
    ? { ...span, type: 'chain', base: before.base, links: [...before.links, link] }
    : { ...span, type: 'chain', base: before, links: [link] }
}

function convertMethod(
  call: acorn.CallExpression,
  { property, computed }: acorn.MemberExpression,
  scope: Scope,
): { name: string; args: Argument[] } {
  if (computed || property.type !== 'Identifier') {
    throw syntaxError('Write the name of a method after a dot, as in value.trim()', property.start)
  }
  const candidates = methodsNamed(property.name)
  if (candidates.length === 0) throw refuseMethod(property.name, property.start)
  return { name: property.name, args: convertArguments(call, candidates, property.start, scope) }
}

/** Which of a method's candidates runs is known only with the data, so a call that fits any is accepted. */
function convertArguments(
  call: acorn.CallExpression,
  candidates: Builtin<never>[],
  position: number,
  scope: Scope,
): Argument[] {
  const usage = `Write ${[...new Set(candidates.map(signatureOf))].join(' or ')}`
  const wantsArrow = (index: number): boolean => candidates.some((builtin) => takesArrowAt(builtin, index))

  if (call.arguments.some((argument) => argument.type === 'SpreadElement')) {
    // A spread could move a value to where a function belongs.
    if (wantsArrow(0) || wantsArrow(1)) throw syntaxError(`These arguments cannot be spread. ${usage}`, position)
  } else if (!candidates.some((builtin) => takesCount(builtin, call.arguments.length))) {
    throw syntaxError(`Wrong number of arguments. ${usage}`, position)
  }

  return call.arguments.map((argument, index) => {
    if (!wantsArrow(index)) return scope.convertItem(argument)
    const arrow = convertCallback(argument, scope)
    if (!arrow) throw syntaxError(`An arrow function belongs here. ${usage}`, argument.start)
    return arrow
  })
}

function convertCallback(node: acorn.AnyNode, scope: Scope): Argument | undefined {
  if (node.type === 'ParenthesizedExpression') return scope.deeper(node, () => convertCallback(node.expression, scope))
  if (node.type === 'ArrowFunctionExpression') return convertArrow(node, scope)

  // `filter(Boolean)` is short for `filter(x => Boolean(x))`.
  const name = functionName(node, scope)
  const builtin = name !== undefined && scope.slotOf(name) === undefined && functions.get(name)
  if (!builtin || !takesCount(builtin, 1)) return undefined
  const span = { start: node.start, end: node.end }
  const slot = scope.within(() => scope.declare(''))
  return {
    type: 'arrow',
    parameters: [{ ...span, type: 'name', slot }],
    body: { ...span, type: 'call', builtin, args: [{ ...span, type: 'parameter', slot }] },
  }
}

/** For what stands before `?.`: its last step may find nothing. */
function tolerateLast(node: Node): void {
  if (node.type === 'root') node.mayBeMissing = true
  else if (node.type === 'chain') (node.links.at(-1) as Link).mayBeMissing = true
  else if (node.type === 'logical' && node.operator === '??') tolerateLast(node.right)
}

/** For what stands left of `??`: every step may find nothing. */
export function tolerateMissing(node: Node): void {
  if (node.type === 'root') node.mayBeMissing = true
  else if (node.type === 'logical' && node.operator === '??') tolerateMissing(node.right)
  else if (node.type === 'chain') {
    tolerateMissing(node.base)
    for (const link of node.links) Object.assign(link, { skipsNull: true, mayBeMissing: true })
  }
}
