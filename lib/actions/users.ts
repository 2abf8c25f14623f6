'use server'

import type { Role } from '../server/auth/actor'
import { createApiKey, revokeApiKey } from '../server/services/users/api-keys'
import { createUser } from '../server/services/users/create'
import { setUp } from '../server/services/users/set-up'
import { updateUser } from '../server/services/users/update'
import type { ApiKeyView, UserView } from '../server/services/users/views'
import type { ActionResult } from './result'
import { asViewer, attempt } from './run'

interface Account {
  name: string
  email: string
  password: string
  role: Role
  groups: string[]
}

/** It needs no sign-in. The token of the set-up link is its check. */
export async function setUpAction(
  token: string,
  account: Omit<Account, 'role' | 'groups'>,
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

export async function createApiKeyAction(name: string): Promise<ActionResult<ApiKeyView & { key: string }>> {
  return asViewer((actor) => createApiKey(actor, { name }))
}

export async function revokeApiKeyAction(id: string): Promise<ActionResult<void>> {
  return asViewer((actor) => revokeApiKey(actor, id))
}
