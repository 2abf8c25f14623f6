// What happened to a person, as the audit log tells it.
import type { AuditFacts, Deed } from '../audit/record'
import type { Profile } from './import/plan'
import type { UserView } from './views'

export function personAdded(email: string, role: string, groups: string[] = []): Deed {
  return { action: 'person_added', target: email, facts: { role, groups: groups.join(', ') || undefined } }
}

export function profileOf({ name, role, groups, manager, active }: UserView): Profile {
  return { name, role, groups, manager: manager?.email ?? null, active }
}

export function differences(before: Profile, after: Profile): AuditFacts {
  const changed = (['name', 'role', 'manager', 'active'] as const).filter((fact) => before[fact] !== after[fact])
  const joined = groupsOnlyIn(after, before)
  const left = groupsOnlyIn(before, after)
  return {
    ...Object.fromEntries(changed.map((fact) => [fact, after[fact]])),
    ...(joined.length > 0 && { joined: joined.join(', ') }),
    ...(left.length > 0 && { left: left.join(', ') }),
  }
}

export function groupsOnlyIn(one?: Profile | null, other?: Profile | null): string[] {
  return one?.groups.filter((group) => !other?.groups.includes(group)) ?? []
}
