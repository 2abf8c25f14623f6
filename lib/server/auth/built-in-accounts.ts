// Each built-in requester has a row among the users, so that a request can name it.
import { builtIn, type Source } from '../../nodes/built-in'
import { lock } from '../db/lock'
import type { Db, Prisma } from '../db/types'
import type { Actor } from './actor'

const ROLE = 'built_in'

/** For a query that takes in deactivated users too. Any other leaves the built-in accounts out already. */
export const onlyPeople = { role: { not: ROLE } } satisfies Prisma.UserWhereInput

/** They are deactivated for good, so they cannot sign in, and are never asked, mailed or offered. */
export async function addBuiltInAccounts(db: Db): Promise<void> {
  const data = Object.values(builtIn).map((person) => ({ ...person, role: ROLE, banned: true }))
  await db.$transaction(async (transaction) => {
    await lock(transaction, 'users')
    if ((await transaction.user.count({ where: { role: ROLE } })) === 0) await transaction.user.createMany({ data })
  })
}

export function actorOf(source: Source): Actor {
  return { ...builtIn[source], role: 'member' }
}
