import { z } from 'zod'
import { isDemoPerson } from '../../../demo-people'
import { isBuiltIn } from '../../../nodes/built-in'
import type { Person } from '../../../nodes/kind'
import { type Actor, toPerson } from '../../auth/actor'
import { notDemoPeople } from '../../auth/demo-names'
import { toLabel } from '../../db/text'
import type { Transaction, User } from '../../db/types'
import { runtime } from '../../runtime/current'
import { conflict, invalid } from '../errors'
import { parseInput } from '../input'
import { containing } from '../search'

const PEOPLE_LISTED = 20

export const emailAddress = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .pipe(z.email())
  .refine((email) => !isBuiltIn({ email }), 'is kept for a built-in account')
  .refine((email) => !isDemoPerson({ email }), 'is kept for the demo company, whose people take no part in real work')

export function refuseDemoPerson(user: User, deed: 'changed' | 'invited'): void {
  if (isDemoPerson(user)) throw conflict('demo_person', `${user.name} is of the demo company, and cannot be ${deed}.`)
}

/** `field` is the input that named them. */
export async function findActiveUser(db: Pick<Transaction, 'user'>, email: string, field: string): Promise<User> {
  const user = await db.user.findFirst({ where: { email, banned: false } })
  if (!user) throw invalid('invalid_input', [{ field, message: `No active user has the email ${email}` }])
  return user
}

export const peopleSearch = z.object({ q: z.string().trim().max(200).transform(toLabel).default('') })

/** Anybody may look a colleague up by name or email, to pick them in a form or pass a task on. */
export async function searchPeople(_actor: Actor, query: unknown): Promise<{ items: Person[]; next: null }> {
  const { q } = parseInput(peopleSearch, query)
  const contains = containing(q)
  const users = await runtime().db.user.findMany({
    where: { banned: false, ...notDemoPeople, OR: [{ name: contains }, { email: contains }] },
    orderBy: { name: 'asc' },
    take: PEOPLE_LISTED,
  })
  return { items: users.map(toPerson), next: null }
}
