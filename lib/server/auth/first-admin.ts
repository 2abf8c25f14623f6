import { randomBytes, randomUUID } from 'node:crypto'
import type { Db } from '../db/types'
import { hashKey } from './key-hash'

/** Where there is no user yet: makes an admin for the given key, or else gives the token of a set-up link. */
export async function prepareFirstAdmin(db: Db, adminKey: string | undefined): Promise<string | null> {
  if (await db.user.findFirst({ select: { id: true } })) return null
  if (adminKey === undefined) return randomBytes(24).toString('base64url')

  await db.user.create({
    data: {
      id: randomUUID(),
      name: 'Administrator',
      email: 'admin@throughline.invalid',
      role: 'admin',
      apiKeys: { create: { id: randomUUID(), name: 'THROUGHLINE_ADMIN_KEY', key: hashKey(adminKey) } },
    },
  })
  return null
}
