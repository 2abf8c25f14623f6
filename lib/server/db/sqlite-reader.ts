import { Piscina } from 'piscina'
import type { Reader } from './reader'
import { toStored } from './sqlite-driver'
import type { Reading } from './sqlite-reader-worker'

const THREADS = 2
const IDLE_MS = 10_000

/** SQLite answers on the thread that asks, so a long query gets a thread of its own, which goes when it is idle. */
export function createSqliteReader(file: string, workerFile: string): Reader {
  const pool = new Piscina({
    filename: workerFile,
    workerData: file,
    minThreads: 0,
    maxThreads: THREADS,
    idleTimeout: IDLE_MS,
    env: {},
    execArgv: [],
  })
  return {
    read: ({ sql, values }) => pool.run({ sql, values: values.map(toStored) } satisfies Reading),
    close: () => pool.destroy(),
  }
}
