// Stores a connection's operations. Whoever calls these has decided that the actor may.

import { type Operation, operationKey } from '../../../nodes/call/operation'
import { inBatches } from '../../db/batches'
import { type OperationRow, toOperationRow } from '../../db/operation-rows'
import type { Transaction } from '../../db/types'

const ROWS_AT_ONCE = 50

/** The ids of the operations. */
export interface OperationChanges {
  added: string[]
  changed: string[]
  removed: string[]
}

/** Leaves those that the connection has as they are. Gives the ids of the others. */
export async function addOperations(
  transaction: Transaction,
  connectionName: string,
  operations: Operation[],
): Promise<string[]> {
  const rows = operations.map(toOperationRow)
  const added = new Set((await compareOperations(transaction, connectionName, rows)).added)
  const lacking = rows.filter(({ id }) => added.has(id))
  await insert(transaction, connectionName, lacking)
  return [...added]
}

export async function replaceOperationRows(
  transaction: Transaction,
  connectionName: string,
  rows: OperationRow[],
): Promise<OperationChanges> {
  const changes = await compareOperations(transaction, connectionName, rows)
  await inBatches([...changes.changed, ...changes.removed], ROWS_AT_ONCE, async (ids) => {
    await transaction.operation.deleteMany({
      where: { key: { in: ids.map((id) => operationKey(connectionName, id)) } },
    })
  })
  const fresh = new Set([...changes.added, ...changes.changed])
  const written = rows.filter(({ id }) => fresh.has(id))
  await insert(transaction, connectionName, written)
  return changes
}

export async function compareOperations(
  transaction: Transaction,
  connectionName: string,
  rows: OperationRow[],
): Promise<OperationChanges> {
  const stored = await transaction.operation.findMany({ where: { connectionName }, select: { key: true, hash: true } })
  const idStart = operationKey(connectionName, '').length
  const before = new Map(stored.map(({ key, hash }) => [key.slice(idStart), hash]))
  const after = new Map(rows.map(({ id, hash }) => [id, hash]))
  return {
    added: [...after.keys()].filter((id) => !before.has(id)),
    changed: [...after.keys()].filter((id) => before.has(id) && before.get(id) !== after.get(id)),
    removed: [...before.keys()].filter((id) => !after.has(id)).sort(),
  }
}

async function insert(transaction: Transaction, connectionName: string, rows: OperationRow[]): Promise<void> {
  await inBatches(rows, ROWS_AT_ONCE, async (batch) => {
    const data = batch.map(({ id, ...row }) => ({ ...row, connectionName, key: operationKey(connectionName, id) }))
    await transaction.operation.createMany({ data })
  })
}
