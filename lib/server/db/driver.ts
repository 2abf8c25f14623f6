// What every request goes through is sent to the database's own driver. Through Prisma, it costs more than the disk does.
import type { Sql } from 'sql-template-tag'
import type { Standing } from '../../engine'
import type { Prisma, Transaction } from './types'

/** When a request next needs attention. */
export type Due = Pick<Standing, 'wakeAt' | 'workAt'>

export const NOT_DUE: Due = { wakeAt: null, workAt: null }

export type ValueRow = Prisma.LargeValueCreateManyInput
export type StepColumns = Partial<Prisma.StepCreateManyInput>

/**
 * The rows that any commit of a request has. In a row that exists, a column that is undefined stays as it is. In a new
 * one it is NULL, so a column with a default must be given all the same.
 */
export interface RequestRows {
  id: string
  /** The revision that was read. 0 for a new request. */
  revision: number
  request: Partial<Prisma.RequestCreateManyInput>
  data: Partial<Prisma.RequestDataCreateManyInput>
  values: ValueRow[]
  newSteps: StepColumns[]
  changedSteps: StepColumns[]
  attempts: Prisma.AttemptCreateManyInput[]
  due: Due
  wasDue: Due
}

export interface Driver {
  /** How many reads have yet to be answered. */
  readonly readsWaiting: number
  /** For a query that an index answers at once. Its statement is kept, so its text must be one of a few. */
  read<Row>(query: Sql): Promise<Row[]>
  /**
   * Commits the rows of several requests together, and gives the ids of those that were written. One is left out if it
   * is no longer at its revision, or if its idempotency key is taken. Null means that the database refused one of them,
   * and that nothing was written.
   */
  write(changes: RequestRows[]): Promise<Set<string> | null>
  /** The same for one request, as a part of a transaction. Says whether it was written. */
  writeIn(transaction: Transaction, change: RequestRows): Promise<boolean>
  /** Issues the jobs of requests whose `wakeAt` this transaction has set to now. */
  scheduleAtOnce(transaction: Transaction, requestIds: string[]): Promise<void>
}
