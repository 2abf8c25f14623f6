import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { ModuleView } from '../../server/services/modules'
import type { WorkflowSummary, WorkflowView } from '../../server/services/workflows/views'
import { tryCompileModule } from '../../workflow/catalog'
import { withoutPrivate, withPrivateOf } from '../../workflow/export/private'
import type { WorkflowFile } from '../../workflow/file'
import { fileNameOf, writeWorkflowFile } from '../../workflow/file-text'
import { usesOf } from '../../workflow/uses'
import { fetchWorkflow, isKey, requireKey } from '../arguments'
import { writeText } from '../disk'
import { EXIT, type Outcome } from '../outcome'
import { Server } from '../server'
import { conflictOver, fingerprintOf, listTransfers, SyncRecord, type Transfer } from '../sync-record'
import { modulePath, Workspace } from '../workspace'

interface Download extends Transfer {
  remote: string
  /** Undefined where the path holds nothing, or something else. */
  local: string | undefined
  text: string
}

export async function pull(keys: string[], { dir, force }: { dir: string; force: boolean }): Promise<Outcome> {
  const server = new Server()
  const record = new SyncRecord(dir, server.url)
  const workspace = new Workspace()
  const drafts = await fetchDrafts(server, keys)
  const downloads: Download[] = []
  for (const draft of drafts) downloads.push(await prepareWorkflow(workspace, dir, draft))
  for (const [name, code] of await fetchModules(server, drafts))
    downloads.push(prepareModule(workspace, dir, name, code))

  const judged = downloads.map((download) => ({
    ...download,
    outcome: judge(download, record.get(download.id), force),
  }))
  const conflicts = judged
    .filter(({ outcome }) => outcome === 'conflict')
    .map((download) => ({ id: download.id, path: download.path, cause: causeOf(download, record) }))
  if (conflicts.length > 0) {
    throw conflictOver(conflicts, 'pulled', 'Commit your files, overwrite them with --force, and merge with git.')
  }

  for (const { id, path, remote, text, outcome } of judged) {
    if (outcome === 'created' || outcome === 'updated') writeText(path, text)
    record.set(id, remote)
  }
  const items = judged.map(({ id, path, outcome }) => ({ id, path, outcome }))
  return {
    exit: EXIT.ok,
    json: { items },
    lines: items.length > 0 ? listTransfers(items) : ['The server has no workflows.'],
  }
}

/** A file is `ahead` if it alone has changed, and is left as it is. */
function judge({ path, local, remote }: Download, base: string | undefined, force: boolean): string {
  if (local === remote) return 'unchanged'
  if (!existsSync(path)) return 'created'
  if (force || (local !== undefined && local === base)) return 'updated'
  return local !== undefined && remote === base ? 'ahead' : 'conflict'
}

function causeOf({ id, local }: Download, record: SyncRecord): string {
  if (local === undefined) return `It is in the way of ${id}: it holds something else, or cannot be read.`
  return record.get(id)
    ? 'It has been changed both here and on the server.'
    : 'The server has other content, and it was never pulled into this folder or pushed from it.'
}

/** With all that they call. Without keys, every workflow that is not archived. */
async function fetchDrafts(server: Server, asked: string[]): Promise<WorkflowFile[]> {
  const keys = new Set(
    asked.length > 0 ? asked : (await server.list<WorkflowSummary>('/workflows')).map(({ key }) => key),
  )
  const drafts: WorkflowFile[] = []
  for (const key of keys) {
    const found = asked.includes(key)
      ? await fetchWorkflow(server, key)
      : await server.find<WorkflowView>(`/workflows/${requireKey(key)}`)
    if (!found) continue
    drafts.push({ ...found.draft, key })
    for (const called of usesOf(found.draft).workflows.filter(isKey)) keys.add(called)
  }
  return drafts
}

async function fetchModules(server: Server, drafts: WorkflowFile[]): Promise<Map<string, string>> {
  const names = new Set(drafts.flatMap((draft) => usesOf(draft).modules))
  const modules = new Map<string, string>()
  for (const name of names) {
    const found = isKey(name) && (await server.find<ModuleView>(`/modules/${name}`))
    if (!found) continue
    modules.set(name, found.code)
    const compiled = tryCompileModule(found.code)
    if ('imports' in compiled) for (const imported of compiled.imports) names.add(imported)
  }
  return modules
}

async function prepareWorkflow(workspace: Workspace, folder: string, draft: WorkflowFile): Promise<Download> {
  const found = await workspace.findWorkflow(folder, draft.key)
  const here = found?.parts ? undefined : found
  const shared = withoutPrivate(draft)
  return {
    id: `workflow/${draft.key}`,
    path: here?.path ?? join(folder, fileNameOf(draft.key)),
    remote: fingerprintOf(draft),
    local: here && fingerprintOf(here.file),
    text: writeWorkflowFile(here ? { ...withPrivateOf(here.file, shared), $schema: here.file.$schema } : shared),
  }
}

function prepareModule(workspace: Workspace, folder: string, name: string, code: string): Download {
  const here = workspace.findModule(folder, name)
  const path = here?.path ?? modulePath(folder, name)
  return {
    id: `module/${name}`,
    path,
    remote: fingerprintOf(code),
    local: here && fingerprintOf(here.code),
    text: code,
  }
}
