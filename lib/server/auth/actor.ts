import type { Person } from '../../nodes/kind'

export const roles = ['admin', 'author', 'member'] as const

export type Role = (typeof roles)[number]

/** Who is calling. */
export interface Actor extends Person {
  role: Role
}

export function toActor(user: Person & { role?: string | null }): Actor {
  return { ...toPerson(user), role: roles.find((role) => role === user.role) ?? 'member' }
}

export function toPerson({ id, email, name }: Person): Person {
  return { id, email, name }
}
