import { z } from 'zod'
import type { Actor } from '../../auth/actor'
import { parseInput } from '../input'
import { requireAdmin, requireLastingAccess } from '../rights'
import { accountFields, addAccount } from './account'
import { issueKey } from './api-keys'
import type { UserView } from './views'

export const newUser = z
  .strictObject({ ...accountFields, role: accountFields.role.default('member'), apiKey: z.boolean().default(false) })
  .partial({ password: true, groups: true, manager: true })

export async function createUser(actor: Actor, input: unknown): Promise<UserView & { apiKey?: string }> {
  requireAdmin(actor, 'add people')
  const { apiKey, ...account } = parseInput(newUser, input)
  if (account.password !== undefined) requireLastingAccess(actor, 'set a password')
  const user = await addAccount(actor, account)
  if (!apiKey) return user
  const expiresAt = actor.key?.expiresAt ?? null
  const { key } = await issueKey(actor, user, 'First key', { scope: 'full', workflows: null, expiresAt })
  return { ...user, apiKey: key }
}
