import { createHmac, randomUUID } from 'node:crypto'
import { lock } from '../db/lock'
import type { Db, Prisma } from '../db/types'
import { audit } from '../services/audit/record'
import { onlyPeople } from './built-in-accounts'
import { hashKey } from './key-hash'

/** Made from the master key, so that the link of any process works on all. */
export function setupTokenOf(secret: string): string {
  return createHmac('sha256', secret).update('set-up').digest('base64url')
}

export async function hasUsers(db: Pick<Db, 'user'>): Promise<boolean> {
  return (await db.user.findFirst({ where: onlyPeople, select: { id: true } })) !== null
}

/** Does nothing, and gives false, if there is a user already. */
export function createFirstAdmin(db: Db, data: Omit<Prisma.UserCreateInput, 'role'>): Promise<boolean> {
  return db.$transaction(async (transaction) => {
    await lock(transaction, 'users')
    if (await hasUsers(transaction)) return false
    await transaction.user.create({ data: { ...data, role: 'admin' } })
    await audit(
      transaction,
      { name: 'Set-up' },
      { action: 'person_added', target: data.email, facts: { role: 'admin' } },
    )
    return true
  })
}

export async function createAdminWithKey(db: Db, key: string): Promise<void> {
  const apiKeys = { create: { id: randomUUID(), name: 'THROUGHLINE_ADMIN_KEY', hash: hashKey(key), scope: 'full' } }
  await createFirstAdmin(db, { id: randomUUID(), name: 'Administrator', email: 'admin@throughline.invalid', apiKeys })
}
