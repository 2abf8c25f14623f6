// What the draft and the versions hold: to read, compare and restore.

import { z } from 'zod'
import { diffWorkflows, type WorkflowDiff } from '../../../workflow/diff'
import { asIfFrozen } from '../../../workflow/diff/draft'
import type { WorkflowFile } from '../../../workflow/file'
import type { FrozenWorkflow } from '../../../workflow/plan'
import { restoredInto } from '../../../workflow/restore'
import type { Actor } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import type { Workflow } from '../../db/types'
import { runtime } from '../../runtime/current'
import { conflict, notFound } from '../errors'
import { parseInput, rowNumber } from '../input'
import { catalogFor } from './catalog'
import { findWorkflowToEdit } from './find'
import { saveDraft } from './save-draft'
import type { WorkflowSummary } from './views'

type Edition = number | 'draft'

export const edition = z.string().regex(/^(draft|live|\d{1,9})$/, 'must be "draft", "live" or the number of a version')

export async function getVersion(
  actor: Actor,
  key: string,
  version: string,
): Promise<FrozenWorkflow & { version: number }> {
  const which = resolveEdition(await findWorkflowToEdit(actor, key), version)
  if (which === 'draft') throw notFound('version')
  return { version: which, ...(await findFrozen(key, which)) }
}

export const comparing = z.object({ from: edition.default('live'), to: edition.default('draft') })

export async function compareVersions(
  actor: Actor,
  key: string,
  query: unknown,
): Promise<WorkflowDiff & { from: Edition; to: Edition }> {
  const workflow = await findWorkflowToEdit(actor, key)
  const asked = parseInput(comparing, query)
  const [from, to] = [resolveEdition(workflow, asked.from), resolveEdition(workflow, asked.to)]
  const draft = fromColumn<WorkflowFile>(workflow.draft)
  const contentOf = async (which: Edition): Promise<FrozenWorkflow> =>
    which === 'draft' ? asIfFrozen(draft, await catalogFor(actor, draft)) : findFrozen(key, which)
  return { from, to, ...diffWorkflows(await contentOf(from), await contentOf(to)) }
}

export const restoring = z.strictObject({ version: rowNumber, revision: rowNumber.optional() })

/** Replaces the draft. The live version stays. */
export async function restoreVersion(actor: Actor, key: string, input: unknown): Promise<WorkflowSummary> {
  const workflow = await findWorkflowToEdit(actor, key)
  const { version, revision = workflow.revision } = parseInput(restoring, input)
  const { file } = await findFrozen(key, version)
  return saveDraft(actor, key, restoredInto(fromColumn<WorkflowFile>(workflow.draft), file), revision)
}

export function resolveEdition({ liveVersion }: Workflow, name: string): Edition {
  if (!edition.safeParse(name).success) throw notFound('version')
  if (name !== 'live') return name === 'draft' ? name : Number(name)
  if (liveVersion === null) throw conflict('not_published', 'This workflow has not been published yet.')
  return liveVersion
}

export async function findFrozen(workflowKey: string, number: number): Promise<FrozenWorkflow> {
  const found = await runtime().db.version.findFirst({ where: { workflowKey, number }, select: { content: true } })
  if (!found) throw notFound('version')
  return fromColumn<FrozenWorkflow>(found.content)
}
