// The supported subset as a tree. Whatever can be written as one of these nodes can be evaluated.
import type { Json } from '../value'
import type { RootName } from './environment'
import type { Builtin } from './library/builtin'
import type { BinaryOperator } from './operators'

export interface Expression {
  type: 'expression'
  source: string
  root: Node
}

export interface Template {
  type: 'template'
  source: string
  /** Plain text, and the expressions that stood between `{{` and `}}`. */
  parts: (string | Node)[]
}

export interface Span {
  start: number
  end: number
}

export type Node = Span &
  (
    | { type: 'literal'; value: Json }
    | { type: 'root'; name: RootName; mayBeMissing: boolean }
    | { type: 'parameter'; slot: number }
    | { type: 'text'; parts: (string | Node)[] }
    | { type: 'list'; items: (Node | Spread)[] }
    | { type: 'object'; members: (Member | Spread)[] }
    | { type: 'unary'; operator: '!' | '-'; operand: Node }
    | { type: 'binary'; operator: BinaryOperator; left: Node; right: Node }
    | { type: 'logical'; operator: '&&' | '||' | '??'; left: Node; right: Node }
    | { type: 'conditional'; test: Node; ifTrue: Node; ifFalse: Node }
    | { type: 'call'; builtin: Builtin<null>; args: Argument[] }
    | { type: 'chain'; base: Node; links: Link[] }
  )

export type NodeOf<Type extends Node['type']> = Extract<Node, { type: Type }>

export interface Spread {
  type: 'spread'
  value: Node
}

export interface Member {
  type: 'member'
  key: Node
  value: Node
}

/** One `.field`, `[key]` or `.method()` of a chain. Its span runs from the start of the chain. */
export type Link = Span & {
  /** Where what stands before it is null, the whole chain is null. */
  skipsNull: boolean
  /** Where it finds nothing, it gives null. */
  mayBeMissing: boolean
} & ({ type: 'field'; key: Node } | { type: 'method'; name: string; args: Argument[] })

export type Argument = Node | Spread | Arrow

export interface Arrow {
  type: 'arrow'
  parameters: Pattern[]
  body: Node
}

/**
 * A parameter, or a part of a destructured one. An arrow function can neither recurse nor outlive its call,
 * so each name needs only one slot for a whole evaluation.
 */
export type Pattern = Span & { fallback?: Node } & (
    | { type: 'name'; slot: number }
    | { type: 'fields'; fields: { key: string; pattern: Pattern }[]; rest?: Pattern }
    | { type: 'items'; items: (Pattern | null)[]; rest?: Pattern }
  )
