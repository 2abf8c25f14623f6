import type { ShownForm } from '../../../engine'
import { keepDeclared } from '../../../nodes/fields'
import { isObject, own } from '../../../value'
import type { Actor } from '../../auth/actor'
import { loadRequest } from '../../db/request-store'
import { runtime } from '../../runtime/current'
import { requireAdmin } from '../rights'
import { findVisibleRequest, planOf } from './find'

export type SubmittedForm = Omit<ShownForm, 'editable'>

/** The forms of an open request that an admin can correct now. */
export async function listSubmittedForms(actor: Actor, id: string): Promise<{ forms: SubmittedForm[] }> {
  const request = await findVisibleRequest(actor, id)
  requireAdmin(actor, 'correct a submitted value')
  const state = request.closedAt === null ? (await loadRequest(runtime().db, id))?.state : undefined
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
