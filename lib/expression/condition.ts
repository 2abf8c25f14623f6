// A condition as rows of a field, an operator and a value. The file holds only the expression.
import type { AnyNode, Expression } from 'acorn'
import { blankOperand, type Operand, readOperand, writeOperand } from './operand'
import { itemOf, type Shape, typeOfShape } from './shape'
import { enclosed, hasComment, syntaxOf } from './syntax'

const comparisons = ['==', '!=', '>', '>=', '<', '<='] as const
const methods = ['includes', '!includes', 'startsWith', 'endsWith'] as const
const tests = ['isEmpty', '!isEmpty', 'true', '!true'] as const

export type Operator = (typeof comparisons | typeof methods | typeof tests)[number]

export interface Comparison {
  /** An expression. */
  field: string
  /** What a missing field counts as. */
  fallback?: Operand
  operator: Operator
  value: Operand
}

export interface Condition {
  join: '&&' | '||'
  rows: Comparison[]
}

export const BLANK_ROW: Comparison = { field: '', operator: '==', value: blankOperand('text') }

const isAmong = <Item extends string>(items: readonly Item[], item: string): item is Item =>
  items.includes(item as Item)

export function takesValue(operator: Operator): boolean {
  return !isAmong(tests, operator)
}

export function operatorsFor(shape: Shape): Operator[] {
  const emptiness = ['isEmpty', '!isEmpty'] as const
  switch (typeOfShape(shape)) {
    case 'boolean':
      return ['true', '!true']
    case 'number':
      return [...comparisons, ...emptiness]
    case 'list':
      return ['includes', '!includes', ...emptiness]
    case 'object':
      return [...emptiness]
    case 'text':
      if (shape.choices) return ['==', '!=', ...emptiness]
      return shape.format === 'date' ? [...comparisons, ...emptiness] : ['==', '!=', ...methods, ...emptiness]
    default:
      return [...comparisons, ...methods, ...tests]
  }
}

/** The shape of what a field is compared with. */
export function comparedShape(field: Shape, operator: Operator): Shape {
  return typeOfShape(field) === 'list' && isAmong(methods, operator) ? itemOf(field) : field
}

/** The row after its field or operator has changed, with the rest made to suit them. */
export function suited(row: Comparison, shape: Shape): Comparison {
  const offered = operatorsFor(shape)
  const operator = offered.includes(row.operator) ? row.operator : (offered[0] as Operator)
  const type = typeOfShape(comparedShape(shape, operator))

  let { value } = row
  if (type === 'any' && value.text === '' && /^[<>]/.test(operator)) value = blankOperand('number')
  const asksForNothing = value.kind === 'null' && /^[=!]=$/.test(operator)
  if (type !== 'any' && value.kind !== 'expression' && value.kind !== type && !asksForNothing)
    value = blankOperand(type)
  // Of a field that is not known, the author's own fallback says that it may be missing.
  const mayBeMissing = shape.isOptional || (shape.type === 'any' && row.fallback !== undefined)
  const fallback = mayBeMissing ? fallbackFor(shape, operator, value) : undefined
  // What the author chose stays, as long as it is something that the field could hold.
  const stays = mayBeMissing && ['expression', fallback?.kind, typeOfShape(shape)].includes(row.fallback?.kind ?? '')
  return { field: row.field, operator, value, fallback: stays ? row.fallback : fallback }
}

function fallbackFor(shape: Shape, operator: Operator, value: Operand): Operand {
  if (isAmong(methods, operator)) return readOperand(typeOfShape(shape) === 'list' ? '[]' : '""')
  if (!/^[<>]/.test(operator)) return readOperand('null')
  // Null has no order, so an order needs a value of the same type.
  return readOperand(typeOfShape(shape) === 'number' || value.kind === 'number' ? '0' : '""')
}

export function writeCondition({ join, rows }: Condition): string {
  return rows.length === 1 && !rows[0]?.field.trim() ? '' : rows.map(writeRow).join(` ${join} `)
}

const isPrimary = ({ type }: Expression): boolean => !/^(Binary|Logical|Conditional|Unary)/.test(type)
const isArithmetic = (tree: Expression): boolean =>
  isPrimary(tree) || ('operator' in tree && /^[-+*/%]+$/.test(tree.operator))

function writeRow({ field, fallback, operator, value }: Comparison): string {
  const guarded = fallback && `${enclosed(field, isPrimary)} ?? ${writeOperand(fallback, isPrimary)}`
  const subject = guarded ? `(${guarded})` : enclosed(field, isAmong(comparisons, operator) ? isArithmetic : isPrimary)
  if (isAmong(comparisons, operator)) return `${subject} ${operator} ${writeOperand(value, isArithmetic)}`
  if (isAmong(methods, operator)) {
    // Every text contains the empty one, so a row that is left blank is written in a way that does not parse.
    const sought = (value.kind === 'text' && value.text === '' ? '' : writeOperand(value)) || '…'
    return `${operator.startsWith('!') ? '!' : ''}${subject}.${operator.replace('!', '')}(${sought})`
  }
  return operator.endsWith('true')
    ? operator.replace('true', '') + subject
    : `${operator}(${guarded ?? enclosed(field)})`
}

/** Undefined where rows could not hold all that the source says. */
export function readCondition(source: string): Condition | undefined {
  if (!source.trim()) return { join: '&&', rows: [BLANK_ROW] }
  const written = syntaxOf(source)
  if (!written || hasComment(source)) return undefined
  const tree = bare(written)
  const join = tree.type === 'LogicalExpression' && tree.operator === '||' ? '||' : '&&'
  const rows = joined(tree, join).map((node) => readRow(node, source))
  return rows.every((row) => row !== undefined) ? { join, rows } : undefined
}

function bare(node: AnyNode): AnyNode {
  return node.type === 'ParenthesizedExpression' ? bare(node.expression) : node
}

function joined(node: AnyNode, join: Condition['join']): AnyNode[] {
  if (node.type !== 'LogicalExpression' || node.operator !== join) return [node]
  return [...joined(bare(node.left), join), ...joined(bare(node.right), join)]
}

function readRow(node: AnyNode, source: string): Comparison | undefined {
  const textOf = ({ start, end }: AnyNode): string => source.slice(start, end)
  const row = (subject: AnyNode, operator: Operator, compared?: AnyNode): Comparison | undefined => {
    const whole = bare(subject)
    const isGuarded = whole.type === 'LogicalExpression' && whole.operator === '??'
    const field = isGuarded ? bare(whole.left) : whole
    const fits = /^(Identifier|(Member|Chain|Call)Expression)$/.test(field.type)
    if (!fits && !(compared && field.type === 'BinaryExpression' && isArithmetic(field))) return undefined
    const value = compared ? readOperand(textOf(bare(compared))) : BLANK_ROW.value
    return {
      field: textOf(field),
      operator,
      value,
      fallback: isGuarded ? readOperand(textOf(bare(whole.right))) : undefined,
    }
  }

  if (node.type === 'BinaryExpression') {
    const operator = node.operator.replace(/^([=!]=)=$/, '$1')
    return isAmong(comparisons, operator) ? row(node.left, operator, node.right) : undefined
  }
  const isNegated = node.type === 'UnaryExpression' && node.operator === '!'
  const [not, tested] = isNegated ? (['!', bare(node.argument)] as const) : (['', node] as const)
  if (tested.type !== 'CallExpression') return row(tested, `${not}true`)

  const { callee, arguments: given } = tested
  const only = given.length === 1 && given[0]?.type !== 'SpreadElement' ? given[0] : undefined
  if (only && textOf(callee) === 'isEmpty') return row(only, `${not}isEmpty`)
  if (!only || callee.type !== 'MemberExpression') return undefined
  const method = not + textOf(callee.property)
  const seeksNothing = only.type === 'Literal' && only.value === ''
  return isAmong(methods, method) && !seeksNothing ? row(callee.object, method, only) : undefined
}
