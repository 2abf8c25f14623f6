// Stores a connection's operations. Whoever calls these has decided that the actor may.
import { setImmediate as letOthersRun } from 'node:timers/promises'
import { type Operation, operationKey } from '../../../nodes/call/operation'
import { type OperationRow, toOperationRow } from '../../db/operation-rows'
import type { Transaction } from '../../db/types'

const ROWS_AT_ONCE = 50

/** The ids of the operations. */
export interface OperationChanges {
  added: string[]
  changed: string[]
  removed: string[]
}

export function replaceOperations(
  transaction: Transaction,
  connectionName: string,
  operations: Operation[],
): Promise<OperationChanges> {
  return replaceOperationRows(transaction, connectionName, operations.map(toOperationRow))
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
  for await (const ids of inBatches([...changes.changed, ...changes.removed])) {
    await transaction.operation.deleteMany({
      where: { key: { in: ids.map((id) => operationKey(connectionName, id)) } },
    })
  }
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
  for await (const batch of inBatches(rows)) {
    const data = batch.map(({ id, ...row }) => ({ ...row, connectionName, key: operationKey(connectionName, id) }))
    await transaction.operation.createMany({ data })
  }
}

/** SQLite writes on the server's own thread. */
async function* inBatches<Item>(items: Item[]): AsyncIterable<Item[]> {
  for (let start = 0; start < items.length; start += ROWS_AT_ONCE) {
    yield items.slice(start, start + ROWS_AT_ONCE)
    await letOthersRun()
  }
}
