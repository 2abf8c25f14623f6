import type { AnyNode } from 'acorn'
import { recursive } from 'acorn-walk'
import { ExpressionError } from '../error'
import { infer } from '../infer'
import { ANY, keysOf, type Shape } from '../shape'
import { traceScript } from '.'

/** The keys of the object literals that a script returns. What they hold is left to the sample. */
export function shapeOfScript(code: string): Shape {
  const keys = returnedBy(code)
    .filter(({ type }) => type === 'ObjectExpression')
    .flatMap((literal) => keysOf(infer(literal, { roots: ANY, parameters: new Map() })))
  return keys.length > 0 ? { type: 'any', isOpen: true, fields: new Map(keys.map((key) => [key, ANY])) } : ANY
}

function returnedBy(code: string): AnyNode[] {
  try {
    const { execute } = traceScript(code)
    if (!execute || !('params' in execute)) return []
    const returned: AnyNode[] = [execute.body]
    recursive(execute.body, undefined, {
      Function: () => undefined,
      ReturnStatement: ({ argument }) => void (argument && returned.push(argument)),
    })
    return returned
  } catch (error) {
    if (error instanceof ExpressionError) return []
    throw error
  }
}
