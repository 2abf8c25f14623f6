import { createPool, toParameter } from './postgres'
import type { Reader } from './reader'

/** A report waits its turn behind others, far longer than a commit would. */
const POOL = { max: 4, connectionTimeoutMillis: 120_000 }

/** With connections of its own, so that reports never take those of the engine. */
export function createPostgresReader(url: string, leaseMs: number): Reader {
  const pool = createPool(url, leaseMs, POOL)
  return {
    read: async ({ text, values }) => (await pool.query(text, values.map(toParameter))).rows,
    close: () => pool.end(),
  }
}
