import type { Problem } from '../../checks'
import type { FieldProblem } from '../../nodes/fields'

export interface ErrorBody {
  code: string
  /** Says what is wrong, in words fit to show. */
  message: string
  /** Why publishing was refused. */
  problems?: Problem[]
  /** Which inputs were refused. */
  fields?: FieldProblem[]
  /** Where a sync block refused a form: the block, the request, and what a script in it threw. */
  node?: string
  request?: string
  explanation?: string
  retryAfterSeconds?: number
}

/** A refusal that the caller is told about. Any other error is a fault of ours. */
export class ServiceError extends Error {
  constructor(
    readonly status: number,
    readonly body: ErrorBody,
  ) {
    super(body.message)
  }
}

export function unauthenticated(message: string): ServiceError {
  return new ServiceError(401, { code: 'unauthenticated', message })
}

export function forbidden(message: string): ServiceError {
  return new ServiceError(403, { code: 'forbidden', message })
}

/** Also for what exists but the caller may not see. */
export function notFound(what: string): ServiceError {
  return new ServiceError(404, { code: 'not_found', message: `There is no such ${what}.` })
}

export function conflict(code: string, message: string): ServiceError {
  return new ServiceError(409, { code, message })
}

export function invalid(code: string, fields: FieldProblem[]): ServiceError {
  return new ServiceError(422, { code, message: `${fields.map(({ message }) => message).join('. ')}.`, fields })
}
