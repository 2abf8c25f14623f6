import type { Instruction, Rejection } from '../../../engine'
import { runtime } from '../../runtime/current'
import type { Extras } from '../../runtime/dispatcher'
import { ServiceError } from '../errors'

/** Any other rejection is a conflict with the request's present state. */
const statusOf: Partial<Record<Rejection['code'], number>> = {
  invalid_input: 422,
  invalid_port: 422,
  decision_not_offered: 422,
  cannot_reassign: 422,
  too_many_reports: 429,
  nudged_recently: 429,
}

/** Dispatches a caller's command, and turns the engine's rejection into a refusal. */
export async function instruct(requestId: string, instruction: Instruction, extras?: Extras): Promise<void> {
  const result = await runtime().dispatcher.dispatch(requestId, instruction, extras)
  if ('rejection' in result) throw new ServiceError(statusOf[result.rejection.code] ?? 409, result.rejection)
}
