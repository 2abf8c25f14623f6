// Rewrites a key that an expression reads from the items of a list.
import type { AnyNode } from 'acorn'
import { simple } from 'acorn-walk'
import { tryParseAt } from './parse'

/** What these give holds the same items. */
const KEEPING_ITEMS = ['filter', 'slice', 'toSorted', 'toReversed', 'sort', 'reverse', 'sortBy', 'unique']
const GIVING_AN_ITEM = ['find', 'findLast', 'at']

/** `lists` are the paths of the list, such as `form.lines`. A source that does not parse is given back. */
export function renameColumn(source: string, lists: string[], old: string, name: string): string {
  const edits = new Map<number, { end: number; text: string }>()
  const isList = (node: AnyNode): boolean => {
    const call = methodCall(node)
    return call ? KEEPING_ITEMS.includes(call.method) && isList(call.on) : lists.includes(pathOf(node))
  }
  const isItem = (node: AnyNode): boolean => {
    const [call, inner] = [methodCall(node), bare(node)]
    if (call) return GIVING_AN_ITEM.includes(call.method) && isList(call.on)
    return inner.type === 'MemberExpression' && inner.computed && isList(inner.object)
  }
  const renameReads = (within: AnyNode, isRow: (node: AnyNode) => boolean): void =>
    simple(within, {
      MemberExpression({ object, property, computed }) {
        const isOld = !computed && property.type === 'Identifier' && property.name === old
        if (isOld && isRow(object)) edits.set(property.start, { end: property.end, text: name })
      },
    })
  const renameParameter = (parameter: AnyNode | undefined, body: AnyNode): void => {
    if (parameter?.type === 'Identifier') renameReads(body, (node) => pathOf(node) === parameter.name)
    for (const part of parameter?.type === 'ObjectPattern' ? parameter.properties : []) {
      if (part.type !== 'Property' || part.computed || pathOf(part.key) !== old) continue
      edits.set(part.key.start, { end: part.key.end, text: part.shorthand ? `${name}: ${old}` : name })
    }
  }

  const tree = tryParseAt(source, 0)
  if (!tree) return source
  renameReads(tree, isItem)
  simple(tree, {
    CallExpression(node) {
      const call = methodCall(node)
      const arrow = node.arguments.find(({ type }) => type === 'ArrowFunctionExpression')
      if (!call || !isList(call.on) || arrow?.type !== 'ArrowFunctionExpression') return
      const places = call.method === 'reduce' ? [1] : ['sort', 'toSorted'].includes(call.method) ? [0, 1] : [0]
      for (const place of places) renameParameter(arrow.params[place], arrow.body)
    },
  })
  return [...edits]
    .sort(([one], [other]) => other - one)
    .reduce((text, [start, edit]) => text.slice(0, start) + edit.text + text.slice(edit.end), source)
}

/** Without brackets, and without the fallback in `input.lines ?? []`. */
function bare(node: AnyNode): AnyNode {
  if (node.type === 'ParenthesizedExpression' || node.type === 'ChainExpression') return bare(node.expression)
  return node.type === 'LogicalExpression' && node.operator === '??' ? bare(node.left) : node
}

function pathOf(written: AnyNode): string {
  const node = bare(written)
  if (node.type === 'Identifier') return node.name
  return node.type === 'MemberExpression' && !node.computed ? `${pathOf(node.object)}.${pathOf(node.property)}` : '?'
}

/** A function such as `sum(list, …)` counts as a method of its first argument. */
function methodCall(written: AnyNode): { on: AnyNode; method: string } | undefined {
  const node = bare(written)
  if (node.type !== 'CallExpression') return undefined
  const {
    callee,
    arguments: [first],
  } = node
  if (callee.type === 'MemberExpression') return { on: callee.object, method: pathOf(callee.property) }
  return first && { on: first, method: pathOf(callee) }
}
