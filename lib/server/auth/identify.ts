import sql from 'sql-template-tag'
import type { Scope } from '../../key-scopes'
import { limits } from '../../limits'
import type { Person } from '../../nodes/kind'
import { fromColumn } from '../db/text'
import { log } from '../log'
import { runtime } from '../runtime/current'
import { type Actor, type Role, toActor } from './actor'
import { hashKey } from './key-hash'

export async function identifyBySession(headers: Headers): Promise<Actor | null> {
  // Renewing is left to /api/auth/get-session, which can also renew the cookie.
  const session = await runtime().auth.api.getSession({ headers, query: { disableRefresh: true } })
  return session && !session.user.banned && stillHolds(session.session) ? toActor(session.user) : null
}

function stillHolds({ isFromSignOn, createdAt }: { isFromSignOn: boolean; createdAt: Date }): boolean {
  if (isFromSignOn) return Date.now() - createdAt.getTime() < limits.signOn.lastsMs
  return !runtime().config.signOn?.isOnlyWay
}

interface KeyRow extends Person {
  role: string
  keyId: string
  keyName: string
  scope: Scope
  workflows: string | null
  expiresAt: Date | null
  lastUsedAt: Date | null
}

/** Every call of the API comes through here, so it is one statement. */
export async function identifyByKey(key: string): Promise<Actor | { expiredAt: Date } | null> {
  const [found] = await runtime().backend.driver.read<KeyRow>(sql`
    SELECT u."id", u."email", u."name", u."role",
      k."id" AS "keyId", k."name" AS "keyName", k."scope", k."workflows", k."expiresAt", k."lastUsedAt"
    FROM "Apikey" k JOIN "User" u ON u."id" = k."ownerId" WHERE k."hash" = ${hashKey(key)} AND NOT u."banned"`)
  if (!found) return null
  const { scope, expiresAt } = found
  if (expiresAt && expiresAt <= new Date()) return { expiredAt: expiresAt }
  noteUse(found)
  const owner = toActor(found)
  const workflows = fromColumn<string[]>(found.workflows)
  return {
    ...owner,
    role: roleUnder(scope, owner.role),
    key: { name: found.keyName, scope, ownerRole: owner.role, workflows, expiresAt },
  }
}

/** An admin's key for one job does not also see everybody's requests. */
function roleUnder(scope: Scope, role: Role): Role {
  if (scope === 'start' || scope === 'tasks') return 'member'
  return scope === 'author' && role === 'admin' ? 'author' : role
}

/** The call neither waits for this nor fails with it. */
function noteUse({ keyId: id, lastUsedAt }: KeyRow): void {
  const now = new Date()
  if (lastUsedAt && now.getTime() - lastUsedAt.getTime() < limits.apiKeyUseNotedMs) return
  runtime()
    .db.apikey.updateMany({ where: { id, lastUsedAt }, data: { lastUsedAt: now } })
    .catch((error) => log.warn({ error }, 'The use of a key could not be noted'))
}
