// Rewrites the keys that code reads, and leaves every other character as it is.
import type { AnyNode } from 'acorn'
import { type DataFlow, followData, type KeySite } from './data-flow'
import { ExpressionError } from './error'
import { skipSpace, tryParseAt } from './parse'
import { traceScript } from './script'
import { isPlainName, writeKey } from './spelling'

/** Gives the last key of `path` a new name. Every path is by the old names. */
export type Rename = { path: string[]; to: string }

/** Why code may still read an old name. */
export type Doubt = 'unparsed' | 'computed' | 'whole'

interface Reading {
  flows: DataFlow[]
  isComplete: boolean
  /** Where an offset of the tree is in the source. */
  locate(offset: number): number
}

interface Edit {
  start: number
  end: number
  text: string
}

export function renameInCode(
  language: 'expression' | 'text' | 'script',
  source: string,
  renames: readonly Rename[],
): { source: string; doubt?: Doubt } {
  const { flows, isComplete, locate } = language === 'script' ? readScript(source) : readFormula(language, source)
  const edits = flows
    .flatMap(({ sites }) => sites)
    .flatMap((site) => {
      const rename = renames.find(({ path }) => path.length === site.path.length && startsWith(path, site.path))
      return rename && rename.to !== site.path.at(-1) ? editFor(site, rename.to, source, locate) : []
    })
  const rewritten = edits
    .sort((one, other) => other.start - one.start)
    .reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), source)

  if (!isComplete && renames.some(({ path }) => source.includes(path.at(-1) ?? ''))) {
    return { source: rewritten, doubt: 'unparsed' }
  }
  const lost = flows
    .flatMap(({ escapes }) => escapes)
    .find((part) => renames.some(({ path }) => part.path.length < path.length && startsWith(path, part.path)))
  return { source: rewritten, doubt: lost && (lost.isComputed ? 'computed' : 'whole') }
}

function startsWith(path: string[], start: string[]): boolean {
  return start.every((key, place) => path[place] === key)
}

function editFor({ key, property }: KeySite, to: string, source: string, locate: Reading['locate']): Edit {
  const start = locate(key.start)
  const end = start + key.end - key.start
  if (key.type !== 'Identifier') {
    const quote = source.charAt(start)
    return { start, end, text: /['`]/.test(quote) && /^[\w-]+$/.test(to) ? quote + to + quote : JSON.stringify(to) }
  }
  if (property?.shorthand) return { start, end: start, text: `${writeKey(to)}: ` }
  if (property) {
    const value = property.value as AnyNode
    const local = value.type === 'AssignmentPattern' ? value.left : value
    const becomesShorthand = local.type === 'Identifier' && local.name === to
    return becomesShorthand ? { start, end: locate(local.start), text: '' } : { start, end, text: writeKey(to) }
  }
  if (isPlainName(to)) return { start, end, text: to }
  const dot = source.lastIndexOf('.', start)
  return { start: source[dot - 1] === '?' ? dot + 1 : dot, end, text: `[${JSON.stringify(to)}]` }
}

function readScript(code: string): Reading {
  try {
    const { program, execute, locate } = traceScript(code)
    return { flows: execute ? [followData(program, execute)] : [], isComplete: execute !== undefined, locate }
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error
    return { flows: [], isComplete: false, locate: (offset) => offset }
  }
}

/** By JavaScript's grammar alone, so that an expression which calls a misspelt function is still rewritten. */
function readFormula(language: 'expression' | 'text', source: string): Reading {
  const reading: Reading = { flows: [], isComplete: true, locate: (offset) => offset }
  const readFrom = (start: number): number => {
    const tree = tryParseAt(source, start)
    if (tree) reading.flows.push(followData(tree))
    return tree ? skipSpace(source, tree.end) : start
  }
  if (language === 'expression') return { ...reading, isComplete: readFrom(0) === source.length }

  let opening = source.indexOf('{{')
  while (opening !== -1) {
    const end = readFrom(opening + 2)
    reading.isComplete &&= source.startsWith('}}', end)
    opening = source.indexOf('{{', end)
  }
  return reading
}
