// What changed about a person, as the audit log tells it.
import type { AuditFacts } from '../audit/record'
import type { Profile } from './import/plan'
import type { UserView } from './views'

export function profileOf({ name, role, groups, manager, active }: UserView): Profile {
  return { name, role, groups, manager: manager?.email ?? null, active }
}

export function differences(before: Profile, after: Profile): AuditFacts {
  const changed = (['name', 'role', 'manager', 'active'] as const).filter((fact) => before[fact] !== after[fact])
  const joined = after.groups.filter((group) => !before.groups.includes(group))
  const left = before.groups.filter((group) => !after.groups.includes(group))
  return {
    ...Object.fromEntries(changed.map((fact) => [fact, after[fact]])),
    ...(joined.length > 0 && { joined: joined.join(', ') }),
    ...(left.length > 0 && { left: left.join(', ') }),
  }
}
