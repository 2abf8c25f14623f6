import { z } from 'zod'
import { limits } from '../../../limits'
import { bindingOf, connectionSettingsSchema, keepsToken, secretsSchema } from '../../../nodes/call/connection'
import { keySchema } from '../../../nodes/settings'
import { isEqual, writeJson } from '../../../value'
import type { Actor } from '../../auth/actor'
import { lockConnection } from '../../db/lock'
import { runtime } from '../../runtime/current'
import { audit } from '../audit/record'
import { ServiceError } from '../errors'
import { label, parseInput, rowNumber } from '../input'
import { requireAuthor } from '../rights'
import { requireManager } from './find'
import { replaceGrants } from './grants'
import { getConnection } from './read'
import { mergeSecrets } from './secrets'
import type { ConnectionView } from './views'

export const connectionSaving = z.strictObject({
  title: label,
  settings: connectionSettingsSchema,
  secrets: secretsSchema.default({}),
  /** All that it is granted to. Left out, the grants stay as they are. */
  workflows: z.array(keySchema).max(limits.grantsPerSave).optional(),
  /** The save is refused unless the connection is still at this one. 0 is for a connection that must be new. */
  revision: rowNumber.optional(),
})

export type ConnectionInput = z.input<typeof connectionSaving>

export async function saveConnection(actor: Actor, name: string, input: unknown): Promise<ConnectionView> {
  requireAuthor(actor)
  parseInput(z.object({ name: keySchema }), { name })
  const { title, settings, secrets: given, workflows, revision: expected } = parseInput(connectionSaving, input)
  const { db, calls } = runtime()

  await db.$transaction(async (transaction) => {
    await lockConnection(transaction, name)
    const row = await transaction.connection.findUnique({ where: { name } })
    const revision = row?.revision ?? 0
    if (expected !== undefined && expected !== revision) throw stale(expected)
    if (row) requireManager(actor, row)

    const before = row && calls.store.open(row)
    const stored = before && bindingOf(before.settings) === bindingOf(settings) ? before.secrets : {}
    const secrets = mergeSecrets(settings, stored, given)
    const isTokenGood = before && keepsToken(before.settings, settings) && stored.clientSecret === secrets.clientSecret
    const columns = {
      title,
      settings: writeJson(settings),
      secrets: calls.store.seal({ name, settings }, secrets),
      ...(!isTokenGood && { token: null, renewingUntil: null }),
      revision: revision + 1,
      updatedAt: new Date(),
    }
    await transaction.connection.upsert({
      where: { name },
      create: { name, ownerId: actor.id, ...columns },
      update: columns,
    })
    if (workflows) await replaceGrants(transaction, name, workflows)
    const facts = {
      revision: columns.revision,
      secrets: Object.keys(given).join(', ') || undefined,
      grantedTo: workflows?.join(', '),
    }
    await audit(transaction, actor, { action: 'connection_changed', target: name, facts })
    // Places that were given out under the old limit would hold up calls under the new one.
    if (before && !isEqual(before.settings.rateLimit ?? null, settings.rateLimit ?? null)) {
      await transaction.connectionTurn.deleteMany({ where: { connectionName: name, isTaken: false } })
    }
  })
  return getConnection(actor, name)
}

function stale(expected: number): ServiceError {
  const message =
    expected === 0
      ? 'There is already a connection of this name.'
      : 'The connection has been changed since you loaded it.'
  return new ServiceError(412, { code: 'stale_connection', message })
}
