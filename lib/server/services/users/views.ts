import type { Scope } from '../../../key-scopes'
import type { Person } from '../../../nodes/kind'
import { type Actor, toActor, toPerson } from '../../auth/actor'
import type { Prisma } from '../../db/types'

export interface Absence {
  from: string
  until: string
  substitute: Person
}

export interface UserView extends Omit<Actor, 'key'> {
  active: boolean
  hasPassword: boolean
  /** They have signed in through the identity provider. */
  usesSignOn: boolean
  groups: string[]
  manager: Person | null
  /** One that is under way or still to come. */
  absence: Absence | null
  createdAt: string
}

export interface ApiKeyView {
  id: string
  name: string
  /** Its first characters, to tell it from others. */
  start: string | null
  owner: Person
  scope: Scope
  /** The only workflows that it can start. Null for all. */
  workflows: string[] | null
  isExpired: boolean
  expiresAt: string | null
  /** Up to a few minutes behind. */
  lastUsedAt: string | null
  createdAt: string
}

/** The `providerId` of an account that links a user to the identity provider. */
export const SIGN_ON_PROVIDER = 'oidc'

export const withGroups = {
  memberships: { orderBy: { group: 'asc' } },
  manager: true,
  substitute: true,
  accounts: { select: { providerId: true } },
} as const

export function toUserView(user: Prisma.UserGetPayload<{ include: typeof withGroups }>): UserView {
  const { awayFrom, awayUntil, substitute, manager } = user
  const isToCome = awayFrom && awayUntil && substitute && awayUntil > new Date()
  return {
    ...toActor(user),
    active: !user.banned,
    hasPassword: user.accounts.some(({ providerId }) => providerId === 'credential'),
    usesSignOn: user.accounts.some(({ providerId }) => providerId === SIGN_ON_PROVIDER),
    groups: user.memberships.map(({ group }) => group),
    manager: manager && toPerson(manager),
    absence: isToCome
      ? { from: awayFrom.toISOString(), until: awayUntil.toISOString(), substitute: toPerson(substitute) }
      : null,
    createdAt: user.createdAt.toISOString(),
  }
}
