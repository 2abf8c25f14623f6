import type { ShownForm } from '../../../engine'
import { keepDeclared } from '../../../nodes/fields'
import { isObject, own } from '../../../value'
import type { Actor } from '../../auth/actor'
import { loadRequest } from '../../db/request-store'
import { runtime } from '../../runtime/current'
import { findRequestToOperate, planOf } from './find'
import { requireStepData } from './sight'

export type SubmittedForm = Omit<ShownForm, 'editable'>

/** The forms of an open request that an operator can correct now. */
export async function listSubmittedForms(actor: Actor, id: string): Promise<{ forms: SubmittedForm[] }> {
  const request = await findRequestToOperate(actor, id, 'correct a submitted value')
  await requireStepData(actor, request)
  const state = request.closedAt === null ? (await loadRequest(runtime().backend, id))?.state : undefined
  if (!state) return { forms: [] }

  const plan = await planOf(state.facts)
  const { outputs, steps } = state.root
  const forms = plan.forms.flatMap(({ id: node, name, kind, config }) => {
    const held = own(outputs, node)
    if (!isObject(held) || steps.some((step) => step.node === node)) return []
    const fields = kind.fields?.(config) ?? []
    return { node, name, isTrigger: node === plan.start.id, fields, values: keepDeclared(fields, held) }
  })
  return { forms }
}
