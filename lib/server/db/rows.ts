// Plain INSERT and UPDATE, for the commit of a request. Through Prisma's models, they cost more than the disk does.
import type { Prisma, Transaction } from './types'

/** Well below what either database takes. */
const VALUES_PER_STATEMENT = 900

interface Rows {
  Attempt: Prisma.AttemptCreateManyInput
  Request: Prisma.RequestCreateManyInput
  RequestData: Prisma.RequestDataCreateManyInput
  Step: Prisma.StepCreateManyInput
}

/** A statement being put together. Names come from our code alone, and values go as parameters. */
class Statement {
  readonly #strings = ['']
  readonly #values: unknown[] = []

  sql(text: string): this {
    this.#strings[this.#strings.length - 1] += text
    return this
  }

  value(value: unknown): this {
    if (value === null || value === undefined) return this.sql('NULL')
    this.#values.push(value)
    this.#strings.push('')
    return this
  }

  assignments(columns: object, separator: string): this {
    const given = Object.entries(columns).filter(([, value]) => value !== undefined)
    for (const [index, [name, value]] of given.entries())
      this.sql(`${index === 0 ? '' : separator}"${name}" = `).value(value)
    return this
  }

  run(transaction: Transaction): Promise<number> {
    return transaction.$executeRaw(Object.assign(this.#strings, { raw: this.#strings }), ...this.#values)
  }
}

/** A column that one row has and another lacks is NULL there, and not its default. */
export async function insertRows<Table extends keyof Rows>(
  transaction: Transaction,
  table: Table,
  rows: Rows[Table][],
): Promise<void> {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))] as (keyof Rows[Table] & string)[]
  const rowsAtOnce = Math.floor(VALUES_PER_STATEMENT / columns.length)

  for (let offset = 0; offset < rows.length; offset += rowsAtOnce) {
    const statement = new Statement().sql(`INSERT INTO "${table}" ("${columns.join('", "')}") VALUES `)
    for (const [index, row] of rows.slice(offset, offset + rowsAtOnce).entries()) {
      statement.sql(index === 0 ? '(' : ', (')
      for (const [position, column] of columns.entries()) statement.sql(position === 0 ? '' : ', ').value(row[column])
      statement.sql(')')
    }
    await statement.run(transaction)
  }
}

/** Leaves columns that are undefined as they are. Gives how many rows matched. */
export function updateRows<Table extends keyof Rows>(
  transaction: Transaction,
  table: Table,
  where: Partial<Rows[Table]>,
  columns: Partial<Rows[Table]>,
): Promise<number> {
  return new Statement()
    .sql(`UPDATE "${table}" SET `)
    .assignments(columns, ', ')
    .sql(' WHERE ')
    .assignments(where, ' AND ')
    .run(transaction)
}
