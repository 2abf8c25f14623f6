import { type Expression as AcornExpression, type AnyNode, type Options, parseExpressionAt } from 'acorn'
import { limits } from '../limits'
import { convert } from './convert'
import { tooDeep } from './convert/scope'
import { excerpt, syntaxError } from './error'
import type { Expression, Template } from './tree'

// Not a module, so that words such as `package` can name a parameter.
export const parserOptions: Options = {
  ecmaVersion: 2023,
  sourceType: 'script',
  preserveParens: true,
  allowHashBang: false,
}

const SPACE_AND_COMMENTS = /(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*/y
const STATEMENT = /^(?:if|for|while|do|switch|try|throw|return|const|let|var)\b/
const WORD_OPERATORS: [RegExp, string][] = [
  [/^and\b/i, 'Write && for "and"'],
  [/^or\b/i, 'Write || for "or"'],
]

export function parseExpression(source: string): Expression {
  checkLength(source)
  const start = skipSpace(source, 0)
  if (start === source.length) throw syntaxError('The expression is empty', 0)
  if (source.startsWith('{{', start)) throw syntaxError('This is an expression already. Leave out the {{ }}', start)

  const node = parseAt(source, start)
  const end = skipSpace(source, node.end)
  if (end < source.length) throw unexpected(source, end, 'Write one expression, with an operator between its values')
  return { type: 'expression', source, root: convert(node) }
}

/** The parser finds where each expression ends, so one may hold `}}` in an object or a string. */
export function parseTemplate(source: string): Template {
  checkLength(source)
  const parts: Template['parts'] = []
  let position = 0
  for (let opening = source.indexOf('{{'); opening !== -1; opening = source.indexOf('{{', position)) {
    if (opening > position) parts.push(source.slice(position, opening))
    const start = skipSpace(source, opening + 2)
    if (!source.includes('}}', start)) throw syntaxError('This {{ has no }}. For the text, write {{ "{{" }}', opening)
    if (source.startsWith('}}', start)) throw syntaxError('Write an expression between {{ and }}', opening)

    const node = parseAt(source, start)
    const end = skipSpace(source, node.end)
    if (!source.startsWith('}}', end)) throw unexpected(source, end, 'Close the expression with }}')
    parts.push(convert(node))
    position = end + 2
  }
  if (position < source.length) parts.push(source.slice(position))
  return { type: 'template', source, parts }
}

function checkLength(source: string): void {
  if (source.length > limits.expressionLength) {
    throw syntaxError(`This is longer than ${limits.expressionLength} characters`, limits.expressionLength)
  }
}

export function skipSpace(source: string, position: number): number {
  SPACE_AND_COMMENTS.lastIndex = position
  SPACE_AND_COMMENTS.test(source)
  return SPACE_AND_COMMENTS.lastIndex
}

function parseAt(source: string, start: number): AcornExpression {
  if (STATEMENT.test(source.slice(start))) {
    throw syntaxError('Write a value, not a statement. To choose, write condition ? a : b', start)
  }
  try {
    return parseExpressionAt(source, start, parserOptions)
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error
    const { pos: position } = error as SyntaxError & { pos: number }
    if (error.message.startsWith('Not enough stack space')) throw tooDeep(start)
    if (error.message.startsWith('Unexpected token')) throw unexpected(source, position, 'Check what stands before it')
    throw syntaxError(error.message.replace(/ \(\d+:\d+\)$/, ''), position)
  }
}

function unexpected(source: string, position: number, advice: string): Error {
  const [word] = /^\w+|^\S/u.exec(source.slice(position)) ?? []
  if (word === undefined) return syntaxError('The expression ends too soon. A value or a bracket is missing', position)
  const betterAdvice = WORD_OPERATORS.find(([pattern]) => pattern.test(word))?.[1]
  return syntaxError(`Unexpected ${excerpt(word)}. ${betterAdvice ?? advice}`, position)
}

/** Acorn's own tree, of any JavaScript expression that begins there. */
export function tryParseAt(source: string, start: number): AnyNode | undefined {
  try {
    return parseExpressionAt(source, start, parserOptions)
  } catch (error) {
    if (error instanceof SyntaxError) return undefined
    throw error
  }
}
