import { z } from 'zod'
import { jsonObject } from '../../../workflow/file'
import type { Actor } from '../../auth/actor'
import { parseInput, remark } from '../input'
import { findRequestToOperate, planOf } from './find'
import { intervene } from './intervene'
import { getRequest } from './read'
import { requireStepData } from './sight'
import type { RequestView } from './views'
import { vouchAndHold } from './vouch'

const DEED = 'correct a submitted value'

export const correction = z.strictObject({
  /** The id of an Input. By default it is the Trigger's form. */
  form: z.string().optional(),
  values: jsonObject,
  reason: remark.refine((text) => text !== null, 'must say why'),
})

/** Changes submitted values of an open request. The history keeps who did, why, and what they were before. */
export async function correctRequest(actor: Actor, id: string, input: unknown): Promise<RequestView> {
  const request = await findRequestToOperate(actor, id, DEED)
  await requireStepData(actor, request, DEED)
  const plan = await planOf(request)
  const { form = plan.start.id, reason, values: given } = parseInput(correction, input)
  const node = plan.forms.find((candidate) => candidate.id === form)
  const values = await vouchAndHold(actor, node?.kind.fields?.(node.config) ?? [], given, id)
  await intervene(actor, request, { type: 'correct', form, reason, values })
  return getRequest(actor, id)
}
