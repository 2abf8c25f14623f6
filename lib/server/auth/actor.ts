import type { Scope } from '../../key-scopes'
import type { Person } from '../../nodes/kind'

export const roles = ['admin', 'author', 'member'] as const

export type Role = (typeof roles)[number]

/** Who is calling. */
export interface Actor extends Person {
  role: Role
  /** The API key that they call with. A signed-in person has none. */
  key?: KeyInUse
}

export interface KeyLimits {
  scope: Scope
  /** The only workflows whose requests it starts and sees. Null for all. */
  workflows: string[] | null
  expiresAt: Date | null
}

interface KeyInUse extends KeyLimits {
  name: string
  /** The actor's own role is lower where the scope is narrow. */
  ownerRole: Role
}

export function toActor(user: Person & { role?: string | null }): Actor {
  return { ...toPerson(user), role: roles.find((role) => role === user.role) ?? 'member' }
}

export function toPerson({ id, email, name }: Person): Person {
  return { id, email, name }
}
