// The connections that an import needs, and those that stand in for them here.
import { addressOf, type ConnectionSettings } from '../../../nodes/call/connection'
import { operationKey } from '../../../nodes/call/operation'
import { own } from '../../../value'
import { connectionIn, type Parts } from '../../../workflow/export/format'
import type { WorkflowFile } from '../../../workflow/file'
import { hashOf } from '../../../workflow/hash'
import { usesOf } from '../../../workflow/uses'
import type { Actor } from '../../auth/actor'
import { lockConnection } from '../../db/lock'
import { fromColumn, toLabel } from '../../db/text'
import { runtime } from '../../runtime/current'
import { canManage } from '../connections/find'
import { grantConnection } from '../connections/grants'
import { addOperations } from '../connections/operations'
import { forbidden, invalid } from '../errors'
import type { ConnectionPreview } from './views'

export async function previewConnections(
  actor: Actor,
  parts: Parts,
  chosen: Record<string, string>,
): Promise<ConnectionPreview[]> {
  const select = { name: true, title: true, settings: true, ownerId: true } as const
  const rows = await runtime().db.connection.findMany({ select, orderBy: { title: 'asc' } })
  const here = rows.map((row) => ({ ...row, settings: fromColumn<ConnectionSettings>(row.settings) }))

  for (const [name, use] of Object.entries(chosen)) {
    const refusal = (message: string): Error => invalid('invalid_input', [{ field: `connections.${name}`, message }])
    const needed = own(parts.connections, name)
    const found = here.find((connection) => connection.name === use)
    if (!needed) throw refusal(`The file needs no connection "${name}"`)
    if (!found) throw refusal(`There is no connection "${use}" here`)
    if (found.settings.kind !== needed.settings.kind)
      throw refusal(`"${use}" is another kind of connection than "${name}"`)
    if (!canManage(actor, found)) throw forbidden(`Only its owner or an admin can grant the connection "${use}".`)
  }

  const previews: ConnectionPreview[] = []
  for (const [name, { title, settings }] of Object.entries(parts.connections)) {
    const use = own(chosen, name) ?? null
    const choices = here
      .filter((connection) => connection.settings.kind === settings.kind && canManage(actor, connection))
      .map((connection) => ({
        name: connection.name,
        title: connection.title,
        address: addressOf(connection.settings),
      }))
    const operations = await compareOperations(parts, name, use)
    previews.push({ name, title, address: addressOf(settings), settings, choices, use, operations })
  }
  return previews
}

async function compareOperations(
  parts: Parts,
  name: string,
  use: string | null,
): Promise<ConnectionPreview['operations']> {
  const operations = operationsOf(parts, name)
  const keyOf = (id: string): string => operationKey(use ?? '', id)
  const where = { key: { in: operations.map(({ id }) => toLabel(keyOf(id))) } }
  const rows = await runtime().db.operation.findMany({ where, select: { key: true, hash: true } })
  const hashes = new Map(rows.map(({ key, hash }) => [key, hash]))
  const compared: ConnectionPreview['operations'] = { new: [], same: [], different: [] }
  for (const operation of operations) {
    const hash = hashes.get(keyOf(operation.id))
    compared[hash ? (hash === hashOf(operation) ? 'same' : 'different') : 'new'].push(operation.id)
  }
  return compared
}

/** Takes parts and files in which the connection has its name here. */
export async function equipConnection(actor: Actor, name: string, parts: Parts, files: WorkflowFile[]): Promise<void> {
  const users = files.filter((file) => usesOf(file).connections.includes(name))
  for (const key of new Set(users.map((file) => file.key))) await grantConnection(actor, name, key)
  await runtime().db.$transaction(async (transaction) => {
    await lockConnection(transaction, name)
    await addOperations(transaction, name, operationsOf(parts, name))
  })
}

function operationsOf({ operations }: Parts, connection: string): Parts['operations'][string][] {
  return Object.entries(operations).flatMap(([key, operation]) => (connectionIn(key) === connection ? operation : []))
}
