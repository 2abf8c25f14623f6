import { z } from 'zod'
import type { Actor } from '../../auth/actor'
import { lock } from '../../db/lock'
import { runtime } from '../../runtime/current'
import { handOverTasks } from '../../runtime/hand-overs'
import { audit } from '../audit/record'
import { conflict, notFound } from '../errors'
import { parseId, parseInput } from '../input'
import { requireAdmin, requireLastingAccess } from '../rights'
import { accountFields, credentialOf } from './account'
import { differences, profileOf } from './differences'
import { refuseDemoPerson } from './find'
import { managerIdFor } from './manager'
import { unlinkSignOn } from './unlink-sign-on'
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
    const stored = await transaction.user.findUnique({ where: { id: parseId(id) }, include: withGroups })
    if (!stored) throw notFound('user')
    refuseDemoPerson(stored, 'changed')
    const before = toUserView(stored)
    if (active && !before.active) await unlinkSignOn(transaction, [id])
    const user = await transaction.user.update({
      where: { id },
      data: {
        name,
        role,
        managerId: manager === undefined ? undefined : await managerIdFor(transaction, id, manager),
        handOverAt: active === false ? new Date() : undefined,
        memberships: groups && {
          deleteMany: { group: { notIn: groups } },
          create: groups.filter((group) => !before.groups.includes(group)).map((group) => ({ group })),
        },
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
    const after = toUserView(user)
    const facts = { ...differences(profileOf(before), profileOf(after)), ...(credential && { password: 'set' }) }
    if (Object.keys(facts).length > 0)
      await audit(transaction, actor, { action: 'person_changed', target: user.email, facts })
    return after
  })
  if (active === false) await handOverTasks(runtime().dispatcher)
  return updated
}
