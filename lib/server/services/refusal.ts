import { log } from '../log'
import { ServiceError } from './errors'

/** What the caller is told of an error. A fault of ours is logged, and its text kept from them. */
export function toRefusal(error: unknown): ServiceError {
  if (error instanceof ServiceError) return error
  log.error({ error }, 'A call failed')
  return new ServiceError(500, {
    code: 'internal_error',
    message: 'Something went wrong on the server. Its log has the cause.',
  })
}
