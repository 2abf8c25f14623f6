// Works out an expression's shape from the shapes of what it reads. In any doubt the answer is "any".
import type {
  AnyNode,
  ArrowFunctionExpression,
  CallExpression,
  MemberExpression,
  ObjectExpression,
  Pattern,
} from 'acorn'
import { typeOf } from '../value'
import { staticKey } from './data-flow'
import { functions } from './library'
import { ANY, BOOLEAN, DATE, fieldOf, itemOf, keysOf, listOf, NUMBER, type Shape, TEXT, typeOfShape } from './shape'
import { syntaxOf } from './syntax'

/** The names in sight: the roots as the fields of one object, and arrow functions' parameters. */
export interface Names {
  roots: Shape
  parameters: ReadonlyMap<string, Shape>
}

const results: [RegExp, Shape][] = [
  [/^(sum|avg|round|floor|ceil|trunc|abs|pow|sqrt|number|weekday|localeCompare|\w+Between|\w*[iI]ndex(Of)?)$/, NUMBER],
  [/^(boolean|isList|isEmpty|includes|\w+With|some|every)$/, BOOLEAN],
  [/^(now|today|dateOf|add\w+)$/, DATE],
  [/^(text|typeOf|to(Json|String|Fixed|\w+Case)|encode\w+|join|charAt|substring|(replace|trim|pad)\w*|repeat)$/, TEXT],
  [/^(keys|split)$/, listOf(TEXT)],
  [/^range$/, listOf(NUMBER)],
  [/^(values|entries|flat|flatMap)$/, listOf(ANY)],
]
const KEEPS_SHAPE = /^(filter|slice|concat|unique|reverse|toReversed|sort|toSorted|sortBy)$/
const GIVES_ITEM = /^(find|findLast|at)$/

export function inferShape(source: string, roots: Shape): Shape {
  const tree = syntaxOf(source)
  return tree ? infer(tree, { roots, parameters: new Map() }) : ANY
}

export function infer(node: AnyNode, names: Names): Shape {
  switch (node.type) {
    case 'ParenthesizedExpression':
    case 'ChainExpression':
      return infer(node.expression, names)
    case 'Identifier':
      return names.parameters.get(node.name) ?? fieldOf(names.roots, node.name) ?? ANY
    case 'Literal':
      return node.value === null || node.regex ? ANY : { type: typeOf(node.value as string) }
    case 'TemplateLiteral':
      return TEXT
    case 'ArrayExpression': {
      const [first] = node.elements
      if (first?.type === 'SpreadElement') return listOf(itemOf(infer(first.argument, names)))
      return listOf(first ? loosened(infer(first, names), node.elements.length > 1) : ANY)
    }
    case 'ObjectExpression':
      return inferObject(node, names)
    case 'MemberExpression':
      return inferMember(node, names)
    case 'CallExpression':
      return inferCall(node, names)
    case 'UnaryExpression':
      return node.operator === '!' ? BOOLEAN : NUMBER
    case 'BinaryExpression': {
      if (node.operator !== '+') return /^[-*/%]+$/.test(node.operator) ? NUMBER : BOOLEAN
      const types = [node.left, node.right].map((side) => typeOfShape(infer(side, names)))
      if (types.includes('text')) return TEXT
      return types.every((type) => type === 'number') ? NUMBER : ANY
    }
    case 'LogicalExpression':
      return either(infer(node.left, names), infer(node.right, names))
    case 'ConditionalExpression':
      return either(infer(node.consequent, names), infer(node.alternate, names))
    default:
      return ANY
  }
}

function loosened(shape: Shape, isOpen: boolean): Shape {
  return isOpen ? { ...shape, isOpen, choices: undefined } : shape
}

function either(one: Shape, other: Shape): Shape {
  const [type, otherType] = [typeOfShape(one), typeOfShape(other)]
  if (type !== otherType && type !== 'any' && otherType !== 'any') return ANY
  return { ...loosened(type === 'any' ? other : one, true), isOptional: false }
}

function inferObject({ properties }: ObjectExpression, names: Names): Shape {
  const fields = new Map<string, Shape>()
  let isOpen = false
  for (const property of properties) {
    const key = property.type === 'Property' ? staticKey(property.key, property.computed) : undefined
    isOpen ||= key === undefined
    if (property.type === 'SpreadElement') {
      const spread = infer(property.argument, names)
      for (const name of keysOf(spread)) fields.set(name, fieldOf(spread, name) ?? ANY)
    } else if (key !== undefined) {
      fields.set(key, { ...infer(property.value, names), isOptional: false, label: undefined })
    }
  }
  return { type: 'object', fields, isOpen }
}

function inferMember({ object, property, computed }: MemberExpression, names: Names): Shape {
  const owner = infer(object, names)
  const [type, key] = [typeOfShape(owner), staticKey(property, computed)]
  let shape = (key !== undefined && fieldOf(owner, key)) || ANY
  if (type === 'list' || type === 'text') shape = key === 'length' ? NUMBER : itemOf(owner)
  return owner.isOptional ? { ...shape, isOptional: true } : shape
}

/** `round` for `Math.round(x)` too. */
function calledName({ callee }: CallExpression): { name: string; isMethod: boolean } {
  if (callee.type === 'Identifier') return { name: functions.get(callee.name)?.name ?? '', isMethod: false }
  if (callee.type !== 'MemberExpression') return { name: '', isMethod: false }
  const name = staticKey(callee.property, callee.computed) ?? ''
  const builtin = callee.object.type === 'Identifier' && functions.get(`${callee.object.name}.${name}`)
  return builtin ? { name: builtin.name, isMethod: false } : { name, isMethod: true }
}

/** What a method is called on, or a function's first argument. */
function subjectOf(call: CallExpression, names: Names): Shape {
  const subject = calledName(call).isMethod ? (call.callee as MemberExpression).object : call.arguments[0]
  return subject ? infer(subject, names) : ANY
}

function inferCall(call: CallExpression, names: Names): Shape {
  const { name } = calledName(call)
  if (KEEPS_SHAPE.test(name)) return { ...subjectOf(call, names), choices: undefined, format: undefined }
  if (GIVES_ITEM.test(name)) return itemOf(subjectOf(call, names))
  if (name !== 'map') return results.find(([pattern]) => pattern.test(name))?.[1] ?? ANY
  const [arrow] = call.arguments
  return listOf(arrow?.type === 'ArrowFunctionExpression' ? infer(arrow.body, namesInside(arrow, call, names)) : ANY)
}

/** What the body of an arrow function sees, as an argument of `call`. */
export function namesInside(arrow: ArrowFunctionExpression, call: CallExpression, names: Names): Names {
  const list = subjectOf(call, names)
  const item = itemOf(list)
  const { name } = calledName(call)
  let given = [item, NUMBER, list]
  if (name === 'sort' || name === 'toSorted') given = [item, item]
  if (name === 'reduce') given = [ANY, item, NUMBER, list]

  const parameters = new Map(names.parameters)
  for (const [place, pattern] of arrow.params.entries()) bind(pattern, given[place] ?? ANY, parameters)
  return { ...names, parameters }
}

function bind(pattern: Pattern | null, shape: Shape, parameters: Map<string, Shape>): void {
  if (pattern?.type === 'Identifier') parameters.set(pattern.name, shape)
  if (pattern?.type === 'AssignmentPattern') bind(pattern.left, shape, parameters)
  if (pattern?.type === 'RestElement') bind(pattern.argument, ANY, parameters)
  if (pattern?.type === 'ArrayPattern') for (const element of pattern.elements) bind(element, ANY, parameters)
  if (pattern?.type !== 'ObjectPattern') return
  for (const part of pattern.properties) {
    if (part.type === 'RestElement') bind(part, ANY, parameters)
    else bind(part.value, fieldOf(shape, staticKey(part.key, part.computed) ?? '') ?? ANY, parameters)
  }
}
