// Moves open requests to another version of their workflow.

import { z } from 'zod'
import { type MovePreview, previewMove } from '../../../engine'
import { openStatuses } from '../../../outcomes'
import type { Plan } from '../../../workflow/plan'
import type { Actor } from '../../auth/actor'
import { loadRequest } from '../../db/request-store'
import type { Prisma } from '../../db/types'
import { runtime } from '../../runtime/current'
import { conflict } from '../errors'
import { parseInput, remark, rowNumber } from '../input'
import { type Page, pagingByNumber } from '../paging'
import { findPlan, findWorkflow } from '../workflows/find'
import { retrySteps } from './blocked'
import { type Batch, inBatch } from './bulk'
import { findRequestToOperate, findVisibleRequest } from './find'
import { intervene } from './intervene'
import type { RequestSummary } from './views'

export interface RequestMove extends MovePreview {
  request: RequestSummary
}

const DEED = 'move a request to another version'
const version = z.coerce.number().pipe(rowNumber)
/** With `retry`, its blocked steps are then retried, except those whose outcome is unknown. */
const options = { reason: remark, retry: z.boolean().default(false) }
const many = { from: version, to: version, after: pagingByNumber.after }

export const moveTarget = z.object({ version })

export async function getMovePreview(actor: Actor, id: string, query: unknown): Promise<RequestMove> {
  const request = await findRequestToOperate(actor, id, DEED)
  return preview(request, await findPlan(request.workflow, parseInput(moveTarget, query).version))
}

export const moving = z.strictObject({ version, ...options })

export async function moveRequest(actor: Actor, id: string, input: unknown): Promise<RequestSummary> {
  const request = await findRequestToOperate(actor, id, DEED)
  const given = parseInput(moving, input)
  await move(actor, request, await findPlan(request.workflow, given.version), given)
  return findVisibleRequest(actor, id)
}

export const moveRange = z.object(many)

export async function listMovePreviews(actor: Actor, key: string, query: unknown): Promise<Page<RequestMove>> {
  await findWorkflow(actor, key, 'operate', DEED)
  const { from, to, after } = parseInput(moveRange, query)
  const target = await findPlan(key, to)
  const items: RequestMove[] = []
  const { next } = await inBatch(openOn(key, from), after, async (request) => {
    items.push(await preview(request, target))
  })
  return { items, next }
}

export const movingMany = z.strictObject({ ...many, ...options })

export async function moveRequests(actor: Actor, key: string, input: unknown): Promise<Batch> {
  await findWorkflow(actor, key, 'operate', DEED)
  const given = parseInput(movingMany, input)
  const target = await findPlan(key, given.to)
  return inBatch(openOn(key, given.from), given.after, (request) => move(actor, request, target, given))
}

function openOn(workflowKey: string, versionNumber: number): Prisma.RequestWhereInput {
  return { workflowKey, versionNumber, status: { in: openStatuses } }
}

function refusalBeforeEngine(request: RequestSummary, target: Plan): string | undefined {
  if (request.closedAt !== null) return `It is already ${request.status}.`
  if (request.version === target.version) return 'It is on this version already.'
  return request.isQueued ? 'It is still queued. Move it once it has started.' : undefined
}

async function preview(request: RequestSummary, target: Plan): Promise<RequestMove> {
  const { backend, plans } = runtime()
  const refusal = refusalBeforeEngine(request, target)
  const state = refusal ? undefined : (await loadRequest(backend, request.id))?.state
  if (!state) return { request, steps: [], passed: [], refusals: [refusal ?? 'It has been erased.'] }
  return { request, ...previewMove(await plans.get(request.workflow, state.facts.version), state, target) }
}

async function move(
  actor: Actor,
  request: RequestSummary,
  target: Plan,
  { reason, retry }: { reason: string | null; retry: boolean },
): Promise<void> {
  const refusal = refusalBeforeEngine(request, target)
  if (refusal) throw conflict('cannot_move', refusal)
  await intervene(actor, request, { type: 'move', target, reason })
  if (retry) await retrySteps(actor, request, { status: 'blocked', errorCode: { not: 'outcome_unknown' } }, reason)
}
