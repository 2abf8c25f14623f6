// Publishes an import's sub-workflows, each with what it froze where it came from, so that it gets the same hash.

import { checkWorkflow, type Problem } from '../../../checks'
import { operationKey } from '../../../nodes/call/operation'
import type { CallableWorkflow, Catalog } from '../../../workflow/catalog'
import type { Unpacked } from '../../../workflow/export/pack'
import { withPrivateOf } from '../../../workflow/export/private'
import type { WorkflowFile } from '../../../workflow/file'
import { hashWorkflow } from '../../../workflow/hash'
import type { Actor } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import { findFailingScenarios } from '../trials/scenarios'
import { catalogFor } from '../workflows/catalog'
import { findWorkflowToEdit } from '../workflows/find'
import { makeLive } from '../workflows/make-live'
import { addVersion } from '../workflows/publish'
import type { ImportPlan } from './preview'
import type { ImportedPart } from './views'

const NOTE = 'Imported'
const MAY_NOT_PUBLISH: Problem = { code: 'forbidden', node: null, message: 'You may not publish it here.' }

export async function publishSubworkflows(
  actor: Actor,
  plan: ImportPlan,
  parts: ImportedPart[],
): Promise<ImportedPart[]> {
  const results = new Map(parts.map((part) => [part.id, part]))
  const kept = keptHere(plan, parts)
  const made = new Map<string, CallableWorkflow>()
  const failed = new Set<string>()

  for (const called of toPublish(plan, kept)) {
    const { key, name } = called.file
    const part = results.get(`workflow/${key}`) as ImportedPart
    const goesLive = called.label === key
    const workflow = await findWorkflowToEdit(actor, key)
    const draft = fromColumn<WorkflowFile>(workflow.draft)
    const file = withPrivateOf(draft, { ...called.file, $schema: undefined })
    const catalog = withWhatItFroze(await catalogFor(actor, file), called, made, kept)

    const awaited = Object.values(called.calls).find((label) => failed.has(label))
    const obstacle = workflow.held.has('publish') ? awaited && waitingFor(awaited) : MAY_NOT_PUBLISH
    const problems = obstacle ? [obstacle] : await problemsOf(actor, file, catalog, draft)
    if (problems.length > 0) {
      failed.add(called.label)
      results.set(part.id, { ...part, problems: [...part.problems, ...problems] })
      continue
    }
    const { version, hash, traits, isNew } = await addVersion(actor, file, catalog, NOTE)
    made.set(called.label, { name, version, hash, ...traits })
    if (!goesLive) continue
    await makeLive(key, version, { by: actor, kind: isNew ? 'published' : 'republished', note: NOTE })
    results.set(part.id, { ...part, version })
  }
  return [...results.values()]
}

/** The ids of what differs and stays as it is here. Callers take that, whichever version they had frozen. */
function keptHere({ connections }: ImportPlan, parts: ImportedPart[]): Set<string> {
  return new Set([
    ...parts.filter(({ outcome }) => outcome === 'kept').map(({ id }) => id),
    ...connections.flatMap(({ use, operations }) =>
      operations.different.map((id) => `operation/${operationKey(use ?? '', id)}`),
    ),
  ])
}

/** Those that are not live yet, and the other versions that they call. */
function toPublish({ subworkflows, parts }: ImportPlan, kept: Set<string>): Unpacked[] {
  const pending = parts.filter(
    ({ kind, status, isPublished }) => kind === 'workflow' && (status !== 'same' || !isPublished),
  )
  const labels = new Set(pending.filter(({ id }) => !kept.has(id)).map(({ key }) => key))
  for (const { label, calls } of subworkflows.toReversed()) {
    for (const [key, called] of labels.has(label) ? Object.entries(calls) : []) {
      if (called !== key && !kept.has(`workflow/${key}`)) labels.add(called)
    }
  }
  return subworkflows.filter(({ label }) => labels.has(label))
}

function withWhatItFroze(
  catalog: Catalog,
  { calls, froze }: Unpacked,
  made: Map<string, CallableWorkflow>,
  kept: Set<string>,
): Catalog {
  const unlessKept = <Value>(kind: string, frozen: Record<string, Value> = {}): Record<string, Value> =>
    Object.fromEntries(Object.entries(frozen).filter(([name]) => !kept.has(`${kind}/${name}`)))
  const versions = Object.entries(calls).flatMap(([key, label]) => (made.has(label) ? [[key, made.get(label)]] : []))
  return {
    ...catalog,
    workflows: { ...catalog.workflows, ...Object.fromEntries(versions) },
    modules: { ...catalog.modules, ...unlessKept('module', froze?.modules) },
    operations: { ...catalog.operations, ...unlessKept('operation', froze?.operations) },
  }
}

/** Scenarios are about the draft, and say nothing of another version. */
async function problemsOf(actor: Actor, file: WorkflowFile, catalog: Catalog, draft: WorkflowFile): Promise<Problem[]> {
  const { problems } = checkWorkflow(file, catalog)
  const isDraft = hashWorkflow(file) === hashWorkflow(draft)
  return problems.length > 0 || !isDraft ? problems : findFailingScenarios(actor, file, catalog)
}

function waitingFor(label: string): Problem {
  return { code: 'subworkflow', node: null, message: `It calls "${label}", which could not be published.` }
}
