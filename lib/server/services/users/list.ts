import { z } from 'zod'
import type { Person } from '../../../nodes/kind'
import { type Actor, toPerson } from '../../auth/actor'
import { onlyPeople } from '../../auth/built-in-accounts'
import { toLabel } from '../../db/text'
import type { Prisma } from '../../db/types'
import { runtime } from '../../runtime/current'
import { findManager } from '../../runtime/directory'
import { requireEditor } from '../access/held'
import { notFound } from '../errors'
import { parseId, parseInput } from '../input'
import { type Page, pagingByText, toPage } from '../paging'
import { requireAdmin } from '../rights'
import { containing } from '../search'
import { toUserView, type UserView, withGroups } from './views'

export interface UserDetails extends UserView {
  openTasks: number
  /** Who would get those, were they deactivated. */
  successor: Person | null
}

const words = z.string().trim().max(200).transform(toLabel)
export const userFilters = z.object({
  ...pagingByText,
  q: words.optional(),
  group: words.optional(),
  state: z.enum(['active', 'away', 'no_password', 'deactivated']).optional(),
})

/** Whoever edits a workflow may read the directory, since they choose who approves. */
export async function listUsers(actor: Actor, query: unknown = {}): Promise<Page<UserView>> {
  await requireEditor(actor)
  const { after, limit, q, group, state } = parseInput(userFilters, query)
  const now = new Date()
  const inState = {
    active: { banned: false },
    away: { banned: false, awayFrom: { lte: now }, awayUntil: { gt: now } },
    no_password: { banned: false, accounts: { none: {} } },
    deactivated: { banned: true },
  } satisfies Record<string, Prisma.UserWhereInput>
  const rows = await runtime().db.user.findMany({
    where: {
      ...onlyPeople,
      email: { gt: after },
      ...(q && { OR: [{ name: containing(q) }, { email: containing(q) }] }),
      ...(group && { memberships: { some: { group: group.toLowerCase() } } }),
      ...(state && inState[state]),
    },
    include: withGroups,
    orderBy: { email: 'asc' },
    take: limit + 1,
  })
  return toPage(rows, limit, ({ email }) => email, toUserView)
}

export async function getUser(actor: Actor, id: string): Promise<UserDetails> {
  requireAdmin(actor, "look at people's accounts")
  const { db } = runtime()
  const user = await db.user.findUnique({ where: { id: parseId(id) }, include: withGroups })
  if (!user) throw notFound('user')
  const openTasks = await db.task.count({ where: { assigneeId: user.id, status: { in: ['open', 'checking'] } } })
  const successor = await findManager(db, user)
  return { ...toUserView(user), openTasks, successor: successor && toPerson(successor) }
}
