import sql from 'sql-template-tag'
import { initialState } from '../../../engine'
import { isBuiltIn } from '../../../nodes/built-in'
import { settleForm } from '../../../nodes/fields'
import { fileIdsIn } from '../../../nodes/form/cells'
import { formContextOf } from '../../../nodes/request-facts'
import { isObject } from '../../../value'
import { hashOf } from '../../../workflow/hash'
import type { Plan } from '../../../workflow/plan'
import type { Actor } from '../../auth/actor'
import type { Creation } from '../../db/request-store'
import { fromColumn } from '../../db/text'
import { runtime } from '../../runtime/current'
import { conflict, invalid } from '../errors'
import { findLiveVersion } from '../workflows/forms'
import { requireTakingRequests } from '../workflows/state'
import type { WorkflowState } from '../workflows/views'
import { addRequest, factsOfNew } from './add'
import { refuseIfBehindWith } from './overload'
import { refusalOf, waitForCheck } from './submission'
import { findStrangers, vouchFor } from './vouch'

export interface Circumstances extends Pick<Creation, 'alongside'> {
  idempotencyKey?: string
  /** How long that key holds, if not for the installation's usual time. */
  windowMs?: number
}

export interface Taken {
  id: string
  /** An earlier start under the same key made the request. */
  isRepeat: boolean
}

/** Starts a request on the live version. Gives its id once it is on disk, and has passed any opening sync block. */
export async function startRequest(
  actor: Actor,
  key: string,
  input: unknown,
  idempotencyKey?: string,
): Promise<string> {
  const live = await findLiveVersion(actor, key)
  const taken = await takeRequest(actor, live, input, { idempotencyKey })
  if (taken.isRepeat && !(await runtime().db.request.count({ where: { id: taken.id } })))
    throw conflict('request_erased', 'This Idempotency-Key has started a request before, which has since been erased.')
  await passOpeningBlocks(live.plan, taken)
  return taken.id
}

/** The first half of a start: the request is on disk, and its opening sync blocks may still be running. */
export async function takeRequest(
  actor: Actor,
  { plan, state }: { plan: Plan; state: WorkflowState },
  input: unknown,
  { idempotencyKey, windowMs, alongside }: Circumstances,
): Promise<Taken> {
  // One caller's key never finds another's request.
  const scopedKey = idempotencyKey ? hashOf([actor.id, plan.file.key, idempotencyKey]) : undefined
  for (;;) {
    const earlier = scopedKey && (await findStartedWith(scopedKey, windowMs))
    if (earlier) return { id: earlier, isRepeat: true }
    requireTakingRequests(state)
    await refuseIfBehindWith(plan.file.key)
    const id = await runtime().intake.inTurn(plan.file.key, () =>
      create(actor, plan, input, { idempotencyKey: scopedKey, alongside }),
    )
    if (id) return { id, isRepeat: false }
  }
}

/** Gives null if another start under the same key has got in first. */
async function create(actor: Actor, plan: Plan, input: unknown, marks: Circumstances): Promise<string | null> {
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
  const startLimit = isBuiltIn(actor) ? undefined : plan.settings.startLimit
  return (await addRequest(plan, { state, events: [] }, { ...marks, files, startLimit })) ? state.facts.id : null
}

export async function passOpeningBlocks(plan: Plan, { id, isRepeat }: Taken): Promise<void> {
  const mayBeChecked = isRepeat || plan.nodes.some(({ kind }) => kind.container === 'sync')
  if (!mayBeChecked) return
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

async function findStartedWith(
  idempotencyKey: string,
  windowMs = runtime().config.idempotencyWindowMs,
): Promise<string | undefined> {
  const { db, backend } = runtime()
  const uses = await backend.driver.read<{ id: string; createdAt: Date }>(sql`
    SELECT "id", "createdAt" FROM "Request" WHERE "idempotencyKey" = ${idempotencyKey}
    UNION ALL SELECT "requestId", "startedAt" FROM "SpentKey" WHERE "hash" = ${idempotencyKey}`)
  const holding = uses.find(({ createdAt }) => Date.now() - createdAt.getTime() < windowMs)
  if (holding) return holding.id

  for (const { id } of uses) await db.request.updateMany({ where: { id }, data: { idempotencyKey: null } })
  return undefined
}
