// Everybody manages their own keys. A key can do all that its owner can.
import { z } from 'zod'
import { limits } from '../../../limits'
import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { conflict, notFound } from '../errors'
import { label, parseId, parseInput } from '../input'
import type { Page } from '../paging'
import type { ApiKeyView } from './views'

export async function listApiKeys(actor: Actor): Promise<Page<ApiKeyView>> {
  const keys = await runtime().db.apikey.findMany({ where: { referenceId: actor.id }, orderBy: { createdAt: 'desc' } })
  return { items: keys.map(toApiKeyView), next: null }
}

/** The key itself is given this once. Only its hash is stored. */
export async function createApiKey(actor: Actor, input: unknown): Promise<ApiKeyView & { key: string }> {
  const { name } = parseInput(z.strictObject({ name: label.max(100) }), input)
  const { db, auth } = runtime()
  if ((await db.apikey.count({ where: { referenceId: actor.id } })) >= limits.apiKeysPerUser) {
    throw conflict('too_many_keys', `You have ${limits.apiKeysPerUser} keys, which is the most. Revoke one first.`)
  }
  const created = await auth.api.createApiKey({ body: { name, userId: actor.id } })
  return { ...toApiKeyView(created), key: created.key }
}

export async function revokeApiKey(actor: Actor, id: string): Promise<void> {
  const { count } = await runtime().db.apikey.deleteMany({ where: { id: parseId(id), referenceId: actor.id } })
  if (count === 0) throw notFound('key')
}

function toApiKeyView({ id, name, start, createdAt }: Omit<ApiKeyView, 'createdAt'> & { createdAt: Date }): ApiKeyView {
  return { id, name, start, createdAt: createdAt.toISOString() }
}
