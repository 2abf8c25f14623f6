import pg from 'pg'
import { limits } from '../../../limits'
import { formatBytes, type JsonObject, measure } from '../../../value'
import { type GiveUp, giveUp } from '../give-up'
import { readColumn } from './columns'
import type { Session } from './session'

export interface Rows {
  command: string
  rows: JsonObject[]
  /** The rows that it gave or changed. */
  count: number
}

/** A character can take this many bytes on the way. */
const MOST_BYTES_PER_CHARACTER = 4
const AROUND_THE_ROWS = measure({ rows: [], count: Number.MAX_SAFE_INTEGER }).size

/** Fails as soon as a limit is passed, and leaves it to the caller to hang up. */
export function readRows(session: Session, text: string, values: unknown[], maxBytes: number): Promise<Rows> {
  const { stream } = session.connection
  const tooLarge = (): GiveUp => giveUp('value_too_large', `The rows together are larger than ${formatBytes(maxBytes)}`)

  return new Promise((resolve, reject) => {
    const rows: JsonObject[] = []
    let size = AROUND_THE_ROWS
    let received = 0

    // One row can be a gigabyte, and pg would gather all of it before it gave the row.
    const count = (chunk: Buffer): void => {
      received += chunk.length
      if (received > MOST_BYTES_PER_CHARACTER * maxBytes) reject(tooLarge())
    }
    const take = (texts: (string | null)[], fields: pg.FieldDef[]): void => {
      if (rows.length === 0) requireOwnNames(fields)
      if (rows.length === limits.query.rows) {
        throw giveUp('too_many_rows', `There are more than ${limits.query.rows.toLocaleString('en')} rows`)
      }
      const row = Object.fromEntries(
        fields.map((field, index) => [field.name, readColumn(texts[index] ?? null, field)]),
      )
      size += measure(row).size + 1
      if (size > maxBytes) throw tooLarge()
      rows.push(row)
    }

    // In the extended protocol, the database itself refuses a second statement.
    const query = new pg.Query({ text, values, rowMode: 'array', queryMode: 'extended' } as pg.QueryConfig)
    query.on('row', (texts, result) => {
      try {
        take(texts, result?.fields ?? [])
      } catch (error) {
        reject(error)
      }
    })
    query.on('error', reject)
    query.on('end', ({ command, rowCount }) => {
      stream.off('data', count)
      resolve({ command, rows, count: rowCount ?? rows.length })
    })
    stream.on('data', count)
    session.query(query)
  })
}

function requireOwnNames(fields: pg.FieldDef[]): void {
  const names = fields.map(({ name }) => name)
  const doubled = names.find((name, index) => names.indexOf(name) !== index)
  if (doubled === undefined) return
  throw giveUp('query_failed', 'Two columns have the same name. Give one another with AS', `Column: ${doubled}`)
}
