// Turns a file of JSON or YAML into values.

import { LineCounter, parseDocument } from 'yaml'
import { limits } from '../limits'
import { decodeUtf8, JsonError, parseJson } from '../value'
import { DescriptionError } from './error'

export function parseFile(bytes: Uint8Array): unknown {
  const text = decode(bytes)
  const start = text.trimStart()
  if (start === '') throw new DescriptionError('The file is empty.')
  if (start.startsWith('<')) {
    throw new DescriptionError('This is a web page or XML. Save the description itself, which is JSON or YAML.')
  }
  return start.startsWith('{') ? readJson(text) : readYaml(text)
}

function decode(bytes: Uint8Array): string {
  const text = decodeUtf8(bytes)
  if (text === undefined)
    throw new DescriptionError('The file is not text in UTF-8. Save it as UTF-8, and choose it again.')
  return text
}

function readJson(text: string): unknown {
  try {
    return parseJson(text, limits.description.nesting)
  } catch (error) {
    if (!(error instanceof JsonError)) throw error
    const position = positionOf(error, text)
    if (position === undefined) throw new DescriptionError(`The file cannot be read. ${error.message}.`)
    const line = text.slice(0, position).split('\n').length
    const column = position - text.lastIndexOf('\n', position - 1)
    const cause = error.message.replace(/ (in JSON )?at position.*|, (\.\.\.)?".*/s, '')
    throw new DescriptionError(`The file is not valid JSON at line ${line}, column ${column}: ${cause}.`)
  }
}

function positionOf({ message }: JsonError, text: string): number | undefined {
  if (message.startsWith('Unexpected end')) return text.length
  if (message.startsWith('Unexpected token')) return positionOfStrayToken(text)
  const stated = /at position (\d+)/.exec(message)?.[1]
  return stated === undefined ? undefined : Number(stated)
}

/** For this one mistake the parser names no position. It is the end of the shortest start of the text that has it. */
function positionOfStrayToken(text: string): number {
  let [without, within] = [0, text.length]
  while (within - without > 1) {
    const middle = Math.floor((without + within) / 2)
    if (hasStrayToken(text.slice(0, middle))) within = middle
    else without = middle
  }
  return without
}

function hasStrayToken(text: string): boolean {
  try {
    JSON.parse(text)
    return false
  } catch (error) {
    return (error as Error).message.startsWith('Unexpected token')
  }
}

function readYaml(text: string): unknown {
  const lineCounter = new LineCounter()
  const options = { lineCounter, merge: true, intAsBigInt: true, prettyErrors: false, logLevel: 'error' } as const
  const document = parseDocument(text, options)
  const [fault] = document.errors
  if (fault) {
    const { line, col } = lineCounter.linePos(fault.pos[0])
    const cause = fault.code === 'MULTIPLE_DOCS' ? 'A second document starts here' : fault.message
    throw new DescriptionError(`The file is not valid YAML at line ${line}, column ${col}: ${cause}.`)
  }
  try {
    return document.toJS({ maxAliasCount: limits.description.aliases })
  } catch (error) {
    const { message } = error as Error
    const most = limits.description.aliases.toLocaleString('en')
    const cause = message.startsWith('Excessive alias') ? `Its aliases repeat a part more than ${most} times` : message
    throw new DescriptionError(`The YAML cannot be read. ${cause}.`)
  }
}
