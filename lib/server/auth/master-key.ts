import { createHmac } from 'node:crypto'
import type { Db } from '../db/types'
import { StartupError } from '../startup-error'

/** With different keys, one process would refuse the sign-ins and callback URLs of another, and only now and then. */
export async function requireSameMasterKey(db: Db, secret: string): Promise<void> {
  const name = 'master key'
  const fingerprint = createHmac('sha256', secret).update('fingerprint').digest('base64url')
  await db.$executeRaw`INSERT INTO "Fact" ("name", "value") VALUES (${name}, ${fingerprint}) ON CONFLICT DO NOTHING`
  if (await db.fact.findFirst({ where: { name, value: fingerprint } })) return
  throw new StartupError(
    'This database was set up with another master key. Give every process the same THROUGHLINE_SECRET.',
  )
}
