// Finding nodes and notes by what an author remembers of them.
import { kindOf } from '../nodes/registry'
import { isNumeric, isObject, type Json } from '../value'
import { nameOf, type WorkflowFile, type WorkflowNode } from './file'

export interface Match {
  index: number
  /** Where the words are, if its name, id and kind do not have them all. */
  setting?: { path: string; excerpt: string }
}

const EXCERPT = { before: 16, length: 90 }

export function wordsOf(search: string): string[] {
  return search.toLowerCase().split(/\s+/).filter(Boolean)
}

export function hasAll(text: string, words: string[]): boolean {
  const lower = text.toLowerCase()
  return words.every((word) => lower.includes(word))
}

/** The text around the first place that has the word, on one line. */
export function excerptOf(text: string, word = ''): string {
  const start = Math.max(0, text.toLowerCase().indexOf(word) - EXCERPT.before)
  return (start > 0 ? '…' : '') + text.slice(start, start + EXCERPT.length).replace(/\s+/g, ' ')
}

/** Each text and number in a setting, with its dotted path. */
export function textsIn(value: Json, path = ''): { path: string; text: string }[] {
  if (Array.isArray(value) || isObject(value)) {
    return Object.entries(value).flatMap(([key, inner]) => textsIn(inner, path ? `${path}.${key}` : key))
  }
  return typeof value === 'string' || isNumeric(value) ? [{ path, text: String(value) }] : []
}

/** The nodes that have every word. Names come first, then ids and kinds, then settings. */
export function findNodes({ nodes }: WorkflowFile, search: string): Match[] {
  const words = wordsOf(search)
  const ranked = nodes.flatMap((node, index) => {
    const found = matchOf(node, words)
    return found ? { index, ...found } : []
  })
  return ranked.sort((one, other) => one.rank - other.rank).map(({ rank: _, ...match }) => match)
}

function matchOf(node: WorkflowNode, words: string[]): (Pick<Match, 'setting'> & { rank: number }) | undefined {
  const [name, phrase] = [nameOf(node).toLowerCase(), words.join(' ')]
  if (name === phrase || node.id.toLowerCase() === phrase) return { rank: 0 }
  if (hasAll(name, words)) return { rank: name.startsWith(phrase) ? 1 : 2 }
  const heading = `${name} ${node.id} ${node.kind} ${kindOf(node.kind)?.title ?? ''}`
  const missing = words.filter((word) => !hasAll(heading, [word]))
  if (missing.length === 0) return { rank: 3 }

  const texts = textsIn(node.config)
  const places = missing.map((word) => texts.find(({ text }) => hasAll(text, [word])))
  const [place] = places
  if (!place || places.includes(undefined)) return undefined
  return { rank: 4, setting: { path: place.path, excerpt: excerptOf(place.text, missing[0]) } }
}
