import { runtime } from '../runtime/current'
import { type Actor, toActor } from './actor'
import { hashKey } from './key-hash'

export async function identifyBySession(headers: Headers): Promise<Actor | null> {
  // Renewing is left to /api/auth/get-session, which can also renew the cookie.
  const session = await runtime().auth.api.getSession({ headers, query: { disableRefresh: true } })
  return session && !session.user.banned ? toActor(session.user) : null
}

/** The plugin's own check writes to the database on every call. This one only reads. */
export async function identifyByKey(key: string): Promise<Actor | null> {
  const found = await runtime().db.apikey.findUnique({
    where: { key: hashKey(key) },
    select: { enabled: true, expiresAt: true, user: true },
  })
  if (!found?.enabled || found.user.banned) return null
  return found.expiresAt && found.expiresAt <= new Date() ? null : toActor(found.user)
}
