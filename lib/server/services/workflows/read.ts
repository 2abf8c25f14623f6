import { z } from 'zod'
import { withImplied } from '../../../rights'
import type { WorkflowFile } from '../../../workflow/file'
import type { Actor } from '../../auth/actor'
import { fromColumn, toLabel } from '../../db/text'
import type { Workflow } from '../../db/types'
import { runtime } from '../../runtime/current'
import { requireEditor, rightsOnEach, workflowsWith } from '../access/held'
import { parseInput } from '../input'
import { type Page, pagingByText, toPage } from '../paging'
import { containing } from '../search'
import { findStarts } from '../triggers/starts-by'
import { listUses } from './dependencies'
import { findWorkflowToEdit } from './find'
import { stateOf } from './state'
import type { WorkflowSummary, WorkflowView } from './views'

export const workflowFilters = z.object({
  ...pagingByText,
  state: z.enum(['active', 'paused', 'archived', 'all']).optional(),
  q: z.string().trim().max(200).transform(toLabel).optional(),
})

const inState = {
  active: { isArchived: false, isPaused: false },
  paused: { isArchived: false, isPaused: true },
  archived: { isArchived: true },
  all: {},
}

/** Without a `state`, all but the archived. */
export async function listWorkflows(actor: Actor, query: unknown = {}): Promise<Page<WorkflowSummary>> {
  await requireEditor(actor)
  const { after, limit, state, q } = parseInput(workflowFilters, query)
  const contains = q && containing(q)
  const rows = await runtime().db.workflow.findMany({
    where: {
      key: { gt: after, in: await workflowsWith(actor, 'edit') },
      ...(state ? inState[state] : { isArchived: false }),
      ...(contains && { OR: [{ key: contains }, { name: contains }, { description: contains }] }),
    },
    omit: { draft: true },
    orderBy: { key: 'asc' },
    take: limit + 1,
  })
  return toPage(
    await summarize(actor, rows),
    limit,
    ({ key }) => key,
    (summary) => summary,
  )
}

export async function getWorkflow(actor: Actor, key: string): Promise<WorkflowView> {
  const workflow = await findWorkflowToEdit(actor, key)
  return { ...(await summaryOf(actor, workflow)), draft: fromColumn<WorkflowFile>(workflow.draft) }
}

export async function summaryOf(actor: Actor, workflow: Omit<Workflow, 'draft'>): Promise<WorkflowSummary> {
  return (await summarize(actor, [workflow]))[0] as WorkflowSummary
}

async function summarize(actor: Actor, workflows: Omit<Workflow, 'draft'>[]): Promise<WorkflowSummary[]> {
  const versionsOfDrafts = await runtime().db.version.findMany({
    where: {
      workflowKey: { in: workflows.map(({ key }) => key) },
      fileHash: { in: workflows.map(({ draftHash }) => draftHash) },
    },
    select: { workflowKey: true, number: true },
  })
  const sameAsDraft = new Set(versionsOfDrafts.map(({ workflowKey, number }) => `${workflowKey}@${number}`))
  const outdated = new Set((await listUses()).filter((use) => use.isOutdated).map((use) => use.workflow))
  const startsOf = await findStarts(workflows.map(({ key }) => key))
  const heldOn = await rightsOnEach(actor)
  return workflows.map(({ key, name, description, liveVersion, revision, updatedAt, ...flags }) => ({
    key,
    name,
    description,
    state: stateOf(flags),
    liveVersion,
    hasUnpublishedChanges: !sameAsDraft.has(`${key}@${liveVersion}`),
    hasOutdatedParts: outdated.has(key),
    ...startsOf(key),
    rights: withImplied([...heldOn(key)]),
    revision,
    updatedAt: updatedAt.toISOString(),
  }))
}
