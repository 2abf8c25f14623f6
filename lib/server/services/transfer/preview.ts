// What an import would find here. It changes nothing.

import { z } from 'zod'
import { ExpressionError } from '../../../expression'
import { keySchema } from '../../../nodes/settings'
import { isObject } from '../../../value'
import { tryCompileModule } from '../../../workflow/catalog'
import { diffWorkflows, isEmptyDiff } from '../../../workflow/diff'
import { summarizeDiff } from '../../../workflow/diff/summary'
import { exportSchema, NO_PARTS, type Parts } from '../../../workflow/export/format'
import { type Unpacked, unpack, withConnectionsNamed } from '../../../workflow/export/pack'
import { withPrivateOf } from '../../../workflow/export/private'
import type { WorkflowFile } from '../../../workflow/file'
import { nameInFile } from '../../../workflow/file-text'
import { hashVersion } from '../../../workflow/freeze'
import { hashOf, hashWorkflow } from '../../../workflow/hash'
import { standingAlone } from '../../../workflow/plan'
import type { Actor } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import type { Workflow } from '../../db/types'
import { runtime } from '../../runtime/current'
import { requireEditor, rightsOn } from '../access/held'
import { invalid } from '../errors'
import { parseInput } from '../input'
import { findFrozen } from '../workflows/content'
import { previewConnections } from './connections'
import type { ImportPreview, PartPreview } from './views'

const NOT_THEIRS = 'A workflow that you may not edit has this key here.'

export const importPreviewing = z.strictObject({
  file: exportSchema,
  /** The connection to use here, by the name that the file has for it. One that is left out is granted to nothing. */
  connections: z.record(keySchema, keySchema).default({}),
})

export interface FoundPart extends PartPreview {
  /** Of what is here, or 0. */
  revision: number
}

export interface ImportPlan extends ImportPreview {
  file: WorkflowFile
  content: Parts
  /** Each comes after those that it calls. */
  subworkflows: Unpacked[]
  parts: FoundPart[]
}

export async function previewImport(actor: Actor, input: unknown): Promise<ImportPreview> {
  await requireEditor(actor)
  const { parts, connections, seen } = await planImport(actor, parseImport(importPreviewing, input))
  return { parts: parts.map(({ revision: _, ...part }) => part), connections, seen }
}

export function parseImport<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const file = isObject(input) ? input.file : undefined
  return parseInput(schema, input, (path) => nameInFile(file, path.replace(/^file\./, '')))
}

export async function planImport(actor: Actor, asked: z.infer<typeof importPreviewing>): Promise<ImportPlan> {
  const connections = await previewConnections(actor, asked.file.parts ?? NO_PARTS, asked.connections)
  const { file, parts: content } = withConnectionsNamed(asked.file, asked.connections)
  const subworkflows = unpack(content)
  requireParsing([content.modules, ...subworkflows.map(({ froze }) => froze?.modules ?? {})])
  const parts = [...(await compareWorkflows(actor, subworkflows)), ...(await compareModules(content.modules))]
  const seen = hashOf(parts.map(({ id, revision, status }) => [id, revision, status === 'new']))
  return { file, content, subworkflows, parts, connections, seen }
}

function requireParsing(moduleSets: Parts['modules'][]): void {
  for (const [name, code] of moduleSets.flatMap(Object.entries)) {
    const compiled = tryCompileModule(code)
    if (!(compiled instanceof ExpressionError)) continue
    const message = `The module "${name}" does not parse: ${compiled.message}`
    throw invalid('syntax', [{ field: `parts.modules.${name}`, message }])
  }
}

async function compareModules(modules: Parts['modules']): Promise<FoundPart[]> {
  const rows = await runtime().db.module.findMany({
    where: { name: { in: Object.keys(modules) } },
    omit: { code: true },
  })
  return Object.entries(modules).map(([name, code]) => {
    const here = rows.find((row) => row.name === name)
    const status = here ? (here.hash === hashOf(code) ? 'same' : 'different') : 'new'
    const canReplace = status === 'different'
    return {
      id: `module/${name}`,
      kind: 'module',
      key: name,
      name,
      status,
      canReplace,
      isPublished: false,
      detail: canReplace ? 'Its code differs. Other workflows take up new code when they are next published.' : null,
      revision: here?.revision ?? 0,
    }
  })
}

async function compareWorkflows(actor: Actor, subworkflows: Unpacked[]): Promise<FoundPart[]> {
  const hashes = new Map<string, string>()
  const found: FoundPart[] = []
  for (const { label, modules, operations, ...called } of subworkflows) {
    const { key, name } = called.file
    const here = await runtime().db.workflow.findUnique({ where: { key } })
    const file = here ? withPrivateOf(fromColumn<WorkflowFile>(here.draft), called.file) : called.file
    const calls = Object.entries(called.calls).map(([callee, at]) => [callee, { version: 0, hash: hashes.get(at) }])
    const hash = hashVersion({ file, modules, operations, calls: Object.fromEntries(calls) })
    hashes.set(label, hash)
    if (label !== key) continue

    const mayEdit = (await rightsOn(actor, key)).has('edit')
    const detail = here && (mayEdit ? await differenceTo(here, file, hash) : NOT_THEIRS)
    found.push({
      id: `workflow/${key}`,
      kind: 'workflow',
      key,
      name,
      detail,
      status: here ? (detail ? 'different' : 'same') : 'new',
      canReplace: Boolean(detail) && mayEdit && !here?.isArchived,
      isPublished: Boolean(here?.liveVersion),
      revision: here?.revision ?? 0,
    })
  }
  return found
}

/** Callers get the live version, so that is what counts where there is one. */
async function differenceTo(here: Workflow, file: WorkflowFile, hash: string): Promise<string | null> {
  const { key, liveVersion, draftHash, isArchived } = here
  if (isArchived) return 'It is archived here, and cannot be called until it is unarchived.'
  if (liveVersion === null) {
    if (draftHash === hashWorkflow(file)) return null
    return `Against its draft: ${summarize(fromColumn(here.draft), file)}. Replacing loses that draft.`
  }
  const live = await findFrozen(key, liveVersion)
  if (hashVersion(live) === hash) return null
  const liveHash = hashWorkflow(live.file)
  const summary = liveHash === hashWorkflow(file) ? 'only the parts that it uses differ' : summarize(live.file, file)
  const losesEdits = draftHash !== liveHash && draftHash !== hashWorkflow(file)
  return `Against version ${liveVersion}: ${summary}.${losesEdits ? ' Replacing loses its unpublished changes.' : ''}`
}

function summarize(before: WorkflowFile, after: WorkflowFile): string {
  const diff = diffWorkflows(standingAlone(before), standingAlone(after))
  return isEmptyDiff(diff) ? 'it is written differently, but works alike' : summarizeDiff(diff)
}
