import { createHash } from 'node:crypto'

/** A key is stored as this alone. */
export function hashKey(key: string): string {
  return createHash('sha256').update(key).digest('base64url')
}
