import { type Actor, toPerson } from '../../auth/actor'
import { type Held, rightsOn } from '../access/held'
import { forbidden } from '../errors'
import { findVisibleRequest } from '../requests/find'
import { instruct } from '../requests/instruct'
import { findStep } from '../requests/steps'
import type { RequestSummary } from '../requests/views'

export function mayNudge(actor: Actor, { requester }: RequestSummary, held: Held): boolean {
  return held.has('operate') || requester.id === actor.id
}

/** Reminds everybody whom the step is waiting for. */
export async function nudgeStep(actor: Actor, requestId: string, stepId: string): Promise<void> {
  const request = await findVisibleRequest(actor, requestId)
  if (!mayNudge(actor, request, await rightsOn(actor, request.workflow)))
    throw forbidden('Only the requester or an operator can nudge.')
  await instruct(requestId, { type: 'nudge', step: (await findStep(requestId, stepId)).number, by: toPerson(actor) })
}
