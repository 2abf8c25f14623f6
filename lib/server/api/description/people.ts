import { z } from 'zod'
import { absence } from '../../services/users/absence'
import { newUser } from '../../services/users/create'
import { peopleSearch } from '../../services/users/find'
import { groupChanges, groupFilters } from '../../services/users/groups'
import { importOptions } from '../../services/users/import'
import { invitees } from '../../services/users/invite-many'
import { userFilters } from '../../services/users/list'
import { userChanges } from '../../services/users/update'
import { type Area, spreadsheet } from './call'
import { count, pageOf, person, text } from './replies/common'
import { group, groupSummary, invitation, peopleImport, user, userDetails } from './replies/people'

const q = 'Searches names and emails.'
const whose = '`me`, or for an admin anybody’s id.'
const noPassword = '`outlives_key`: a key that expires cannot set a password.'

export const people: Area = {
  name: 'People',
  description: 'The directory: users, groups and absences.',
  calls: {
    'GET /me': {
      id: 'getOwnAccount',
      summary: 'Read the caller’s account',
      access: 'any',
      reply: user,
    },
    'GET /people': {
      id: 'searchPeople',
      summary: 'Look colleagues up',
      description: 'Up to 20 active people.',
      access: 'any',
      query: peopleSearch,
      notes: { q },
      reply: pageOf(person),
    },
    'GET /users': {
      id: 'listUsers',
      summary: 'List users',
      access: 'workflows:read',
      needs: ['editor'],
      query: userFilters,
      notes: { q },
      reply: pageOf(user),
    },
    'POST /users': {
      id: 'createUser',
      summary: 'Add a user',
      access: 'full',
      needs: ['admin'],
      body: newUser,
      example: { email: 'ada@example.com', name: 'Ada Lovelace', role: 'author' },
      notes: {
        apiKey: 'The reply then holds a key with the scope `full`, this once. It expires when the caller’s does.',
      },
      reply: user.extend({ apiKey: text.optional() }),
      status: 201,
      errors: { 403: noPassword, 409: '`email_taken`.' },
    },
    'GET /users/{id}': {
      id: 'getUser',
      summary: 'Read a user',
      access: 'admin:read',
      needs: ['admin'],
      reply: userDetails,
    },
    'PATCH /users/{id}': {
      id: 'updateUser',
      summary: 'Change a user',
      access: 'full',
      needs: ['admin'],
      body: userChanges,
      example: { groups: ['finance'] },
      notes: {
        password: 'A new one ends their sign-ins.',
        active: 'False ends their sign-ins and their keys, and passes their tasks on.',
      },
      reply: user,
      errors: { 403: noPassword, 409: '`last_admin`.' },
    },
    'POST /users/import': {
      id: 'importPeople',
      summary: 'Preview or apply an import of people',
      access: 'full',
      needs: ['admin'],
      query: importOptions,
      body: spreadsheet,
      notes: { confirm: 'From the preview of the same file. With it, the changes are applied.' },
      reply: peopleImport,
      errors: { 409: '`stale_preview`.' },
    },
    'POST /users/{id}/invite': {
      id: 'inviteUser',
      summary: 'Invite a user to set a password',
      access: 'full',
      needs: ['admin'],
      reply: invitation,
      errors: {
        403: '`outlives_key`: a key that expires is not given the link.',
        409: '`deactivated` or `sign_on_only`.',
      },
    },
    'POST /users/invite': {
      id: 'inviteUsers',
      summary: 'Invite many users by mail',
      access: 'full',
      needs: ['admin'],
      body: invitees,
      example: { users: ['ID'] },
      notes: { users: 'Their ids.' },
      reply: z.object({ mailed: count }),
      errors: { 404: 'One of them does not exist.', 409: '`no_smtp` or `deactivated`.' },
    },
    'PUT /users/{id}/absence': {
      id: 'setAbsence',
      summary: 'Set an absence',
      access: 'full',
      body: absence,
      example: { until: '2099-01-15T00:00:00Z', substitute: 'grace@example.com' },
      notes: { id: whose },
      reply: user,
    },
    'DELETE /users/{id}/absence': {
      id: 'endAbsence',
      summary: 'End an absence',
      access: 'full',
      notes: { id: whose },
      reply: user,
    },
    'GET /groups': {
      id: 'listGroups',
      summary: 'List groups',
      access: 'workflows:read',
      needs: ['editor'],
      query: groupFilters,
      reply: pageOf(groupSummary),
    },
    'GET /groups/{name}': {
      id: 'getGroup',
      summary: 'Read a group',
      access: 'workflows:read',
      needs: ['editor'],
      reply: group,
    },
    'PATCH /groups/{name}': {
      id: 'changeGroup',
      summary: 'Rename a group, or change its members',
      description: 'Adding somebody to a group that does not exist makes it.',
      access: 'full',
      needs: ['admin'],
      body: groupChanges,
      example: { add: ['ada@example.com'] },
      reply: groupSummary,
      errors: { 409: '`group_exists` or `group_of_provider`.' },
    },
    'DELETE /groups/{name}': {
      id: 'deleteGroup',
      summary: 'Delete a group',
      access: 'full',
      needs: ['admin'],
    },
  },
}
