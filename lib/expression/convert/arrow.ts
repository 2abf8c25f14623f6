import type * as acorn from 'acorn'
import { syntaxError } from '../error'
import type { Arrow, Pattern } from '../tree'
import { refuseSyntax } from './refusals'
import type { Scope } from './scope'

export function convertArrow(node: acorn.ArrowFunctionExpression, scope: Scope): Arrow {
  if (node.async) throw syntaxError('An expression never waits. Remove "async"', node.start)
  return scope.within(() => ({
    type: 'arrow',
    parameters: node.params.map((parameter) => convertPattern(parameter, scope)),
    body: scope.convert(node.body),
  }))
}

function convertPattern(node: acorn.Pattern, scope: Scope): Pattern {
  const span = { start: node.start, end: node.end }
  return scope.deeper(node, (): Pattern => {
    switch (node.type) {
      case 'Identifier':
        return { ...span, type: 'name', slot: scope.declare(node.name) }
      case 'AssignmentPattern': {
        // The default comes first, so that it cannot read the name that it is about to fill.
        const fallback = scope.convert(node.right)
        return { ...convertPattern(node.left, scope), fallback }
      }
      case 'ObjectPattern': {
        const fields = node.properties
          .filter((property) => property.type === 'Property')
          .map((property) => ({ key: keyOf(property, scope), pattern: convertPattern(property.value, scope) }))
        return { ...span, type: 'fields', fields, rest: convertRest(node.properties.at(-1), scope) }
      }
      case 'ArrayPattern': {
        const items = node.elements
          .filter((item) => item?.type !== 'RestElement')
          .map((item) => item && convertPattern(item, scope))
        return { ...span, type: 'items', items, rest: convertRest(node.elements.at(-1), scope) }
      }
      default:
        throw refuseSyntax(node)
    }
  })
}

function convertRest(last: acorn.AnyNode | null | undefined, scope: Scope): Pattern | undefined {
  return last?.type === 'RestElement' ? convertPattern(last.argument, scope) : undefined
}

function keyOf(property: acorn.AssignmentProperty, scope: Scope): string {
  const key = property.computed ? undefined : scope.convertKey(property.key, false)
  if (key?.type !== 'literal') {
    throw syntaxError('A parameter cannot have a computed key. Write x => x[key]', property.start)
  }
  return String(key.value)
}
