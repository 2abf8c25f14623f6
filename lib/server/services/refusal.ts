import { isUnavailable } from '../db/unavailable'
import { log } from '../log'
import { ServiceError } from './errors'

const RETRY_AFTER_SECONDS = 5

/** What the caller is told of an error. A fault of ours is logged, and its text kept from them. */
export function toRefusal(error: unknown): ServiceError {
  if (error instanceof ServiceError) return error
  log.error({ error }, 'A call failed')
  if (isUnavailable(error)) {
    const message = 'The database is unreachable or full. Try again shortly.'
    return new ServiceError(503, { code: 'unavailable', message, retryAfterSeconds: RETRY_AFTER_SECONDS })
  }
  return new ServiceError(500, {
    code: 'internal_error',
    message: 'Something went wrong on the server. Its log has the cause.',
  })
}
