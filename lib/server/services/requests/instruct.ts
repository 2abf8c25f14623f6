import type { Instruction } from '../../../engine'
import { runtime } from '../../runtime/current'
import { ServiceError } from '../errors'

const BAD_INPUT = ['invalid_port', 'decision_not_offered']

/** Dispatches a person's command, and turns the engine's rejection into a refusal. */
export async function instruct(requestId: string, instruction: Instruction, idempotencyKey?: string): Promise<void> {
  const result = await runtime().dispatcher.dispatch(requestId, instruction, idempotencyKey)
  if ('rejection' in result)
    throw new ServiceError(BAD_INPUT.includes(result.rejection.code) ? 422 : 409, result.rejection)
}
