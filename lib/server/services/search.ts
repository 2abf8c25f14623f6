import { runtime } from '../runtime/current'

/** A filter for a text column that holds these words, in any letter case. */
export function containing(words: string): { contains: string } {
  // SQLite ignores letter case as it is, and its client does not know this option.
  return { contains: words, ...(runtime().backend.isShared && { mode: 'insensitive' }) }
}
