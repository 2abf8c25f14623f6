// Imports an OpenAPI description into a connection.

import { z } from 'zod'
import { limits } from '../../../limits'
import type { ConnectionSettings } from '../../../nodes/call/connection'
import { type OperationSummary, operationKey } from '../../../nodes/call/operation'
import type { Description, Omission } from '../../../openapi'
import type { Actor } from '../../auth/actor'
import { lockConnection } from '../../db/lock'
import { fromColumn } from '../../db/text'
import type { ReadDescription } from '../../descriptions'
import { runtime } from '../../runtime/current'
import { audit } from '../audit/record'
import { conflict, notFound } from '../errors'
import { parseInput } from '../input'
import { requireAuthor } from '../rights'
import { unreadableFile } from '../sheets'
import { listUses } from '../workflows/dependencies'
import { findConnectionToManage } from './find'
import { compareOperations, type OperationChanges, replaceOperationRows } from './operations'

/** The file is read only once the caller is known to be allowed. */
type ReadFile = (maxBytes: number) => Promise<Uint8Array>

export interface DescriptionPreview extends Omit<Description, 'operations'> {
  operations: OperationSummary[]
}

export interface DescriptionImport extends OperationChanges {
  format: string
  operationCount: number
  leftOut: Omission[]
  /** The workflows whose live versions call an operation that is changed or removed. They keep it as it was. */
  outdated: { workflow: string; workflowName: string }[]
}

export const descriptionImporting = z.object({
  /** Says what would change, and changes nothing. */
  preview: z.stringbool().default(false),
})

export async function previewDescription(actor: Actor, readFile: ReadFile): Promise<DescriptionPreview> {
  requireAuthor(actor)
  const { rows, ...rest } = await read(readFile)
  return { ...rest, operations: rows.map(({ summary }) => fromColumn<OperationSummary>(summary)) }
}

export async function importDescription(
  actor: Actor,
  name: string,
  query: unknown,
  readFile: ReadFile,
): Promise<DescriptionImport> {
  const settings = fromColumn<ConnectionSettings>((await findConnectionToManage(actor, name)).settings)
  const { preview } = parseInput(descriptionImporting, query)
  if (settings.kind !== 'http') throw conflict('not_http', 'Only a connection to an HTTP service has operations.')
  const { format, rows, leftOut } = await read(readFile, settings.baseUrl)

  const { db } = runtime()
  const changes = preview
    ? await compareOperations(db, name, rows)
    : await db.$transaction(async (transaction) => {
        await lockConnection(transaction, name)
        if ((await transaction.connection.count({ where: { name } })) === 0) throw notFound('connection')
        await audit(transaction, actor, {
          action: 'connection_changed',
          target: name,
          facts: { operations: rows.length },
        })
        return replaceOperationRows(transaction, name, rows)
      })
  return { format, operationCount: rows.length, ...changes, leftOut, outdated: await outdatedBy(name, changes) }
}

async function read(readFile: ReadFile, baseUrl?: string): Promise<ReadDescription> {
  const reading = await runtime().readDescription({ bytes: await readFile(limits.description.bytes), baseUrl })
  if ('refusal' in reading) throw unreadableFile(reading.refusal)
  return reading
}

async function outdatedBy(
  connection: string,
  { changed, removed }: OperationChanges,
): Promise<DescriptionImport['outdated']> {
  const keys = new Set([...changed, ...removed].map((id) => operationKey(connection, id)))
  const uses = (await listUses()).filter(({ kind, name }) => kind === 'operation' && keys.has(name))
  return [...new Map(uses.map(({ workflow, workflowName }) => [workflow, { workflow, workflowName }])).values()]
}
