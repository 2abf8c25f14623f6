import { runtime } from '../runtime/current'
import { rowNumber } from './input'

/** A filter for a text column that holds these words, in any letter case. */
export function containing(words: string): { contains: string } {
  // SQLite ignores letter case as it is, and its client does not know this option.
  return { contains: words, ...(runtime().backend.isShared && { mode: 'insensitive' }) }
}

/** A filter for the request that "12" or "#12" stands for, or none. */
export function numberIn(words: string): { number: number }[] {
  const { data: number } = rowNumber.safeParse(Number(words.replace(/^#/, '')))
  return number === undefined ? [] : [{ number }]
}
