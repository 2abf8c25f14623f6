import { type Actor, toActor } from '../../auth/actor'
import type { Prisma } from '../../db/types'

export interface UserView extends Actor {
  active: boolean
  groups: string[]
  createdAt: string
}

export interface ApiKeyView {
  id: string
  name: string | null
  /** Its first characters, to tell it from others. */
  start: string | null
  createdAt: string
}

export const withGroups = { memberships: { orderBy: { group: 'asc' } } } as const

export function toUserView(user: Prisma.UserGetPayload<{ include: typeof withGroups }>): UserView {
  return {
    ...toActor(user),
    active: !user.banned,
    groups: user.memberships.map(({ group }) => group),
    createdAt: user.createdAt.toISOString(),
  }
}
