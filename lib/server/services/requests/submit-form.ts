import { isEqual, type Json } from '../../../value'
import type { Actor } from '../../auth/actor'
import { ServiceError } from '../errors'
import { getRequest } from './read'
import { startRequest } from './start'

/** A form whose first reply was lost may be changed and sent again. The earlier request must not pass for that one. */
export async function submitForm(actor: Actor, key: string, values: Json, idempotencyKey: string): Promise<string> {
  const { id, number, input } = await getRequest(actor, await startRequest(actor, key, values, idempotencyKey))
  if (isEqual(input, values)) return id
  const message = `Your earlier submission did go through, as request #${number}. Submit again to start another with these values.`
  throw new ServiceError(409, { code: 'already_submitted', message, request: id })
}
