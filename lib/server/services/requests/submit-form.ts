import { settleForm } from '../../../nodes/fields'
import { isEqual, isObject, type Json } from '../../../value'
import type { Actor } from '../../auth/actor'
import { ServiceError } from '../errors'
import { planOf } from './find'
import { refuseIfOverloaded } from './overload'
import { getRequest } from './read'
import { startRequest } from './start'
import type { RequestView } from './views'

/** A form whose first reply was lost may be changed and sent again. The earlier request must not pass for that one. */
export async function submitForm(actor: Actor, key: string, values: Json, idempotencyKey: string): Promise<string> {
  await refuseIfOverloaded(key)
  const request = await getRequest(actor, await startRequest(actor, key, values, idempotencyKey))
  const { id, number } = request
  if (await isStartedBy(request, values)) return id
  const message = `Your earlier submission did go through, as request #${number}. Submit again to start another with these values.`
  throw new ServiceError(409, { code: 'already_submitted', message, request: id })
}

/** What is stored has its defaults and computed fields, as they came out at its start. */
async function isStartedBy(request: RequestView, sent: Json): Promise<boolean> {
  if (!isObject(sent)) return false
  const { fields } = await planOf(request)
  const context = { now: Date.parse(request.createdAt), request: { requester: { ...request.requester } } }
  const { values, problems } = settleForm(fields, sent, context)
  return isEqual(request.input, problems.length > 0 ? sent : values)
}
