// Imports an export. All that can refuse it is asked first, and sending it again takes up one that was cut off.

import { z } from 'zod'
import { keySchema } from '../../../nodes/settings'
import { withPrivateOf } from '../../../workflow/export/private'
import type { WorkflowFile } from '../../../workflow/file'
import type { Actor } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import { requireEditor } from '../access/held'
import { invalid, ServiceError } from '../errors'
import { rowNumber } from '../input'
import { saveModule } from '../modules'
import { requireAuthor } from '../rights'
import { importWorkflow } from '../workflows/create'
import { findWorkflowToEdit } from '../workflows/find'
import { summaryOf } from '../workflows/read'
import { saveDraft, staleDraft } from '../workflows/save-draft'
import { requireUnarchived } from '../workflows/state'
import type { WorkflowSummary } from '../workflows/views'
import { equipConnection } from './connections'
import { type FoundPart, type ImportPlan, importPreviewing, parseImport, planImport } from './preview'
import { publishSubworkflows } from './publish-parts'
import type { ImportedPart, ImportResult } from './views'

const destination = z.strictObject({
  key: keySchema,
  revision: rowNumber.optional(),
  /** False for a draft that is open in an editor, which then puts the file there itself. */
  save: z.boolean().default(true),
})

export const importing = importPreviewing.extend({
  /** The workflow whose draft it replaces. Without one it is a new workflow. */
  into: destination.optional(),
  /** The ids of the parts that may replace what is here. */
  replace: z.array(z.string()).default([]),
  /** Whether to publish the sub-workflows. The workflow itself never is. */
  publish: z.boolean().default(false),
  /** From the preview: the import is refused if a part has changed here since. */
  seen: z.string().optional(),
})

export type ImportChoices = Omit<z.input<typeof importing>, 'file'>
type Destination = z.infer<typeof destination>

export async function runImport(actor: Actor, input: unknown): Promise<ImportResult> {
  await requireEditor(actor)
  const { into, replace, publish, seen, ...asked } = parseImport(importing, input)
  const plan = await planImport(actor, asked)
  if (seen !== undefined && seen !== plan.seen) {
    const message = 'A sub-workflow or module has been changed here since the preview. Look at it again.'
    throw new ServiceError(412, { code: 'stale_preview', message })
  }
  for (const id of replace) requireReplaceable(plan, id)
  const makesOrShares = ({ id, kind, status }: FoundPart): boolean =>
    status === 'new' || (kind === 'module' && replace.includes(id))
  if (!into || plan.parts.some(makesOrShares)) requireAuthor(actor)
  const saveWorkflow = into ? await prepareReplacing(actor, plan, into) : () => importWorkflow(actor, plan.file)

  const parts: ImportedPart[] = []
  for (const part of plan.parts) parts.push(await savePart(actor, plan, part, replace.includes(part.id)))
  const workflow = await saveWorkflow()

  const kept = new Set(parts.filter(({ outcome }) => outcome === 'kept').map(({ id }) => id))
  const taken = plan.subworkflows.filter(({ file }) => !kept.has(`workflow/${file.key}`))
  const files = [{ ...plan.file, key: workflow.key }, ...taken.map(({ file }) => file)]
  for (const { use } of plan.connections) if (use) await equipConnection(actor, use, plan.content, files)

  return {
    workflow,
    file: into?.save === false ? { ...plan.file, key: into.key, $schema: undefined } : null,
    parts: publish ? await publishSubworkflows(actor, plan, parts) : parts,
    connections: plan.connections,
  }
}

function requireReplaceable({ parts }: ImportPlan, id: string): void {
  const part = parts.find((found) => found.id === id)
  if (part && (part.canReplace || part.status !== 'different')) return
  const message = part
    ? `"${part.name}" is archived here, or not yours to edit, so it cannot be replaced`
    : `The file has no part "${id}"`
  throw invalid('invalid_input', [{ field: 'replace', message }])
}

async function prepareReplacing(
  actor: Actor,
  plan: ImportPlan,
  { key, revision, save }: Destination,
): Promise<() => Promise<WorkflowSummary>> {
  const workflow = await findWorkflowToEdit(actor, key)
  requireUnarchived(workflow)
  if (plan.subworkflows.some(({ file }) => file.key === key)) {
    throw invalid('invalid_input', [{ field: 'into', message: `The file calls "${key}", so it cannot be its draft` }])
  }
  if (!save) return () => summaryOf(actor, workflow)
  if (revision !== undefined && revision !== workflow.revision) throw staleDraft()
  const file = withPrivateOf(fromColumn<WorkflowFile>(workflow.draft), { ...plan.file, key })
  return () => saveDraft(actor, key, file, workflow.revision)
}

async function savePart(actor: Actor, plan: ImportPlan, part: FoundPart, mayReplace: boolean): Promise<ImportedPart> {
  const { id, kind, key, name, status, revision } = part
  const outcome = ({ new: 'added', same: 'same', different: mayReplace ? 'replaced' : 'kept' } as const)[status]
  const imported = { id, kind, key, name, outcome, version: null, problems: [] }
  if (outcome === 'same' || outcome === 'kept') return imported

  const file = plan.subworkflows.find(({ label }) => label === key)?.file
  if (kind === 'module' || !file) await saveModule(actor, key, { code: plan.content.modules[key], revision })
  else if (outcome === 'added') await saveDraft(actor, key, file, revision)
  else {
    const draft = fromColumn<WorkflowFile>((await findWorkflowToEdit(actor, key)).draft)
    await saveDraft(actor, key, withPrivateOf(draft, file), revision)
  }
  return imported
}
