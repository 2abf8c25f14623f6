import { z } from 'zod'
import type { Actor } from '../../auth/actor'
import { parseInput } from '../input'
import { requireAdmin } from '../rights'
import { accountFields, addAccount } from './account'
import { createApiKey } from './api-keys'
import type { UserView } from './views'

const newUser = z
  .strictObject({ ...accountFields, role: accountFields.role.default('member'), apiKey: z.boolean().default(false) })
  .partial({ password: true, groups: true, manager: true })

export async function createUser(actor: Actor, input: unknown): Promise<UserView & { apiKey?: string }> {
  requireAdmin(actor, 'add people')
  const { apiKey, ...account } = parseInput(newUser, input)
  const user = await addAccount(account)
  return apiKey ? { ...user, apiKey: (await createApiKey(user, { name: 'First key' })).key } : user
}
