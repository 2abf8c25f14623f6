// A closed request never changes. To go on from it, an operator makes a new request that is linked to it.

import { z } from 'zod'
import { type Corrections, fork, unknownVariables, variablesAfter } from '../../../engine'
import { StepFailure } from '../../../nodes/failure'
import { type Field, keepDeclared, settleForm } from '../../../nodes/fields'
import { fileIdsIn } from '../../../nodes/form/cells'
import { formContextOf } from '../../../nodes/request-facts'
import { isObject, type JsonObject, writeJson } from '../../../value'
import type { Plan } from '../../../workflow/plan'
import { type Actor, toPerson } from '../../auth/actor'
import { loadRequest } from '../../db/request-store'
import { runtime } from '../../runtime/current'
import { audit, type Deed } from '../audit/record'
import { conflict, invalid, notFound } from '../errors'
import { corrections, parseInput, remark } from '../input'
import { findLive } from '../workflows/live'
import { requireTakingRequests } from '../workflows/state'
import { addRequest, factsOfNew } from './add'
import { findRequestToOperate, findVisibleRequest, planOf } from './find'
import { type Past, pastBefore } from './past'
import { requireUnpurged } from './purged'
import { getRequest } from './read'
import { requireStepData } from './sight'
import { findStep } from './steps'
import type { RequestSummary, RequestView } from './views'
import { vouchFor } from './vouch'

/** What the new request starts with, unless it is changed. */
export interface ForkPreview {
  version: number
  /** Where it starts. For a step inside a container, that is the container. */
  from: { node: string; name: string }
  /** The steps whose results it takes over, by name. All others run again. */
  carried: string[]
  input: JsonObject
  vars: JsonObject
  /** The form that the input has to fit. */
  fields: Field[]
}

interface Beginning extends Past, Pick<ForkPreview, 'input' | 'vars'> {
  kind: 'forked' | 'continued'
  origin: RequestView
  plan: Plan
}

const DEED = 'fork or continue a request'

export const changes = z.strictObject({ ...corrections, reason: remark })
const atStep = { step: z.string() }

export const forkPoint = z.object(atStep)

export async function previewFork(actor: Actor, id: string, query: unknown): Promise<ForkPreview> {
  const origin = await findClosed(actor, id)
  return toPreview(await forkOf(origin, parseInput(forkPoint, query).step))
}

export const forking = changes.extend(atStep)

/** On the same version, from one of its steps. */
export async function forkRequest(actor: Actor, id: string, input: unknown): Promise<RequestSummary> {
  const origin = await findClosed(actor, id)
  const { step, ...given } = parseInput(forking, input)
  return begin(actor, await forkOf(origin, step), given)
}

export async function previewContinuation(actor: Actor, id: string): Promise<ForkPreview> {
  return toPreview(await continuationOf(await findClosed(actor, id)))
}

/** On the live version, from its Trigger, with the data that the request ended with. */
export async function continueRequest(actor: Actor, id: string, input: unknown = {}): Promise<RequestSummary> {
  const origin = await findClosed(actor, id)
  return begin(actor, await continuationOf(origin), parseInput(changes, input))
}

async function findClosed(actor: Actor, id: string): Promise<RequestView> {
  await requireStepData(actor, await findRequestToOperate(actor, id, DEED), DEED)
  const request = await getRequest(actor, id)
  if (request.closedAt === null)
    throw conflict('request_open', 'This request is still open. Repair it, or cancel it first.')
  await requireUnpurged(id, 'forked or continued')
  requireTakingRequests((await findLive(request.workflow)).state)
  return request
}

async function forkOf(origin: RequestView, stepId: string): Promise<Beginning> {
  const plan = await planOf(origin)
  const past = await pastBefore(plan, await findStep(origin.id, stepId))
  const input = keepDeclared(plan.fields, origin.input)
  try {
    const vars = variablesAfter(past.inheritance.first, past.inheritance.changes)
    return { kind: 'forked', origin, plan, ...past, input, vars }
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error
    throw conflict('cannot_fork', `Its variables at this step cannot be worked out: ${error.fault.message}.`)
  }
}

async function continuationOf(origin: RequestView): Promise<Beginning> {
  if (origin.status !== 'completed' || origin.override) {
    throw conflict('not_completed', 'Only a request that completed can be continued. Fork this one instead.')
  }
  const { plan } = await findLive(origin.workflow)
  const ended = await loadRequest(runtime().backend, origin.id)
  if (!ended) throw notFound('request')

  const input = keepDeclared(plan.fields, { ...origin.input, ...(isObject(origin.output) && origin.output) })
  const finalVars = Object.entries(ended.state.root.vars ?? {}).filter(([name]) => Object.hasOwn(plan.file.vars, name))
  const vars = { ...plan.file.vars, ...Object.fromEntries(finalVars) }
  const past = { carried: [], sentBack: [], cutShort: [], inheritance: { first: vars, changes: [] } }
  return { kind: 'continued', origin, plan, node: plan.start.id, ...past, input, vars }
}

function toPreview({ plan, node, carried, input, vars }: Beginning): ForkPreview {
  return {
    version: plan.version,
    from: { node, name: plan.node(node).name },
    carried: carried.map(({ name }) => name),
    input,
    vars,
    fields: plan.fields,
  }
}

async function begin(
  actor: Actor,
  { origin, plan, ...beginning }: Beginning,
  given: Corrections & { reason: string | null },
): Promise<RequestSummary> {
  // The requester stays the same, so that they can follow it and still cannot approve it.
  const facts = factsOfNew(plan, origin.requester)
  const vars = { ...beginning.vars, ...given.vars }
  const changed = await vouchFor(actor, plan.fields, given.input ?? {}, origin.id)
  const { values: input, problems } = settleForm(
    plan.fields,
    { ...beginning.input, ...changed },
    formContextOf(facts, Date.parse(beginning.kind === 'forked' ? origin.createdAt : facts.startedAt)),
  )
  problems.push(...unknownVariables(plan, vars))
  if (problems.length > 0) throw invalid('invalid_input', problems)

  const cause = { origin: origin.number, by: toPerson(actor), reason: given.reason }
  const forked = fork(plan, { ...beginning, ...cause, facts, input, vars }, runtime().dispatcher.installation)
  const inherited = await filesNamedIn(origin.id, [input, vars, beginning.carried])
  const files = [...new Set([...inherited, ...fileIdsIn(plan.fields, changed)])]
  const deed: Deed = {
    action: 'request_forked',
    workflow: origin.workflow,
    target: origin.id,
    facts: { request: origin.number, how: beginning.kind, as: facts.id },
  }
  await addRequest(plan, forked, {
    files,
    origin: { originId: origin.id, originKind: beginning.kind },
    alongside: (transaction) => audit(transaction, actor, deed),
  })
  return findVisibleRequest(actor, facts.id)
}

/** A fork holds the files that it takes over, so that they outlast the request that it came from. */
async function filesNamedIn(originId: string, takenOver: unknown): Promise<string[]> {
  const held = await runtime().db.fileUse.findMany({ where: { requestId: originId } })
  const text = held.length > 0 ? writeJson(takenOver) : ''
  return held.map(({ fileId }) => fileId).filter((id) => text.includes(id))
}
