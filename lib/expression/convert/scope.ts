import type * as acorn from 'acorn'
import { limits } from '../../limits'
import { type ExpressionError, syntaxError } from '../error'
import type { Node, Spread } from '../tree'

type ConvertNode = (node: acorn.AnyNode, scope: Scope) => Node

export function tooDeep(position: number): ExpressionError {
  const message = `The expression is nested more than ${limits.expressionDepth} deep. Split it over several nodes`
  return syntaxError(message, position)
}

/** Where a conversion stands: how deep it is, and which parameters are in sight. */
export class Scope {
  /** The parameters in sight, outermost first. */
  readonly names: string[] = []
  private readonly slots: number[] = []
  private slotCount = 0
  private depth = 0
  private readonly convertNode: ConvertNode

  constructor(convertNode: ConvertNode) {
    this.convertNode = convertNode
  }

  convert(node: acorn.AnyNode): Node {
    return this.deeper(node, () => this.convertNode(node, this))
  }

  convertItem(node: acorn.Expression | acorn.SpreadElement): Node | Spread {
    return node.type === 'SpreadElement' ? { type: 'spread', value: this.convert(node.argument) } : this.convert(node)
  }

  convertKey(key: acorn.AnyNode, computed: boolean): Node {
    if (computed || key.type !== 'Identifier') return this.convert(key)
    return { type: 'literal', value: key.name, start: key.start, end: key.end }
  }

  deeper<Result>(node: acorn.AnyNode, action: () => Result): Result {
    if (++this.depth > limits.expressionDepth) throw tooDeep(node.start)
    const result = action()
    this.depth--
    return result
  }

  /** Names declared by the action go out of sight after it. */
  within<Result>(action: () => Result): Result {
    const outerCount = this.names.length
    const result = action()
    this.names.length = outerCount
    this.slots.length = outerCount
    return result
  }

  declare(name: string): number {
    this.names.push(name)
    this.slots.push(this.slotCount)
    return this.slotCount++
  }

  slotOf(name: string): number | undefined {
    return this.slots[this.names.lastIndexOf(name)]
  }
}
