import { createHash } from 'node:crypto'

/** How the API-key plugin stores a key. */
export function hashKey(key: string): string {
  return createHash('sha256').update(key).digest('base64url')
}
