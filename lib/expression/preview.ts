// What a formula gives on a sample, for showing as it is typed.
import { limits } from '../limits'
import { isObject, type Json, own, writeJson } from '../value'
import type { Environment } from './environment'
import { ExpressionError } from './error'
import { evaluate } from './evaluate'
import { parseExpression, parseTemplate } from './parse'
import { findReferences, type Reference } from './references'
import { renderText, renderUrl } from './render'
import { fieldOf, isClosed, type Shape, typeOfShape } from './shape'
import { writePath } from './spelling'
import { soleCodeOf } from './text-form'
import type { Expression, Template } from './tree'

/** How a setting uses its source. With `textOrValue`, a text that is one `{{ expression }}` stands for its value. */
export type Usage = 'value' | 'condition' | 'text' | 'textOrValue' | 'url'

export type Preview =
  | { type: 'value'; value: Json }
  /** The sample lacks something that a request may well have. */
  | { type: 'unknown'; path: string }
  /** It failed on made-up values, which may be the only cause. */
  | { type: 'doubt'; message: string }
  | { type: 'error'; message: string; position?: number; isSyntax: boolean }

export interface PreviewData {
  /** With the sample. */
  roots: Shape
  now: number
  isFromRun: boolean
}

/** Undefined where there is nothing to work out. */
export function preview(source: string, usage: Usage, { roots, now, isFromRun }: PreviewData): Preview | undefined {
  const isTemplate = usage === 'text' || usage === 'textOrValue' || usage === 'url'
  if (isTemplate ? !source.includes('{{') : !source.trim()) return undefined
  const environment: Environment = {
    read: (root) => (isObject(roots.sample) ? own(roots.sample, root) : undefined),
    now,
    maxSize: limits.valueBytes.default,
  }
  let parsed: Expression | Template | undefined
  try {
    parsed = isTemplate ? parseTemplate(source) : parseExpression(source)
    if (usage === 'textOrValue' && soleCodeOf(source)) {
      // Spaces stand in for the braces, so that an error has its place in the source.
      parsed = parseExpression(`  ${source.slice(2, -2)}`)
    }
    if (parsed.type === 'template')
      return { type: 'value', value: (usage === 'url' ? renderUrl : renderText)(parsed, environment) }
    const value = evaluate(parsed, environment)
    return { type: 'value', value: usage === 'condition' ? Boolean(value) : value }
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error
    const { message, position, detail } = error
    if (!parsed) return { type: 'error', message, position, isSyntax: true }

    const reads = findReferences(parsed).map((read) => ({ read, gap: gapIn(roots, read) }))
    const isMistake = reads.some(({ read, gap }) => gap === 'impossible' && read.start === position)
    if (isFromRun || isMistake) {
      return { type: 'error', message: detail ? `${message}. ${detail}` : message, position, isSyntax: false }
    }
    const lacking = reads.filter(({ gap }) => gap === 'unsampled').map(({ read }) => read)
    const read = lacking.find(({ start }) => start === position) ?? lacking[0]
    return read ? { type: 'unknown', path: writePath([read.root, ...read.path]) } : { type: 'doubt', message }
  }
}

function gapIn(roots: Shape, { root, path }: Reference): 'impossible' | 'unsampled' | undefined {
  let shape = roots
  for (const key of [root, ...path]) {
    if (key === 'length' && ['list', 'text'].includes(typeOfShape(shape))) break
    const field = fieldOf(shape, key)
    if (!field) return isClosed(shape) || (shape.type !== 'any' && shape.type !== 'object') ? 'impossible' : 'unsampled'
    shape = field
  }
  return shape.sample === undefined || shape.sample === null ? 'unsampled' : undefined
}

/** The start of a value, on one line. It looks at no more of the value than it shows. */
export function abridge(value: Json, length: number): string {
  let text = ''
  for (const piece of piecesOf(value, length)) {
    text += piece
    if (text.length > length) return `${text.slice(0, length).toWellFormed()}…`
  }
  return text
}

function* piecesOf(value: Json, length: number): Iterable<string> {
  if (Array.isArray(value)) {
    yield '['
    for (const [place, item] of value.entries()) {
      if (place > 0) yield ', '
      yield* piecesOf(item, length)
    }
    yield ']'
  } else if (isObject(value)) {
    let lead = '{ '
    for (const key in value) {
      yield `${lead}${key}: `
      yield* piecesOf(value[key] as Json, length)
      lead = ', '
    }
    yield lead === ', ' ? ' }' : '{}'
  } else {
    yield writeJson(typeof value === 'string' ? value.slice(0, length) : value)
  }
}
