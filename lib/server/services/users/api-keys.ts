// Everybody manages their own keys, and admins can see and revoke anybody's.

import { randomBytes, randomUUID } from 'node:crypto'
import { z } from 'zod'
import { type Scope, scopes } from '../../../key-scopes'
import { limits } from '../../../limits'
import type { Person } from '../../../nodes/kind'
import { keySchema } from '../../../nodes/settings'
import { type Actor, type KeyLimits, toPerson } from '../../auth/actor'
import { hashKey } from '../../auth/key-hash'
import { lock } from '../../db/lock'
import { fromColumn, toColumn } from '../../db/text'
import type { Prisma } from '../../db/types'
import { runtime } from '../../runtime/current'
import { requireEditor } from '../access/held'
import { audit } from '../audit/record'
import { conflict, invalid, notFound, ServiceError } from '../errors'
import { label, parseId, parseInput } from '../input'
import { type Page, pagingByNumber, toPage } from '../paging'
import { isAdmin, requireAccess, requireAdmin } from '../rights'
import { findLiveVersion } from '../workflows/forms'
import type { ApiKeyView } from './views'

const DAY_MS = 86_400_000
const CHARACTERS_KEPT = 7

export type NewApiKey = ApiKeyView & { key: string }

export const keyFilters = z.object({ ...pagingByNumber, owner: z.string().default('me') })

export const newKey = z
  .strictObject({
    name: label.max(100),
    scope: z.enum(scopes),
    workflows: z.array(keySchema).min(1).max(limits.workflowsPerApiKey).nullish(),
    expiresInDays: z.number().int().min(limits.apiKeyDays.min).max(limits.apiKeyDays.max).nullish(),
  })
  .refine(({ scope, workflows }) => !workflows || scope === 'start', {
    path: ['workflows'],
    message: 'can be chosen only for the scope "start"',
  })

/** Newest first. `owner` is `me`, or for an admin `all` or a user's id. */
export async function listApiKeys(actor: Actor, query: unknown = {}): Promise<Page<ApiKeyView>> {
  const { after, limit, owner } = parseInput(keyFilters, query)
  const ownerId = owner === 'me' ? actor.id : parseId(owner)
  if (ownerId !== actor.id) requireAdmin(actor, "see other people's keys")
  const rows = await runtime().db.apikey.findMany({
    where: { number: { lt: after }, ownerId: owner === 'all' ? undefined : ownerId },
    include: { owner: true },
    orderBy: { number: 'desc' },
    take: limit + 1,
  })
  return toPage(rows, limit, ({ number }) => number, toApiKeyView)
}

export async function createApiKey(actor: Actor, input: unknown): Promise<NewApiKey> {
  requireAccess(actor, 'full')
  const { name, scope, workflows = null, expiresInDays } = parseInput(newKey, input)
  if (scope === 'author') await requireEditor(actor)
  for (const key of workflows ?? []) await requireStartable(actor, key)
  return issueKey(actor, actor, name, { scope, workflows, expiresAt: expiryOf(actor, expiresInDays) })
}

async function requireStartable(actor: Actor, key: string): Promise<void> {
  await findLiveVersion(actor, key).catch((error) => {
    if (!(error instanceof ServiceError)) throw error
    throw invalid('invalid_input', [{ field: 'workflows', message: `No published workflow has the key "${key}"` }])
  })
}

/** Null days is never. A key that another one makes does not outlive it. */
function expiryOf({ key: maker }: Actor, days: number | null | undefined): Date | null {
  const wanted = days === null ? null : new Date(Date.now() + (days ?? limits.apiKeyDays.default) * DAY_MS)
  const latest = maker?.expiresAt
  if (!latest || (wanted && wanted <= latest)) return wanted
  if (days === undefined) return latest
  const message = `This key expires at ${latest.toISOString()}, and cannot make one that lasts longer.`
  throw new ServiceError(403, { code: 'outlives_key', message })
}

/** The key itself is given this once. Only its hash is stored. */
export function issueKey(
  by: Actor,
  { id: ownerId, email }: Person,
  name: string,
  bounds: KeyLimits,
): Promise<NewApiKey> {
  const key = `tl_${randomBytes(32).toString('hex')}`
  const secret = { hash: hashKey(key), start: key.slice(0, CHARACTERS_KEPT) }
  const data = { id: randomUUID(), ownerId, name, ...secret, ...bounds, workflows: toColumn(bounds.workflows) }
  return runtime().db.$transaction(async (transaction) => {
    await lock(transaction, `keys ${ownerId}`)
    if ((await transaction.apikey.count({ where: { ownerId } })) >= limits.apiKeysPerUser) {
      throw conflict('too_many_keys', `You have ${limits.apiKeysPerUser} keys, which is the most. Revoke one first.`)
    }
    await audit(transaction, by, { action: 'key_created', target: email, facts: { name, scope: bounds.scope } })
    return { ...toApiKeyView(await transaction.apikey.create({ data, include: { owner: true } })), key }
  })
}

export async function revokeApiKey(actor: Actor, id: string): Promise<void> {
  const where = { id: parseId(id), ownerId: isAdmin(actor) ? undefined : actor.id }
  await runtime().db.$transaction(async (transaction) => {
    const key = await transaction.apikey.findFirst({ where, include: { owner: true } })
    if (!key) throw notFound('key')
    await transaction.apikey.deleteMany({ where })
    await audit(transaction, actor, { action: 'key_revoked', target: key.owner.email, facts: { name: key.name } })
  })
}

function toApiKeyView(row: Prisma.ApikeyGetPayload<{ include: { owner: true } }>): ApiKeyView {
  const { id, name, start, expiresAt } = row
  return {
    id,
    name,
    start,
    owner: toPerson(row.owner),
    scope: row.scope as Scope,
    workflows: fromColumn<string[]>(row.workflows),
    isExpired: expiresAt !== null && expiresAt <= new Date(),
    expiresAt: expiresAt?.toISOString() ?? null,
    lastUsedAt: row.lastUsedAt?.toISOString() ?? null,
    createdAt: row.createdAt.toISOString(),
  }
}
