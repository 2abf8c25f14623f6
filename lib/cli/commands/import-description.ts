import { counted } from '../../counted'
import { limits } from '../../limits'
import type { Omission } from '../../openapi'
import type { DescriptionImport, DescriptionPreview } from '../../server/services/connections/descriptions'
import { requireKey } from '../arguments'
import { readBytes } from '../disk'
import { CliError, EXIT, type Outcome, usageError } from '../outcome'
import { Server } from '../server'

export interface DescriptionImportOptions {
  intoConnection?: string
  force: boolean
  dryRun: boolean
}

export async function importDescription(path: string, options: DescriptionImportOptions): Promise<Outcome> {
  const { intoConnection, force, dryRun } = options
  if (intoConnection === undefined) {
    throw usageError(`${path} is read as an OpenAPI description. Name its connection with --into-connection.`)
  }
  const name = requireKey(intoConnection, 'the name of a connection')
  const bytes = readBytes(path, limits.description.bytes)
  const server = new Server()
  const send = (query = ''): Promise<DescriptionImport> =>
    server.send('POST', `/connections/${name}/operations${query}`, bytes)

  const isNew = !(await server.find(`/connections/${name}`))
  if (isNew) {
    const preview = await server.send<DescriptionPreview>('POST', '/descriptions/preview', bytes)
    const connection = newConnection(name, preview)
    if (dryRun) return wouldCreate(name, preview)
    await server.send('PUT', `/connections/${name}`, connection)
  } else if (dryRun || !force) {
    const changes = await send('?preview=true')
    if (dryRun) return { exit: EXIT.ok, json: changes, lines: [...describeChanges(changes), 'Nothing was imported.'] }
    refuseOverwriting(changes)
  }

  const done = await send()
  const created = isNew ? ' It was created without credentials.' : ''
  const conclusion = `"${name}" has ${counted(done.operationCount, 'operation')}.${created} ${server.url}/connections/${name}`
  return { exit: EXIT.ok, json: done, lines: [...describeChanges(done), conclusion] }
}

function newConnection(name: string, { suggestion: { title, baseUrl, auth } }: DescriptionPreview): object {
  const isComplete = URL.canParse(baseUrl) && !('clientId' in auth)
  if (isComplete) return { title: title || name, settings: { kind: 'http', baseUrl, auth }, revision: 0 }
  const lack = URL.canParse(baseUrl) ? 'OAuth needs a client ID' : 'the description names no whole address'
  throw new CliError(EXIT.failed, 'not_found', `There is no connection "${name}". Create it first, since ${lack}.`)
}

function wouldCreate(name: string, preview: DescriptionPreview): Outcome {
  const { suggestion, operations, leftOut } = preview
  const plan = `"${name}" would be created for ${suggestion.baseUrl}, with ${counted(operations.length, 'operation')}.`
  return { exit: EXIT.ok, json: preview, lines: [...leftOut.map(describeOmission), plan, 'Nothing was imported.'] }
}

function refuseOverwriting(changes: DescriptionImport): void {
  const count = changes.changed.length + changes.removed.length
  if (count === 0) return
  const message = `Nothing was imported, since it would change or remove ${counted(count, 'operation')}. Allow that with --force.`
  throw new CliError(EXIT.conflict, 'conflict', message, changes, describeChanges(changes))
}

function describeChanges({ added, changed, removed, leftOut, outdated }: DescriptionImport): string[] {
  return [
    ...leftOut.map(describeOmission),
    ...(added.length > 0 ? [`${'added'.padEnd(10)}${counted(added.length, 'operation')}`] : []),
    ...changed.map((id) => `${'changed'.padEnd(10)}${id}`),
    ...removed.map((id) => `${'removed'.padEnd(10)}${id}`),
    ...outdated.map(({ workflow }) => `${workflow} keeps the operations that it froze, until it is published again.`),
  ]
}

function describeOmission({ reason, count, places }: Omission): string {
  return `${'left out'.padEnd(10)}${places[0]}${count > 1 ? ` and ${count - 1} more` : ''}: ${reason}`
}
