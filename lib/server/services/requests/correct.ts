import { z } from 'zod'
import { jsonObject } from '../../../workflow/file'
import { type Actor, toPerson } from '../../auth/actor'
import { parseInput, remark } from '../input'
import { requireAdmin } from '../rights'
import { findVisibleRequest, planOf } from './find'
import { instruct } from './instruct'
import { getRequest } from './read'
import type { RequestView } from './views'
import { vouchAndHold } from './vouch'

export const correction = z.strictObject({
  /** The id of an Input. By default it is the Trigger's form. */
  form: z.string().optional(),
  values: jsonObject,
  reason: remark.refine((text) => text !== null, 'must say why'),
})

/** Changes submitted values of an open request. The history keeps who did, why, and what they were before. */
export async function correctRequest(actor: Actor, id: string, input: unknown): Promise<RequestView> {
  const request = await findVisibleRequest(actor, id)
  requireAdmin(actor, 'correct a submitted value')
  const plan = await planOf(request)
  const { form = plan.start.id, reason, values: given } = parseInput(correction, input)
  const node = plan.forms.find((candidate) => candidate.id === form)
  const values = await vouchAndHold(actor, node?.kind.fields?.(node.config) ?? [], given, id)
  await instruct(id, { type: 'correct', form, by: toPerson(actor), reason, values })
  return getRequest(actor, id)
}
