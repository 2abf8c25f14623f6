// What can be started. Any signed-in user may start the live version of any active workflow.
import { limits } from '../../../limits'
import type { Plan } from '../../../workflow/plan'
import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { conflict, notFound } from '../errors'
import { parseId, parseInput } from '../input'
import { type Page, pageByText, toPage } from '../paging'
import { canAuthor, reachesWorkflow } from '../rights'
import { stateOf } from './state'
import type { FormSummary, FormView, WorkflowState } from './views'

export interface ListedForm extends FormSummary {
  /** When the viewer last started it, if that is among their latest requests. */
  lastStartedAt: string | null
}

export async function listForms(actor: Actor, query: unknown = {}): Promise<Page<ListedForm>> {
  const { after, limit } = parseInput(pageByText, query)
  // The few that a key is limited to may be anywhere in the list.
  const most = actor.key?.workflows ? Number.MAX_SAFE_INTEGER : limit + 1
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
    rows.filter(({ key }) => reachesWorkflow(actor, key)),
    limit,
    ({ key }) => key,
    (row) => ({ ...row, version: Number(row.version), lastStartedAt: startedAt.get(row.key)?.toISOString() ?? null }),
  )
}

export async function getForm(actor: Actor, key: string): Promise<FormView> {
  const { plan, version, state } = await findLiveVersion(actor, key)
  return { key, name: plan.file.name, description: plan.file.description ?? null, version, state, fields: plan.fields }
}

export async function findLiveVersion(
  actor: Actor,
  key: string,
): Promise<{ plan: Plan; version: number; state: WorkflowState }> {
  if (!reachesWorkflow(actor, key)) throw notFound('workflow')
  const { db, plans } = runtime()
  const workflow = await db.workflow.findUnique({
    where: { key: parseId(key) },
    select: { liveVersion: true, isPaused: true, isArchived: true },
  })
  if (workflow?.liveVersion) {
    return { plan: await plans.get(key, workflow.liveVersion), version: workflow.liveVersion, state: stateOf(workflow) }
  }
  if (workflow && canAuthor(actor)) throw conflict('not_published', 'This workflow has not been published yet.')
  throw notFound('workflow')
}
