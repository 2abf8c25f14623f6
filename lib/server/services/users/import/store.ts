// Reads the whole directory, and writes many changes to it, in few statements.

import { randomUUID } from 'node:crypto'
import { setImmediate as breathe } from 'node:timers/promises'
import type { Actor, Role } from '../../../auth/actor'
import { onlyPeople } from '../../../auth/built-in-accounts'
import { notDemoPeople } from '../../../auth/demo-names'
import { inBatches } from '../../../db/batches'
import type { Transaction } from '../../../db/types'
import { runtime } from '../../../runtime/current'
import { auditAll, type Deed } from '../../audit/record'
import { differences, groupsOnlyIn, personAdded } from '../differences'
import { unlinkSignOn } from '../unlink-sign-on'
import type { Change, Directory, Profile } from './plan'

const AT_ONCE = 200

export interface StoredDirectory {
  directory: Directory
  /** By email. */
  ids: Map<string, string>
}

export async function readDirectory(db: Pick<Transaction, 'user' | 'membership'>): Promise<StoredDirectory> {
  const select = { id: true, email: true, name: true, role: true, banned: true, managerId: true }
  const users = await db.user.findMany({ where: { ...onlyPeople, ...notDemoPeople }, select })
  await breathe()
  const groups = new Map(users.map(({ id }): [string, string[]] => [id, []]))
  for (const { userId, group } of await db.membership.findMany()) groups.get(userId)?.push(group)

  const emails = new Map(users.map(({ id, email }) => [id, email]))
  const profiles = users.map(({ id, email, name, role, banned, managerId }): [string, Profile] => [
    email,
    {
      name,
      role: role as Role,
      groups: groups.get(id)?.sort() ?? [],
      manager: emails.get(managerId ?? '') ?? null,
      active: !banned,
    },
  ])
  return { directory: new Map(profiles), ids: new Map(users.map(({ id, email }) => [email, id])) }
}

/** Adds the ids of those who are new to `ids`. */
export async function writeChanges(
  transaction: Transaction,
  by: Actor,
  changes: Change[],
  ids: Map<string, string>,
): Promise<void> {
  const added = changes.filter(({ before }) => !before)
  for (const { email } of added) ids.set(email, randomUUID())
  const idOf = ({ email }: Change): string => ids.get(email) as string

  await inBatches(added, AT_ONCE, (batch) =>
    transaction.user.createMany({
      data: batch.map((change) => {
        const { name, role, active } = change.after
        return { id: idOf(change), email: change.email, name, role, banned: !active }
      }),
    }),
  )
  // Only now that everybody exists can they be each other's managers.
  await inBatches(
    changes.filter(({ before, after }) => before || after.manager),
    AT_ONCE,
    (batch) =>
      updateProfiles(
        transaction,
        batch.map((change) => {
          const { name, role, manager } = change.after
          return [idOf(change), name, role, ids.get(manager ?? '') ?? null]
        }),
      ),
  )

  // Those that stay are not written again, since they may be the identity provider's to take away.
  const left = changes.flatMap((change) =>
    groupsOnlyIn(change.before, change.after).map((group) => ({ group, userId: idOf(change) })),
  )
  const joined = changes.flatMap((change) =>
    groupsOnlyIn(change.after, change.before).map((group) => ({ group, userId: idOf(change) })),
  )
  await inBatches(left, AT_ONCE, (batch) => transaction.membership.deleteMany({ where: { OR: batch } }))
  await inBatches(joined, AT_ONCE, (data) => transaction.membership.createMany({ data }))

  const turned = (active: boolean): string[] =>
    changes.filter(({ before, after }) => before?.active === !active && after.active === active).map(idOf)
  await inBatches(turned(true), AT_ONCE, async (batch) => {
    await transaction.user.updateMany({ where: { id: { in: batch } }, data: { banned: false } })
    await unlinkSignOn(transaction, batch)
  })
  await inBatches(turned(false), AT_ONCE, async (batch) => {
    await transaction.user.updateMany({ where: { id: { in: batch } }, data: { banned: true, handOverAt: new Date() } })
    await transaction.session.deleteMany({ where: { userId: { in: batch } } })
    await transaction.passwordLink.deleteMany({ where: { userId: { in: batch } } })
    await transaction.apikey.deleteMany({ where: { ownerId: { in: batch } } })
  })
  await inBatches(changes, AT_ONCE, (batch) => auditAll(transaction, by, batch.map(toDeed)))
}

function toDeed({ email, before, after }: Change): Deed {
  if (before) return { action: 'person_changed', target: email, facts: differences(before, after) }
  return personAdded(email, after.role, after.groups)
}

/** Prisma would take a statement for each person. Only placeholders go into the text. */
function updateProfiles(transaction: Transaction, rows: (string | null)[][]): Promise<number> {
  const { isShared } = runtime().backend
  let count = 0
  const tuples = rows.map((row) => `(${row.map(() => (isShared ? `$${++count}::text` : '?')).join(', ')})`)
  return transaction.$executeRawUnsafe(
    `UPDATE "User" SET "name" = v.column2, "role" = v.column3, "managerId" = v.column4
     FROM (VALUES ${tuples.join(', ')}) AS v WHERE "User"."id" = v.column1`,
    ...rows.flat(),
  )
}
