import { z } from 'zod'
import type { Actor } from '../../auth/actor'
import { lock } from '../../db/lock'
import { runtime } from '../../runtime/current'
import { handOverTasks } from '../../runtime/hand-overs'
import { conflict, notFound } from '../errors'
import { parseId, parseInput } from '../input'
import { requireAdmin, requireLastingAccess } from '../rights'
import { accountFields, credentialOf } from './account'
import { managerIdFor } from './manager'
import { toUserView, type UserView, withGroups } from './views'

export const userChanges = z.strictObject(accountFields).omit({ email: true }).extend({ active: z.boolean() }).partial()

/** A new password ends the user's sign-ins. Deactivating them also ends their API keys, and passes their tasks on. */
export async function updateUser(actor: Actor, id: string, input: unknown): Promise<UserView> {
  requireAdmin(actor, "change people's accounts")
  const { name, role, groups, password, active, manager } = parseInput(userChanges, input)
  if (password !== undefined) requireLastingAccess(actor, 'set a password')
  const credential = password === undefined ? undefined : await credentialOf(id, password)

  const updated = await runtime().db.$transaction(async (transaction) => {
    await lock(transaction, 'users')
    if (!(await transaction.user.findUnique({ where: { id: parseId(id) } }))) throw notFound('user')
    const user = await transaction.user.update({
      where: { id },
      data: {
        name,
        role,
        managerId: manager === undefined ? undefined : await managerIdFor(transaction, id, manager),
        handOverAt: active === false ? new Date() : undefined,
        memberships: groups && { deleteMany: {}, create: groups.map((group) => ({ group })) },
        accounts: credential && { deleteMany: { providerId: credential.providerId }, create: credential },
        banned: active === undefined ? undefined : !active,
        sessions: credential || active === false ? { deleteMany: {} } : undefined,
        passwordLinks: active === false ? { deleteMany: {} } : undefined,
        apiKeys: active === false ? { deleteMany: {} } : undefined,
      },
      include: withGroups,
    })
    if ((await transaction.user.count({ where: { role: 'admin', banned: false } })) === 0) {
      throw conflict('last_admin', 'This is the only admin. Make somebody else an admin first.')
    }
    return toUserView(user)
  })
  if (active === false) await handOverTasks(runtime().dispatcher)
  return updated
}
