// An expression as it is written, for the tools that help to write it.
import { type Expression, parseExpressionAt } from 'acorn'
import { ExpressionError } from './error'
import { parseExpression, parserOptions } from './parse'
import { tokenize } from './tokens'

export function syntaxErrorIn(source: string): ExpressionError | undefined {
  try {
    parseExpression(source)
    return undefined
  } catch (error) {
    if (error instanceof ExpressionError) return error
    throw error
  }
}

/** JavaScript's own tree, which keeps names and brackets. Undefined unless the source is a supported expression. */
export function syntaxOf(source: string): Expression | undefined {
  return syntaxErrorIn(source) ? undefined : parseExpressionAt(source, 0, parserOptions)
}

export function hasComment(source: string): boolean {
  return tokenize(source, 'expression').some(({ type }) => type === 'comment')
}

/** Source that stays one value among others, whatever it holds. What is empty or wrong leaves the whole wrong. */
export function enclosed(source: string, standsAlone: (tree: Expression) => boolean = () => true): string {
  const trimmed = source.trim()
  if (hasComment(trimmed)) return `(${trimmed}\n)`
  const tree = syntaxOf(trimmed)
  return !trimmed || (tree && standsAlone(tree)) ? trimmed : `(${trimmed})`
}
