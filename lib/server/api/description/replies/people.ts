import { z } from 'zod'
import { scopes } from '../../../../key-scopes'
import { roles } from '../../../auth/actor'
import type { GroupSummary, GroupView } from '../../../services/users/groups'
import type { PeopleImport } from '../../../services/users/import'
import type { Invitation } from '../../../services/users/invite'
import type { UserDetails } from '../../../services/users/list'
import type { ApiKeyView, UserView } from '../../../services/users/views'
import { count, flag, person, rowProblem, text, texts, time, view } from './common'

export const user = view<UserView>('User')(
  person.extend({
    role: z.enum(roles),
    active: flag,
    hasPassword: flag,
    usesSignOn: flag,
    groups: texts,
    manager: person.nullable(),
    absence: z.object({ from: time, until: time, substitute: person }).nullable(),
    createdAt: time,
  }),
)

export const userDetails = view<UserDetails>('UserDetails')(
  user.extend({
    openTasks: count,
    successor: person.nullable().describe('Who would get those, were they deactivated.'),
  }),
)

export const groupSummary = view<GroupSummary>('GroupSummary')(z.object({ name: text, members: count }))

export const group = view<GroupView>('Group')(
  groupSummary.extend({
    workflows: z.array(z.object({ key: text, name: text })).describe('The live ones that name it.'),
  }),
)

export const invitation = view<Invitation>('Invitation')(
  z.object({ email: text, expiresAt: time, link: text.nullable().describe('Null if it was mailed.') }),
)

const profile = z.object({ name: text, role: z.enum(roles), groups: texts, manager: text.nullable(), active: flag })
const change = z.object({ row: count, email: text, before: profile.nullable(), after: profile })

export const peopleImport = view<PeopleImport>('PeopleImport')(
  z.object({
    applied: flag,
    confirm: text.nullable().describe('Null while there are errors.'),
    sheet: text,
    sheets: texts,
    ignoredColumns: texts,
    added: z.array(change.extend({ id: text.optional() })),
    changed: z.array(change),
    unchanged: count,
    errors: z.array(rowProblem),
    canMail: flag,
  }),
)

export const apiKey = view<ApiKeyView>('ApiKey')(
  z.object({
    id: text,
    name: text,
    start: text.nullable().describe('Its first characters.'),
    owner: person,
    scope: z.enum(scopes),
    workflows: texts.nullable(),
    isExpired: flag,
    expiresAt: time.nullable(),
    lastUsedAt: time.nullable().describe('Up to 10 minutes behind.'),
    createdAt: time,
  }),
)
