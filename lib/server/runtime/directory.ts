import type { PeopleFound } from '../../nodes/assignees'
import type { Person } from '../../nodes/kind'
import { toLabel } from '../db/text'
import type { Db, Prisma } from '../db/types'

export async function findPeople(db: Db, assignees: string[]): Promise<PeopleFound> {
  const people = new Map<string, Person>()
  const unmatched: string[] = []
  for (const assignee of assignees) {
    const matches = await db.user.findMany({
      where: { banned: false, ...filterFor(toLabel(assignee).toLowerCase()) },
      select: { id: true, email: true, name: true },
      orderBy: { email: 'asc' },
    })
    if (matches.length === 0) unmatched.push(assignee)
    for (const person of matches) people.set(person.id, person)
  }
  return { people: [...people.values()], unmatched }
}

function filterFor(assignee: string): Prisma.UserWhereInput {
  const [, prefix, name = ''] = /^(group|role):(.*)$/.exec(assignee) ?? []
  if (prefix === 'group') return { memberships: { some: { group: name.trim() } } }
  return prefix === 'role' ? { role: name } : { email: assignee }
}
