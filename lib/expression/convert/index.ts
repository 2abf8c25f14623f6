// Turns acorn's tree into ours, refusing whatever lies outside the subset.
import type * as acorn from 'acorn'
import type { Json } from '../../value'
import { textToNumber } from '../decimal'
import { isRootName } from '../environment'
import { ExpressionError, syntaxError } from '../error'
import { isBinaryOperator } from '../operators'
import type { Member, Node, Spread } from '../tree'
import { convertCall, convertChain, tolerateMissing } from './chain'
import { refuseName, refuseOperator, refuseSyntax } from './refusals'
import { Scope } from './scope'

export function convert(node: acorn.Expression): Node {
  return new Scope(convertNode).convert(node)
}

function convertNode(node: acorn.AnyNode, scope: Scope): Node {
  const span = { start: node.start, end: node.end }
  switch (node.type) {
    case 'ParenthesizedExpression':
    case 'ChainExpression':
      return scope.convert(node.expression)
    case 'Literal':
      return { ...span, type: 'literal', value: literalValue(node) }
    case 'Identifier': {
      const slot = scope.slotOf(node.name)
      if (slot !== undefined) return { ...span, type: 'parameter', slot }
      if (!isRootName(node.name)) throw refuseName(node.name, scope.names, node.start)
      return { ...span, type: 'root', name: node.name, mayBeMissing: false }
    }
    case 'TemplateLiteral': {
      const parts = node.quasis.flatMap(({ value }, index) => {
        const inserted = node.expressions[index]
        return inserted ? [value.cooked ?? '', scope.convert(inserted)] : [value.cooked ?? '']
      })
      return { ...span, type: 'text', parts }
    }
    case 'ArrayExpression': {
      const items = node.elements.map((item) => {
        if (!item) throw syntaxError('A list cannot have a gap. Write null, or remove the extra comma', node.start)
        return scope.convertItem(item)
      })
      return { ...span, type: 'list', items }
    }
    case 'ObjectExpression':
      return { ...span, type: 'object', members: node.properties.map((member) => convertMember(member, scope)) }
    case 'UnaryExpression':
      if (node.operator !== '!' && node.operator !== '-') throw refuseOperator(node.operator, node.start)
      return { ...span, type: 'unary', operator: node.operator, operand: scope.convert(node.argument) }
    case 'BinaryExpression': {
      const { operator } = node
      if (!isBinaryOperator(operator)) throw refuseOperator(operator, node.left.end)
      return { ...span, type: 'binary', operator, left: scope.convert(node.left), right: scope.convert(node.right) }
    }
    case 'LogicalExpression': {
      const left = scope.convert(node.left)
      if (node.operator === '??') tolerateMissing(left)
      return { ...span, type: 'logical', operator: node.operator, left, right: scope.convert(node.right) }
    }
    case 'ConditionalExpression':
      return {
        ...span,
        type: 'conditional',
        test: scope.convert(node.test),
        ifTrue: scope.convert(node.consequent),
        ifFalse: scope.convert(node.alternate),
      }
    case 'CallExpression':
      return convertCall(node, scope)
    case 'MemberExpression':
      return convertChain(node, scope)
    default:
      throw refuseSyntax(node)
  }
}

function convertMember(member: acorn.Property | acorn.SpreadElement, scope: Scope): Member | Spread {
  if (member.type === 'SpreadElement') return { type: 'spread', value: scope.convert(member.argument) }
  return { type: 'member', key: scope.convertKey(member.key, member.computed), value: scope.convert(member.value) }
}

function literalValue(node: acorn.Literal): Json {
  if (node.regex) throw refuseSyntax(node)
  if (typeof node.value !== 'number' && typeof node.value !== 'bigint') return node.value as Json

  // acorn's value is already rounded, so the digits are read again.
  const digits = (node.raw as string).replace(/_|n$/g, '')
  if (/^0\d/.test(digits)) throw syntaxError('A number cannot start with 0. Drop it, or use quotes', node.start)
  try {
    return textToNumber(/^0[box]/i.test(digits) ? BigInt(digits).toString() : digits) as Json
  } catch (error) {
    throw error instanceof ExpressionError ? syntaxError(error.message, node.start) : error
  }
}
