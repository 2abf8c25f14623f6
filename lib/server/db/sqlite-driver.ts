import type { Database, Statement } from 'better-sqlite3'
import { LRUCache } from 'lru-cache'
import type { Sql } from 'sql-template-tag'
import type { Driver, RequestRows } from './driver'
import type { Transaction } from './types'
import { isUnavailable } from './unavailable'

const STATEMENTS_KEPT = 200

type Row = Record<string, unknown>
type Conversion = [column: string, convert: (stored: number) => unknown]

interface Prepared {
  statement: Statement<unknown[], Row>
  conversions: Conversion[]
}

/** By the type that a column is declared with. */
const CONVERTERS: Record<string, Conversion[1]> = { DATETIME: (ms) => new Date(ms), BOOLEAN: Boolean }

/** Works on Prisma's connection. `inTurn` waits until no transaction is open on it. */
export class SqliteDriver implements Driver {
  readonly readsWaiting = 0
  readonly #prepared = new LRUCache<string, Prepared>({ max: STATEMENTS_KEPT })
  readonly #writeAll: (changes: RequestRows[]) => Set<string>

  constructor(
    readonly connection: Database,
    readonly inTurn: <Result>(task: () => Result) => Result | Promise<Result>,
  ) {
    this.#writeAll = connection.transaction(
      (changes: RequestRows[]) => new Set(changes.filter((change) => this.#write(change)).map(({ id }) => id)),
    ).immediate
  }

  async read<Found>({ sql, values }: Sql): Promise<Found[]> {
    return this.inTurn(() => {
      const { statement, conversions } = this.#prepare(sql, () => sql)
      const rows = statement.all(values.map(toStored))
      for (const row of rows) {
        for (const [column, convert] of conversions)
          if (row[column] !== null) row[column] = convert(row[column] as number)
      }
      return rows as Found[]
    })
  }

  async write(changes: RequestRows[]): Promise<Set<string> | null> {
    try {
      return await this.inTurn(() => this.#writeAll(changes))
    } catch (error) {
      if (isUnavailable(error)) throw error
      return null
    }
  }

  async writeIn(_: Transaction, change: RequestRows): Promise<boolean> {
    if (!this.connection.inTransaction) throw new Error('The transaction has ended')
    return this.#write(change)
  }

  /** The request's own due times are the queue. */
  async scheduleAtOnce(): Promise<void> {}

  #write({ id, revision, request, data, values, newSteps, changedSteps, attempts }: RequestRows): boolean {
    if (revision === 0) {
      if (!this.#insert('Request', request, 'ON CONFLICT ("idempotencyKey") DO NOTHING')) return false
      this.#insert('RequestData', data)
    } else {
      if (!this.#update('Request', request, { id, revision })) return false
      this.#update('RequestData', data, { requestId: id })
    }
    for (const value of values) this.#insert('LargeValue', value, 'ON CONFLICT DO NOTHING')
    for (const step of changedSteps) this.#update('Step', step, { requestId: id, number: step.number })
    for (const step of newSteps) this.#insert('Step', step)
    for (const attempt of attempts) this.#insert('Attempt', attempt)
    return true
  }

  #insert(table: string, row: Row, onConflict = ''): boolean {
    const columns = Object.keys(row).filter((column) => row[column] !== undefined && row[column] !== null)
    const { statement } = this.#prepare(
      `insert ${table} ${columns}`,
      () => `INSERT INTO "${table}" ("${columns.join('", "')}") VALUES (${columns.map(() => '?')}) ${onConflict}`,
    )
    return statement.run(columns.map((column) => toStored(row[column]))).changes > 0
  }

  /** The columns that find the row are not set again, for which SQLite would rewrite their indexes. */
  #update(table: string, row: Row, where: Row): boolean {
    const columns = Object.keys(row).filter((column) => row[column] !== undefined && row[column] !== where[column])
    const keys = Object.keys(where)
    const equal = (name: string): string => `"${name}" = ?`
    const { statement } = this.#prepare(
      `update ${table} ${columns}`,
      () => `UPDATE "${table}" SET ${columns.map(equal)} WHERE ${keys.map(equal).join(' AND ')}`,
    )
    return statement.run([...columns.map((column) => toStored(row[column])), ...Object.values(where)]).changes > 0
  }

  #prepare(name: string, textOf: () => string): Prepared {
    let prepared = this.#prepared.get(name)
    if (!prepared) {
      const statement = this.connection.prepare<unknown[], Row>(textOf()).safeIntegers(false)
      const conversions = (statement.reader ? statement.columns() : []).flatMap(({ name, type }): Conversion[] => {
        const convert = CONVERTERS[type ?? '']
        return convert ? [[name, convert]] : []
      })
      prepared = { statement, conversions }
      this.#prepared.set(name, prepared)
    }
    return prepared
  }
}

/** As Prisma's adapter stores it. */
export function toStored(value: unknown): unknown {
  return value instanceof Date || typeof value === 'boolean' ? Number(value) : value
}
