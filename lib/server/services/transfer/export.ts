import { z } from 'zod'
import { limits } from '../../../limits'
import type { ConnectionSettings } from '../../../nodes/call/connection'
import { formatBytes } from '../../../value'
import { asIfFrozen } from '../../../workflow/diff/draft'
import { NO_PARTS, type Parts } from '../../../workflow/export/format'
import { type Linked, pack } from '../../../workflow/export/pack'
import { withoutPrivate } from '../../../workflow/export/private'
import type { WorkflowFile } from '../../../workflow/file'
import { fileNameOf, writeWorkflowFile } from '../../../workflow/file-text'
import type { FrozenWorkflow } from '../../../workflow/plan'
import { usesOf } from '../../../workflow/uses'
import type { Actor } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import { runtime } from '../../runtime/current'
import { requireEditor, rightsOnEach } from '../access/held'
import { audit } from '../audit/record'
import { conflict } from '../errors'
import { parseId, parseInput } from '../input'
import { catalogFor } from '../workflows/catalog'
import { edition, findFrozen, resolveEdition } from '../workflows/content'
import { findWorkflowToEdit } from '../workflows/find'
import { parseFile } from '../workflows/save-draft'
import type { ExportedFile } from './views'

export const exporting = z.object({ version: edition.default('draft'), parts: z.stringbool().default(true) })

export async function exportWorkflow(actor: Actor, key: string, query: unknown): Promise<ExportedFile> {
  const workflow = await findWorkflowToEdit(actor, key)
  const { version, parts } = parseInput(exporting, query)
  const which = resolveEdition(workflow, version)
  const frozen = which === 'draft' ? await frozenNow(actor, fromColumn(workflow.draft)) : await findFrozen(key, which)
  const text = parts ? await writeWithParts(actor, frozen) : writeWorkflowFile(withoutPrivate(frozen.file))
  await audit(runtime().db, actor, { action: 'workflow_exported', workflow: key, facts: { version: which } })
  return { name: fileNameOf(key, which === 'draft' ? undefined : which), text }
}

/** For the draft in an editor, which may be ahead of the saved one. */
export async function exportDraft(actor: Actor, input: unknown): Promise<ExportedFile> {
  await requireEditor(actor)
  const file = parseFile(input)
  await findWorkflowToEdit(actor, file.key)
  const text = await writeWithParts(actor, await frozenNow(actor, file))
  await audit(runtime().db, actor, { action: 'workflow_exported', workflow: file.key, facts: { version: 'draft' } })
  return { name: fileNameOf(file.key), text }
}

async function frozenNow(actor: Actor, draft: WorkflowFile): Promise<FrozenWorkflow> {
  return asIfFrozen(draft, await catalogFor(actor, draft))
}

/** Nothing is given out that an import would refuse. */
async function writeWithParts(actor: Actor, root: FrozenWorkflow): Promise<string> {
  const exported = pack(await link(actor, root), await readConnections())
  const { workflows, modules, connections } = exported.parts ?? NO_PARTS
  const isFew = [workflows, modules, connections].every((kind) => Object.keys(kind).length <= limits.partsPerExport)
  const text = isFew ? writeWorkflowFile(exported) : undefined
  if (text && (!exported.parts || Buffer.byteLength(text) <= limits.workflowFileBytes)) return text
  const most = `${formatBytes(limits.workflowFileBytes)} and ${limits.partsPerExport} parts of each kind`
  throw conflict('export_too_large', `An export holds at most ${most}. Use "throughline pull" for a file to each part.`)
}

/** A call that names no version, as a draft's may, gets the live one or else the draft. What the actor may not edit is left out. */
async function link(actor: Actor, root: FrozenWorkflow): Promise<Linked> {
  const { db } = runtime()
  const heldOn = await rightsOnEach(actor)
  const linked = new Map<string, Linked>()

  async function linkCalls(frozen: FrozenWorkflow, callers: string[]): Promise<Linked> {
    const above = [...callers, frozen.file.key]
    const calls: Linked['calls'] = {}
    for (const key of usesOf(frozen.file).workflows.filter((called) => !above.includes(called))) {
      const called = await linkCalled(key, frozen.calls[key]?.version, above)
      if (called) calls[key] = called
    }
    return { ...frozen, calls }
  }

  async function linkCalled(key: string, frozenAt: number | undefined, above: string[]): Promise<Linked | undefined> {
    if (!heldOn(key).has('edit')) return undefined
    const workflow = frozenAt ? null : await db.workflow.findUnique({ where: { key: parseId(key) } })
    const version = frozenAt ?? workflow?.liveVersion
    const id = `${key}@${version}`
    if (!linked.has(id)) {
      const frozen = version
        ? await findFrozen(key, version)
        : workflow && (await frozenNow(actor, fromColumn(workflow.draft)))
      if (frozen) linked.set(id, await linkCalls(frozen, above))
    }
    return linked.get(id)
  }

  return linkCalls(root, [])
}

async function readConnections(): Promise<Parts['connections']> {
  const rows = await runtime().db.connection.findMany({ select: { name: true, title: true, settings: true } })
  return Object.fromEntries(
    rows.map(({ name, title, settings }) => [name, { title, settings: fromColumn<ConnectionSettings>(settings) }]),
  )
}
