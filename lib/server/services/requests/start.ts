import { initialState } from '../../../engine'
import { settleForm } from '../../../nodes/fields'
import { fileIdsIn } from '../../../nodes/form/cells'
import { formContextOf } from '../../../nodes/request-facts'
import { isObject } from '../../../value'
import { hashOf } from '../../../workflow/hash'
import type { Plan } from '../../../workflow/plan'
import type { Actor } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import { isUniqueViolation } from '../../db/types'
import { runtime } from '../../runtime/current'
import { invalid } from '../errors'
import { findLiveVersion } from '../workflows/forms'
import { requireTakingRequests } from '../workflows/state'
import { addRequest, factsOfNew } from './add'
import { refusalOf, waitForCheck } from './submission'
import { findStrangers, vouchFor } from './vouch'

/** Starts a request on the live version. Gives its id once it is on disk, and has passed any opening sync block. */
export async function startRequest(
  actor: Actor,
  key: string,
  input: unknown,
  idempotencyKey?: string,
): Promise<string> {
  const { plan, state } = await findLiveVersion(actor, key)
  // One caller's key never finds another's request.
  const scopedKey = idempotencyKey ? hashOf([actor.id, key, idempotencyKey]) : undefined
  const earlier = scopedKey && (await findStartedWith(scopedKey))
  if (!earlier) requireTakingRequests(state)
  const id = earlier || (await create(actor, plan, input, scopedKey))

  const mayBeChecked = earlier || plan.nodes.some(({ kind }) => kind.container === 'sync')
  if (mayBeChecked) await passOpeningBlocks(id)
  return id
}

async function create(actor: Actor, plan: Plan, input: unknown, scopedKey: string | undefined): Promise<string> {
  if (!isObject(input)) throw invalid('invalid_input', [{ field: '', message: 'The input must be a JSON object' }])
  const given = await vouchFor(actor, plan.fields, input)
  const facts = factsOfNew(plan, actor)
  const { values, problems } = settleForm(plan.fields, given, formContextOf(facts, Date.parse(facts.startedAt)))
  // A default may name a person too.
  if (problems.length === 0) problems.push(...(await findStrangers(plan.fields, values)))
  if (problems.length > 0) throw invalid('invalid_input', problems)

  // Not one whose field is not shown, nor one that only a default names.
  const vouched = new Set(fileIdsIn(plan.fields, given))
  const files = fileIdsIn(plan.fields, values).filter((id) => vouched.has(id))
  const state = initialState(plan, facts, values)
  try {
    await addRequest(
      plan,
      { state, events: [] },
      { idempotencyKey: scopedKey, files, startLimit: plan.settings.startLimit },
    )
    return state.facts.id
  } catch (error) {
    const winner = scopedKey && isUniqueViolation(error) && (await findStartedWith(scopedKey))
    if (!winner) throw error
    return winner
  }
}

async function passOpeningBlocks(id: string): Promise<void> {
  const { db } = runtime()
  await waitForCheck(id, async () => (await db.request.count({ where: { id, submission: 'checking' } })) === 0)
  const refused = await db.request.findFirst({
    where: { id, submission: 'refused' },
    include: { data: { select: { errorDetail: true } } },
  })
  if (!refused) return
  const detail = fromColumn<string>(refused.data?.errorDetail ?? null) ?? undefined
  throw refusalOf(id, {
    code: refused.errorCode ?? '',
    node: refused.errorNode ?? '',
    message: refused.errorMessage ?? '',
    detail,
  })
}

async function findStartedWith(idempotencyKey: string): Promise<string | undefined> {
  const { db, config } = runtime()
  const request = await db.request.findUnique({ where: { idempotencyKey }, select: { id: true, createdAt: true } })
  if (!request || Date.now() - request.createdAt.getTime() < config.idempotencyWindowMs) return request?.id

  await db.request.updateMany({ where: { id: request.id }, data: { idempotencyKey: null } })
  return undefined
}
