import { z } from 'zod'
import { withImplied } from '../../../rights'
import type { WorkflowFile } from '../../../workflow/file'
import type { Actor } from '../../auth/actor'
import { fromColumn, toLabel } from '../../db/text'
import type { Prisma, Workflow } from '../../db/types'
import { runtime } from '../../runtime/current'
import { requireEditor, rightsOnEach, workflowsWith } from '../access/held'
import { parseInput } from '../input'
import { type Page, pagingByText, toPage } from '../paging'
import { containing } from '../search'
import { findStarts } from '../triggers/starts-by'
import { listUses } from './dependencies'
import { findWorkflowToEdit } from './find'
import { keysByName, nameCursor } from './name-order'
import { stateOf } from './state'
import type { WorkflowSummary, WorkflowView } from './views'

export const workflowFilters = z.object({
  ...pagingByText,
  state: z.enum(['active', 'paused', 'archived', 'all']).optional(),
  q: z.string().trim().max(200).transform(toLabel).optional(),
  order: z.enum(['key', 'name']).default('key'),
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
  const { after, limit, state, q, order } = parseInput(workflowFilters, query)
  const contains = q && containing(q)
  const where = {
    key: { in: await workflowsWith(actor, 'edit') },
    ...(state ? inState[state] : { isArchived: false }),
    ...(contains && { OR: [{ key: contains }, { name: contains }, { description: contains }] }),
  }
  const rows = await (order === 'name' ? findByName : findByKey)(where, after, limit + 1)
  const cursorOf = order === 'name' ? nameCursor : ({ key }: WorkflowSummary) => key
  return toPage(await summarize(actor, rows), limit, cursorOf, (summary) => summary)
}

type Listed = Omit<Workflow, 'draft'>

function findByKey(where: Prisma.WorkflowWhereInput, after: string | undefined, take: number): Promise<Listed[]> {
  return runtime().db.workflow.findMany({
    where: { AND: [where, { key: { gt: after } }] },
    omit: { draft: true },
    orderBy: { key: 'asc' },
    take,
  })
}

async function findByName(
  where: Prisma.WorkflowWhereInput,
  after: string | undefined,
  take: number,
): Promise<Listed[]> {
  const { workflow } = runtime().db
  const keys = keysByName(await workflow.findMany({ where, select: { key: true, name: true } }), after, take)
  const rows = await workflow.findMany({ where: { key: { in: keys } }, omit: { draft: true } })
  return rows.sort((left, right) => keys.indexOf(left.key) - keys.indexOf(right.key))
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
