'use server'

import type { Role } from '../server/auth/actor'
import { endAbsence, setAbsence } from '../server/services/users/absence'
import { createApiKey, type NewApiKey, revokeApiKey } from '../server/services/users/api-keys'
import { createUser } from '../server/services/users/create'
import { changeGroup, deleteGroup, type GroupSummary } from '../server/services/users/groups'
import { importPeople, type PeopleImport } from '../server/services/users/import'
import { inviteUsers } from '../server/services/users/invite-many'
import { setUp } from '../server/services/users/set-up'
import { updateUser } from '../server/services/users/update'
import type { UserView } from '../server/services/users/views'
import type { ActionResult } from './result'
import { asViewer, attempt } from './run'

interface Account {
  name: string
  email: string
  password?: string
  role: Role
  groups: string[]
  manager: string | null
}

/** It needs no sign-in. The token of the set-up link is its check. */
export async function setUpAction(
  token: string,
  account: Required<Pick<Account, 'name' | 'email' | 'password'>>,
): Promise<ActionResult<{ email: string }>> {
  return attempt(() => setUp(token, account))
}

export async function createUserAction(account: Account): Promise<ActionResult<UserView>> {
  return asViewer((actor) => createUser(actor, account))
}

export async function updateUserAction(
  id: string,
  changes: Partial<Omit<Account, 'email'> & { active: boolean }>,
): Promise<ActionResult<UserView>> {
  return asViewer((actor) => updateUser(actor, id, changes))
}

export async function setAbsenceAction(
  id: string,
  absence: { from: string; until: string; substitute: string },
): Promise<ActionResult<UserView>> {
  return asViewer((actor) => setAbsence(actor, id, absence))
}

export async function endAbsenceAction(id: string): Promise<ActionResult<UserView>> {
  return asViewer((actor) => endAbsence(actor, id))
}

export async function importPeopleAction(
  file: Blob,
  options: { sheet?: string; confirm?: string },
): Promise<ActionResult<PeopleImport>> {
  return asViewer((actor) => importPeople(actor, () => file, options))
}

export async function inviteUsersAction(ids: string[]): Promise<ActionResult<number>> {
  return asViewer((actor) => inviteUsers(actor, { users: ids }))
}

export async function changeGroupAction(
  name: string,
  changes: { name?: string; add?: string[]; remove?: string[] },
): Promise<ActionResult<GroupSummary>> {
  return asViewer((actor) => changeGroup(actor, name, changes))
}

export async function deleteGroupAction(name: string): Promise<ActionResult<void>> {
  return asViewer((actor) => deleteGroup(actor, name))
}

export async function createApiKeyAction(key: {
  name: string
  scope: string
  workflows: string[] | null
  expiresInDays: number | null
}): Promise<ActionResult<NewApiKey>> {
  return asViewer((actor) => createApiKey(actor, key))
}

export async function revokeApiKeyAction(id: string): Promise<ActionResult<void>> {
  return asViewer((actor) => revokeApiKey(actor, id))
}
