import { dirname } from 'node:path'
import type { ModuleView } from '../../server/services/modules'
import type { WorkflowView } from '../../server/services/workflows/views'
import { withPrivateOf } from '../../workflow/export/private'
import { hashWorkflow } from '../../workflow/hash'
import { memoize } from '../../workflow/memoize'
import { familyOf, faultsOfModules, type Member, repeatedKeys } from '../family'
import { fromFault, unreadable } from '../findings'
import { CliError, EXIT, type Outcome, usageError } from '../outcome'
import { Server } from '../server'
import { conflictOver, fingerprintOf, listTransfers, SyncRecord, type Transfer } from '../sync-record'
import { type LocalModule, Workspace } from '../workspace'

interface Upload extends Transfer {
  folder: string
  local: string
  remote: string | undefined
  isSame: boolean
  send(): Promise<unknown>
}

export async function push(paths: string[], { force }: { force: boolean }): Promise<Outcome> {
  const family = await readFamily(paths)
  const server = new Server()
  const recordOf = memoize((folder) => new SyncRecord(folder, server.url))
  const uploads = await prepare(server, family)

  const conflicts = uploads.flatMap(({ id, path, folder, local, remote }) => {
    const base = recordOf(folder).get(id)
    if (force || remote === undefined || remote === local || remote === base) return []
    const cause = base
      ? 'It has been changed on the server since the last pull or push.'
      : 'The server has other content, and it was never pulled into this folder or pushed from it.'
    return { id, path, cause }
  })
  if (conflicts.length > 0) throw conflictOver(conflicts, 'pushed', 'Pull first, or overwrite the server with --force.')

  const items: (Transfer & { outcome: string })[] = []
  for (const { id, path, folder, local, remote, isSame, send } of uploads) {
    if (!isSame) await send().catch(stopAt(path, items))
    recordOf(folder).set(id, local)
    items.push({ id, path, outcome: isSame ? 'unchanged' : remote === undefined ? 'created' : 'updated' })
  }
  return { exit: EXIT.ok, json: { items }, lines: listTransfers(items) }
}

async function readFamily(paths: string[]): Promise<Member[]> {
  const workspace = new Workspace()
  const family = await familyOf(workspace, await workspace.open(paths))
  const faults = [...workspace.faults, ...repeatedKeys(family), ...faultsOfModules(family)]
  if (faults.length > 0) throw unreadable(faults)
  const exported = family.find(({ parts }) => parts)
  if (exported)
    throw usageError(`${exported.path} is an export, with parts of its own. Use "throughline import" for it.`)
  return family
}

/** Modules first, and then each workflow after those that it calls. */
async function prepare(server: Server, family: Member[]): Promise<Upload[]> {
  const modules = new Map<string, LocalModule & { folder: string }>()
  for (const member of family) {
    for (const [name, module] of member.modules) {
      const first = modules.get(name) ?? { ...module, folder: dirname(member.path) }
      if (first.code !== module.code) {
        throw unreadable([fromFault(module.path, { message: `${first.path} is another module of the same name.` })])
      }
      modules.set(name, first)
    }
  }
  const uploads: Upload[] = []
  for (const [name, module] of modules) uploads.push(await prepareModule(server, name, module))
  for (const member of family) uploads.push(await prepareWorkflow(server, member))
  return uploads
}

async function prepareModule(server: Server, name: string, module: LocalModule & { folder: string }): Promise<Upload> {
  const { path, folder, code } = module
  const there = await server.find<ModuleView>(`/modules/${name}`)
  const [local, remote] = [fingerprintOf(code), there && fingerprintOf(there.code)]
  const send = (): Promise<unknown> => server.send('PUT', `/modules/${name}`, { code, revision: there?.revision ?? 0 })
  return { id: `module/${name}`, path, folder, local, remote, isSame: local === remote, send }
}

async function prepareWorkflow(server: Server, { path, file }: Member): Promise<Upload> {
  const there = await server.find<WorkflowView>(`/workflows/${file.key}`)
  const draft = there ? withPrivateOf(there.draft, file) : file
  const [local, remote] = [fingerprintOf(file), there && fingerprintOf(there.draft)]
  // A fingerprint leaves out a credential that is written in the file, which may be all that has changed.
  const isSame = there !== undefined && local === remote && hashWorkflow(draft) === hashWorkflow(there.draft)
  const send = (): Promise<unknown> =>
    server.send('PUT', `/workflows/${file.key}`, draft, { 'if-match': `"${there?.revision ?? 0}"` })
  return { id: `workflow/${file.key}`, path, folder: dirname(path), local, remote, isSame, send }
}

/** Says which file the server refused, and what had been pushed by then. */
function stopAt(path: string, items: (Transfer & { outcome: string })[]): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof CliError)) throw error
    const details = { ...error.details, items }
    throw new CliError(error.exit, error.code, `${path}: ${error.message}`, details, listTransfers(items))
  }
}
