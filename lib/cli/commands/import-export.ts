import { counted } from '../../counted'
import type { ImportChoices } from '../../server/services/transfer/import'
import type {
  ConnectionPreview,
  ImportedPart,
  ImportPreview,
  ImportResult,
  PartPreview,
} from '../../server/services/transfer/views'
import type { WorkflowView } from '../../server/services/workflows/views'
import { own } from '../../value'
import type { Export } from '../../workflow/export/format'
import { fetchWorkflow, requireKey } from '../arguments'
import { describe, locate, unreadable } from '../findings'
import { CliError, EXIT, type Outcome, usageError } from '../outcome'
import { Server } from '../server'
import { Workspace } from '../workspace'

export interface ExportImportOptions {
  connection: string[]
  create: string[]
  replace: string[]
  into?: string
  asNew: boolean
  publish: boolean
  dryRun: boolean
}

export async function importExport(path: string, options: ExportImportOptions): Promise<Outcome> {
  const file = await readExport(path)
  const connections = Object.fromEntries(options.connection.map(toMapping))
  const server = new Server()
  const preview = await server.send<ImportPreview>('POST', '/imports/preview', { file, connections })
  const created = options.create.map((name) => {
    const needed = preview.connections.find((connection) => connection.name === name)
    if (!needed) throw usageError(`The file needs no connection "${name}".`)
    if (own(connections, name)) throw usageError(`Give "${name}" either --connection or --create.`)
    return needed
  })
  for (const { name } of created) await requireFreeName(server, name)
  const unknown = options.replace.find((id) => !preview.parts.some((part) => part.id === id))
  if (unknown) throw usageError(`The file has no part "${unknown}". Name one as workflow/KEY or module/NAME.`)

  const into = options.into === undefined ? undefined : await fetchWorkflow(server, options.into)
  const isTaken = !into && !options.asNew && Boolean(await server.find<WorkflowView>(`/workflows/${file.key}`))
  const advice = `There is a workflow "${file.key}" already. Replace its draft with --into ${file.key}, or add another with --as-new.`
  if (options.dryRun) {
    const lines = [...preview.parts.map(describePreviewed), ...preview.connections.flatMap(describeConnection)]
    return {
      exit: EXIT.ok,
      json: { ...preview, isTaken },
      lines: [...lines, ...(isTaken ? [advice] : []), 'Nothing was imported.'],
    }
  }
  if (isTaken) throw new CliError(EXIT.conflict, 'key_taken', advice)

  for (const { name, title, settings } of created) {
    await server.send('PUT', `/connections/${name}`, { title, settings, revision: 0 })
    connections[name] = name
  }
  const choices: ImportChoices = {
    connections,
    replace: options.replace,
    publish: options.publish,
    seen: preview.seen,
    into: into && { key: into.key, revision: into.revision },
  }
  const { file: _, ...result } = await server.send<ImportResult>('POST', '/imports', { file, ...choices })
  return {
    exit: result.parts.some(({ problems }) => problems.length > 0) ? EXIT.failed : EXIT.ok,
    json: result,
    lines: [
      ...result.parts.flatMap(describeImported),
      ...result.connections.flatMap(describeConnection),
      ...created.map(
        ({ name }) => `The connection "${name}" was created without credentials. Enter them under Connections.`,
      ),
      `Imported as the draft of "${result.workflow.key}": ${server.url}/workflows/${result.workflow.key}`,
    ],
  }
}

async function readExport(path: string): Promise<Export> {
  const workspace = new Workspace()
  const [opened] = await workspace.open([path])
  if (!opened) throw unreadable(workspace.faults)
  return { ...opened.file, parts: opened.parts }
}

/** Asked before any is created, since one that is left behind would refuse the next try. */
async function requireFreeName(server: Server, name: string): Promise<void> {
  if (!(await server.find(`/connections/${name}`))) return
  const message = `There is a connection "${name}" already. Use it with --connection ${name}, or another with --connection ${name}=NAME.`
  throw new CliError(EXIT.conflict, 'name_taken', message)
}

/** `crm=crm-test`, or `crm` for the one of the same name. */
function toMapping(text: string): [string, string] {
  const [, needed = text, here = text] = /^(.*?)=(.*)$/s.exec(text) ?? []
  return [requireKey(needed, 'the name of a connection'), requireKey(here, 'the name of a connection')]
}

function describePreviewed({ id, status, detail, canReplace }: PartPreview): string {
  const advice = canReplace ? ` It is kept, unless you give --replace ${id}.` : ''
  return `${status.padEnd(10)}${id}${detail ? `: ${detail}` : ''}${advice}`
}

function describeImported({ id, outcome, version, problems }: ImportedPart): string[] {
  const kept = outcome === 'kept' ? `: it differs from the file's. Take that with --replace ${id}.` : ''
  return [
    `${outcome.padEnd(10)}${id}${version === null ? kept : `, live as version ${version}`}`,
    ...problems.map((problem) => describe('error', locate({ path: id }, problem))),
  ]
}

function describeConnection({ name, address, use, choices, operations }: ConnectionPreview): string[] {
  if (use === null) {
    const names = choices.map((choice) => choice.name)
    const ways = [
      ...(names.length > 0 ? [`--connection ${name}=${names.join('|')}`] : []),
      ...(names.includes(name) ? [] : [`--create ${name}`]),
    ]
    return [`${'needed'.padEnd(10)}connection/${name} (${address}): give ${ways.join(' or ')}.`]
  }
  const { new: added, different } = operations
  return [
    `${'uses'.padEnd(10)}connection/${use} for "${name}"${added.length > 0 ? `, with ${counted(added.length, 'new operation')}` : ''}`,
    ...different.map((id) => `${'kept'.padEnd(10)}operation/${use}/${id}: it differs from the file's.`),
  ]
}
