import { randomBytes } from 'node:crypto'

/** The part of a URL that cannot be guessed. */
export function newToken(): string {
  return randomBytes(24).toString('base64url')
}
