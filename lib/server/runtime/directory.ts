// Who is meant by an assignee, at this moment.

import { isDemoPerson } from '../../demo-people'
import { type Candidate, type Match, readManagerOf } from '../../nodes/assignees'
import type { Person } from '../../nodes/kind'
import { toPerson } from '../auth/actor'
import { toLabel } from '../db/text'
import type { Prisma, Transaction, User } from '../db/types'

type Directory = Pick<Transaction, 'user'>

/** The people of the demo company are found only for its own requests. */
export async function findPeople(db: Directory, assignees: string[], isForDemo = false): Promise<Match[]> {
  const matches: Match[] = []
  for (const assignee of assignees) {
    const candidates: Candidate[] = []
    for (const user of await findUsers(db, toLabel(assignee).toLowerCase())) {
      if (isDemoPerson(user) && !isForDemo) continue
      const substitute = await findSubstitute(db, user)
      candidates.push({ person: toPerson(user), ...(substitute && { substitute }) })
    }
    matches.push({ assignee, candidates })
  }
  return matches
}

async function findUsers(db: Directory, assignee: string): Promise<User[]> {
  const managed = readManagerOf(assignee)
  if (!managed) return db.user.findMany({ where: { banned: false, ...filterFor(assignee) }, orderBy: { email: 'asc' } })
  let user = await db.user.findUnique({ where: { email: managed.email } })
  for (let level = 0; user && level < managed.levels; level++) user = await findManager(db, user)
  return user ? [user] : []
}

function filterFor(assignee: string): Prisma.UserWhereInput {
  const [, prefix, name = ''] = /^(group|role):(.*)$/.exec(assignee) ?? []
  if (prefix === 'group') return { memberships: { some: { group: name.trim() } } }
  return prefix === 'role' ? { role: name } : { email: assignee }
}

/** A manager who has been deactivated is passed over for theirs. */
export async function findManager(db: Directory, user: User): Promise<User | null> {
  for await (const manager of chainFrom(db, user, ({ managerId }) => managerId)) if (!manager.banned) return manager
  return null
}

export function isAway({ awayFrom, awayUntil }: User, now = new Date()): boolean {
  return awayFrom !== null && awayUntil !== null && awayFrom <= now && now < awayUntil
}

/** The first who is in the office, along the substitutes of someone who is not. */
export async function findSubstitute(db: Directory, user: User): Promise<Person | undefined> {
  for await (const other of chainFrom(db, user, (absent) => (isAway(absent) ? absent.substituteId : null))) {
    if (!other.banned && !isAway(other)) return toPerson(other)
  }
  return undefined
}

/** Follows a link from user to user. One who comes up a second time ends the chain. */
export async function* chainFrom(
  db: Directory,
  start: User,
  nextOf: (user: User) => string | null,
): AsyncIterable<User> {
  const seen = new Set<string>()
  for (let id = nextOf(start); id !== null && !seen.has(id); ) {
    seen.add(id)
    const user = await db.user.findUniqueOrThrow({ where: { id } })
    yield user
    id = nextOf(user)
  }
}
