// Which workflows may use a connection.

import type { Actor } from '../../auth/actor'
import { lockConnection } from '../../db/lock'
import type { Transaction } from '../../db/types'
import { runtime } from '../../runtime/current'
import { audit } from '../audit/record'
import { invalid, notFound } from '../errors'
import { parseId } from '../input'
import { findConnectionToManage } from './find'
import { getConnection } from './read'
import type { ConnectionView } from './views'

export async function grantConnection(actor: Actor, name: string, key: string): Promise<ConnectionView> {
  await findConnectionToManage(actor, name)
  const grant = { connectionName: name, workflowKey: parseId(key) }
  await runtime().db.$transaction(async (transaction) => {
    await lockConnection(transaction, name)
    if ((await transaction.workflow.count({ where: { key: grant.workflowKey } })) === 0) throw notFound('workflow')
    if ((await transaction.connectionGrant.count({ where: grant })) > 0) return
    await transaction.connectionGrant.createMany({ data: grant })
    await audit(transaction, actor, {
      action: 'connection_changed',
      workflow: key,
      target: name,
      facts: { granted: true },
    })
  })
  return getConnection(actor, name)
}

/** Also while a live version uses it: its next call then fails. */
export async function revokeConnection(actor: Actor, name: string, key: string): Promise<void> {
  await findConnectionToManage(actor, name)
  await runtime().db.$transaction(async (transaction) => {
    const where = { connectionName: name, workflowKey: parseId(key) }
    if ((await transaction.connectionGrant.deleteMany({ where })).count === 0) return
    await audit(transaction, actor, {
      action: 'connection_changed',
      workflow: key,
      target: name,
      facts: { granted: false },
    })
  })
}

export async function replaceGrants(transaction: Transaction, connectionName: string, keys: string[]): Promise<void> {
  const found = await transaction.workflow.findMany({ where: { key: { in: keys } }, select: { key: true } })
  const known = new Set(found.map(({ key }) => key))
  const unknown = keys.find((key) => !known.has(key))
  if (unknown) throw invalid('invalid_input', [{ field: 'workflows', message: `There is no workflow "${unknown}"` }])

  await transaction.connectionGrant.deleteMany({ where: { connectionName } })
  await transaction.connectionGrant.createMany({
    data: found.map(({ key }) => ({ connectionName, workflowKey: key })),
  })
}
