import { createHash } from 'node:crypto'
import { v7 as timeOrderedId } from 'uuid'
import { initialState } from '../../../engine'
import { checkValues } from '../../../nodes/fields'
import { isObject } from '../../../value'
import { type Actor, toPerson } from '../../auth/actor'
import { isUniqueViolation } from '../../db/types'
import { runtime } from '../../runtime/current'
import { invalid } from '../errors'
import { findLiveVersion } from '../workflows/forms'

/** Starts a request on the live version, and gives its id once it is on disk. */
export async function startRequest(
  actor: Actor,
  key: string,
  input: unknown,
  idempotencyKey?: string,
): Promise<string> {
  const { plan, version } = await findLiveVersion(actor, key)
  // One caller's key never finds another's request.
  const scopedKey = idempotencyKey
    ? createHash('sha256').update(`${actor.id} ${key} ${idempotencyKey}`).digest('base64url')
    : undefined
  const earlier = scopedKey && (await findStartedWith(scopedKey))
  if (earlier) return earlier

  if (!isObject(input)) throw invalid('invalid_input', [{ field: '', message: 'The input must be a JSON object' }])
  const problems = checkValues(plan.fields, input)
  if (problems.length > 0) throw invalid('invalid_input', problems)

  const id = timeOrderedId()
  const facts = { id, workflow: key, version, requester: toPerson(actor), startedAt: new Date().toISOString() }
  try {
    await runtime().dispatcher.start(initialState(plan, facts, input), scopedKey)
    return id
  } catch (error) {
    const winner = scopedKey && isUniqueViolation(error) && (await findStartedWith(scopedKey))
    if (!winner) throw error
    return winner
  }
}

async function findStartedWith(idempotencyKey: string): Promise<string | undefined> {
  const { db, config } = runtime()
  const request = await db.request.findUnique({ where: { idempotencyKey }, select: { id: true, createdAt: true } })
  if (!request || Date.now() - request.createdAt.getTime() < config.idempotencyWindowMs) return request?.id

  await db.request.updateMany({ where: { id: request.id }, data: { idempotencyKey: null } })
  return undefined
}
