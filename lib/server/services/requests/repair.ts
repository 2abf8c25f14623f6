import { z } from 'zod'
import type { Field } from '../../../nodes/fields'
import type { Json } from '../../../value'
import { type Actor, toPerson } from '../../auth/actor'
import { corrections, parseInput, remark } from '../input'
import { requireAdmin } from '../rights'
import { findVisibleRequest, planOf } from './find'
import { instruct } from './instruct'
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
  const step = await findStepToRepair(actor, requestId, stepId)
  const { reason, ...given } = parseInput(retrying, input)
  given.input &&= await vouchAndHold(actor, await inputFieldsAt(actor, requestId, stepId), given.input, requestId)
  const isCorrected = given.input !== undefined || given.vars !== undefined
  await instruct(requestId, {
    type: 'retry',
    step,
    by: toPerson(actor),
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
  const step = await findStepToRepair(actor, requestId, stepId)
  await instruct(requestId, { type: 'skip', step, by: toPerson(actor), ...parseInput(skipping, input) })
  return findVisibleRequest(actor, requestId)
}

/** Gives up on a blocked step. A `failure` edge takes it from there, or else its workflow fails. */
export async function failStep(
  actor: Actor,
  requestId: string,
  stepId: string,
  input: unknown = {},
): Promise<RequestSummary> {
  const step = await findStepToRepair(actor, requestId, stepId)
  await instruct(requestId, { type: 'fail', step, by: toPerson(actor), ...parseInput(explained, input) })
  return findVisibleRequest(actor, requestId)
}

async function findStepToRepair(actor: Actor, requestId: string, stepId: string): Promise<number> {
  await findVisibleRequest(actor, requestId)
  requireAdmin(actor, 'unblock a step')
  return (await findStep(requestId, stepId)).number
}

/** The input of a step inside a sub-workflow is that workflow's. */
async function inputFieldsAt(actor: Actor, requestId: string, stepId: string): Promise<Field[]> {
  const plan = await planOf(await findVisibleRequest(actor, requestId))
  const { within } = await findStep(requestId, stepId)
  return (plan.family().get(within ?? '') ?? plan).fields
}
