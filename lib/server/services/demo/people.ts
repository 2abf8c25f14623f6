// Who works at the demo company.

import { DEMO_DOMAIN } from '../../../demo-people'
import { type Actor, toActor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { addAccount } from '../users/account'
import { record } from './record'

export const teams = ['staff', 'directors', 'leads', 'finance', 'hr', 'it', 'purchasing'] as const

export type Team = (typeof teams)[number]

/** Managers come before those who report to them. Everybody is in `staff` too. */
const staff = {
  ingrid: { name: 'Ingrid Solberg', teams: ['directors'] },
  farid: { name: 'Farid Haddad', teams: ['finance'], manager: 'ingrid' },
  helen: { name: 'Helen Mwangi', teams: ['hr'], manager: 'ingrid' },
  tomas: { name: 'Tomás Rivera', teams: ['leads'], manager: 'ingrid' },
  yuki: { name: 'Yuki Tanaka', teams: ['leads'], manager: 'ingrid' },
  ivan: { name: 'Ivan Petrov', teams: ['it'], manager: 'ingrid' },
  clara: { name: 'Clara Dubois', teams: ['finance'], manager: 'farid' },
  pradeep: { name: 'Pradeep Nair', teams: ['purchasing'], manager: 'farid' },
  amara: { name: 'Amara Eze', teams: [], manager: 'tomas' },
  ben: { name: 'Ben Whitlock', teams: [], manager: 'tomas' },
  lena: { name: 'Lena Hoffmann', teams: [], manager: 'yuki' },
  wei: { name: 'Wei Zhang', teams: [], manager: 'yuki' },
} satisfies Record<string, Employee>

interface Employee {
  name: string
  teams: Team[]
  manager?: string
}

export type Handle = keyof typeof staff

export type People = Record<Handle, Actor>

export function groupOf(team: Team, tag: string): string {
  return `${team}-${tag}`
}

export async function addPeople(admin: Actor, tag: string): Promise<People> {
  const { db } = runtime()
  await record(
    db,
    'group',
    teams.map((team) => groupOf(team, tag)),
  )
  const people: Record<string, Actor> = {}
  for (const [handle, employee] of Object.entries<Employee>(staff)) {
    const user = await addAccount(admin, {
      name: employee.name,
      email: handle + DEMO_DOMAIN,
      role: 'member',
      groups: ['staff' as const, ...employee.teams].map((team) => groupOf(team, tag)),
      manager: employee.manager && employee.manager + DEMO_DOMAIN,
    })
    people[handle] = toActor(user)
  }
  return people as People
}
