// What somebody can start.

import sql, { type Sql } from 'sql-template-tag'
import { limits } from '../../../limits'
import type { Plan } from '../../../workflow/plan'
import type { Actor } from '../../auth/actor'
import type { Workflow } from '../../db/types'
import { runtime } from '../../runtime/current'
import { type Granted, grantedTo, lacking, toHeld, workflowsWith } from '../access/held'
import { conflict, notFound } from '../errors'
import { parseId, parseInput } from '../input'
import { type Page, pageByText, toPage } from '../paging'
import { stateOf } from './state'
import type { FormSummary, FormView, WorkflowState } from './views'

export interface ListedForm extends FormSummary {
  /** When the viewer last started it, if that is among their latest requests. */
  lastStartedAt: string | null
}

export async function listForms(actor: Actor, query: unknown = {}): Promise<Page<ListedForm>> {
  const { after, limit } = parseInput(pageByText, query)
  const keys = await workflowsWith(actor, 'start')
  const startable = keys && new Set(keys)
  // Those that they may start can be anywhere in the list.
  const most = startable ? Number.MAX_SAFE_INTEGER : limit + 1
  const rows = await runtime().db.$queryRaw<FormSummary[]>`
    SELECT w."key", v."name", v."description", v."number" AS "version",
      CASE WHEN w."isPaused" THEN 'paused' ELSE 'active' END AS "state"
    FROM "Workflow" w JOIN "Version" v ON v."workflowKey" = w."key" AND v."number" = w."liveVersion"
    WHERE NOT w."isArchived" AND w."key" > ${after ?? ''} ORDER BY w."key" LIMIT ${most}`
  const latest = await runtime().db.request.findMany({
    where: { requesterId: actor.id },
    select: { workflowKey: true, createdAt: true },
    orderBy: { number: 'desc' },
    take: limits.recentRequests,
  })
  const startedAt = new Map(latest.toReversed().map(({ workflowKey, createdAt }) => [workflowKey, createdAt]))
  return toPage(
    rows.filter(({ key }) => startable?.has(key) ?? true),
    limit,
    ({ key }) => key,
    (row) => ({ ...row, version: Number(row.version), lastStartedAt: startedAt.get(row.key)?.toISOString() ?? null }),
  )
}

export async function getForm(actor: Actor, key: string): Promise<FormView> {
  const { plan, version, state } = await findLiveVersion(actor, key)
  return { key, name: plan.file.name, description: plan.file.description ?? null, version, state, fields: plan.fields }
}

export interface LiveVersion {
  plan: Plan
  version: number
  state: WorkflowState
}

/** For somebody who is about to start it. */
export async function findLiveVersion(actor: Actor, key: string): Promise<LiveVersion> {
  const row = await readLiveRow(key, grantedTo(actor, sql`w."key"`))
  const held = toHeld(actor, key, row?.granted ?? null)
  const live = row && held.size > 0 ? await toLiveVersion(key, row) : null
  if (live === 'unpublished' && held.has('edit')) {
    throw conflict('not_published', 'This workflow has not been published yet.')
  }
  if (!live || live === 'unpublished') throw notFound('workflow')
  if (!held.has('start')) throw lacking('start', 'start a request')
  return live
}

export async function readLiveVersion(key: string): Promise<LiveVersion | 'unpublished' | null> {
  const row = await readLiveRow(key, sql`NULL`)
  return row ? toLiveVersion(key, row) : null
}

type LiveRow = Pick<Workflow, 'liveVersion' | 'isPaused' | 'isArchived'> & { granted: Granted }

async function readLiveRow(key: string, granted: Sql): Promise<LiveRow | undefined> {
  const [row] = await runtime().backend.driver.read<LiveRow>(sql`
    SELECT w."liveVersion", w."isPaused", w."isArchived", ${granted} AS "granted"
    FROM "Workflow" w WHERE w."key" = ${parseId(key)}`)
  return row
}

async function toLiveVersion(key: string, row: LiveRow): Promise<LiveVersion | 'unpublished'> {
  const { liveVersion: version } = row
  return version ? { plan: await runtime().plans.get(key, version), version, state: stateOf(row) } : 'unpublished'
}
