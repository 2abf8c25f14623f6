// The rows of history that the driver does not write: tasks, notes and alerts.
import type { HistoryRows } from './history-rows'
import type { Transaction } from './types'

/** Whether there is more than steps and attempts, which the driver writes. */
export function concernsPeople({ newTasks, changedTasks, notes, alerts }: HistoryRows): boolean {
  return newTasks.length + changedTasks.size + notes.length + alerts.length > 0
}

export async function writeForPeople(transaction: Transaction, requestId: string, rows: HistoryRows): Promise<void> {
  if (rows.newTasks.length > 0) {
    const { number } = await transaction.request.findUniqueOrThrow({
      where: { id: requestId },
      select: { number: true },
    })
    await transaction.task.createMany({ data: rows.newTasks.map((task) => ({ ...task, requestNumber: number })) })
  }
  for (const [id, data] of rows.changedTasks) await transaction.task.updateMany({ where: { id }, data })
  if (rows.notes.length > 0) await transaction.note.createMany({ data: rows.notes })
  if (rows.alerts.length > 0) await transaction.alert.createMany({ data: rows.alerts })
}
