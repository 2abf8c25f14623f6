import { z } from 'zod'
import type { Field } from '../../../nodes/fields'
import type { Json } from '../../../value'
import type { Actor } from '../../auth/actor'
import { corrections, parseInput, remark } from '../input'
import { findRequestToOperate, findVisibleRequest, planOf } from './find'
import { intervene } from './intervene'
import { requireStepData } from './sight'
import { findStep } from './steps'
import type { RequestSummary } from './views'
import { vouchAndHold } from './vouch'

export const explained = z.strictObject({ reason: remark })
export const retrying = explained.extend(corrections)
export const skipping = explained.extend({
  output: z.custom<Json>().default(null),
  port: z.string().nullable().default(null),
})

/** Runs a blocked step again, from its beginning and under the same idempotency key. */
export async function retryStep(
  actor: Actor,
  requestId: string,
  stepId: string,
  input: unknown = {},
): Promise<RequestSummary> {
  const { request, step } = await findStepToRepair(actor, requestId, stepId)
  const { reason, ...given } = parseInput(retrying, input)
  const isCorrected = given.input !== undefined || given.vars !== undefined
  if (isCorrected) await requireStepData(actor, request, 'correct a value')
  given.input &&= await vouchAndHold(actor, await inputFieldsAt(actor, requestId, stepId), given.input, requestId)
  await intervene(actor, request, {
    type: 'retry',
    step,

    reason,
    corrections: isCorrected ? given : undefined,
  })
  return findVisibleRequest(actor, requestId)
}

/** Ends a blocked step as if it had given this output and left by this port. */
export async function skipStep(
  actor: Actor,
  requestId: string,
  stepId: string,
  input: unknown = {},
): Promise<RequestSummary> {
  const { request, step } = await findStepToRepair(actor, requestId, stepId)
  const skip = parseInput(skipping, input)
  if ((skip.output ?? null) !== null) await requireStepData(actor, request, 'give a step its output')
  await intervene(actor, request, { type: 'skip', step, ...skip })
  return findVisibleRequest(actor, requestId)
}

/** Gives up on a blocked step. A `failure` edge takes it from there, or else its workflow fails. */
export async function failStep(
  actor: Actor,
  requestId: string,
  stepId: string,
  input: unknown = {},
): Promise<RequestSummary> {
  const { request, step } = await findStepToRepair(actor, requestId, stepId)
  await intervene(actor, request, { type: 'fail', step, ...parseInput(explained, input) })
  return findVisibleRequest(actor, requestId)
}

async function findStepToRepair(
  actor: Actor,
  requestId: string,
  stepId: string,
): Promise<{ request: RequestSummary; step: number }> {
  const request = await findRequestToOperate(actor, requestId, 'unblock a step')
  return { request, step: (await findStep(requestId, stepId)).number }
}

/** The input of a step inside a sub-workflow is that workflow's. */
async function inputFieldsAt(actor: Actor, requestId: string, stepId: string): Promise<Field[]> {
  const plan = await planOf(await findVisibleRequest(actor, requestId))
  const { within } = await findStep(requestId, stepId)
  return (plan.family().get(within ?? '') ?? plan).fields
}
