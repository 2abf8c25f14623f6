import pg from 'pg'
import type { Sql } from 'sql-template-tag'
import { type Driver, NOT_DUE, type RequestRows } from './driver'
import { createPool, toParameter } from './postgres'
import { BY_INDEX } from './postgres-functions'
import { jobChangesOf } from './postgres-jobs'
import { Pipelines } from './postgres-pipelines'
import { SHARED_AT_ONCE } from './shared-commits'
import type { Transaction } from './types'
import { isUnavailable } from './unavailable'

/** A shared commit gives up this soon. Each of its requests then waits for itself. */
const LOCK_PATIENCE_MS = 200
const READERS = 5
/** A connection that has died unnoticed would otherwise hold up all shared commits. */
const SILENCE_MS = 30_000
/** The server itself broke down, perhaps after the commit. */
const BREAKDOWN = /^(58|XX)/

/** The columns hold UTC without a zone. */
const types = new pg.TypeOverrides()
types.setTypeParser(pg.types.builtins.TIMESTAMP, (text) => new Date(`${text.replace(' ', 'T')}Z`))

/** With connections of its own, on which statements stay prepared. */
export class PostgresDriver implements Driver {
  readonly #readers: Pipelines
  /** Apart, so that no commit waits behind a flood of reads. */
  readonly #writers: pg.Pool
  readonly #names = new Map<string, string>()

  constructor(url: string, leaseMs: number) {
    const both = { types, query_timeout: SILENCE_MS }
    this.#readers = new Pipelines(
      createPool(url, leaseMs, {
        ...both,
        max: READERS,
        pipeline: true,
        onConnect: (client) => client.query(BY_INDEX),
      }),
    )
    this.#writers = createPool(url, leaseMs, { ...both, max: SHARED_AT_ONCE })
  }

  get readsWaiting(): number {
    return this.#readers.unanswered
  }

  async read<Row>({ text, values }: Sql): Promise<Row[]> {
    let name = this.#names.get(text)
    if (!name) {
      name = `read${this.#names.size}`
      this.#names.set(text, name)
    }
    return (await this.#readers.query({ name, text, values: values.map(toParameter) })).rows
  }

  async write(changes: RequestRows[]): Promise<Set<string> | null> {
    const text = `SELECT write_requests($1, '${LOCK_PATIENCE_MS}ms') AS "written"`
    try {
      const { rows } = await this.#writers.query({ name: 'write', text, values: [toBatch(changes)] })
      return new Set(rows[0].written)
    } catch (error) {
      // Of any other error, it is not known whether it came before the commit.
      if (error instanceof pg.DatabaseError && !isUnavailable(error) && !BREAKDOWN.test(error.code ?? '')) return null
      throw error
    }
  }

  async writeIn(transaction: Transaction, change: RequestRows): Promise<boolean> {
    const [row] = await transaction.$queryRaw<{ written: string[] }[]>`
      SELECT write_requests(${toBatch([change])}::jsonb, '0') AS "written"`
    return row?.written.length === 1
  }

  async scheduleAtOnce(transaction: Transaction, requestIds: string[]): Promise<void> {
    const jobs = requestIds.flatMap((id) => jobChangesOf(id, { ...NOT_DUE, wakeAt: Date.now() }, NOT_DUE))
    if (jobs.length === 0) return
    await transaction.$executeRaw`SELECT change_job(job) FROM jsonb_array_elements(${JSON.stringify(jobs)}::jsonb) job`
  }

  async close(): Promise<void> {
    await Promise.all([this.#readers.pool.end(), this.#writers.end()])
  }
}

/** What `write_requests` takes. */
function toBatch(changes: RequestRows[]): string {
  const added = changes.filter(({ revision }) => revision === 0)
  const changed = changes.filter(({ revision }) => revision > 0)
  return JSON.stringify({
    newRequests: added.map(({ request }) => request),
    newData: added.map(({ data }) => data),
    changed: changed.map(({ id, revision, request, data }) => ({ id, revision, request, data })),
    changedSteps: changes.flatMap(({ changedSteps }) => changedSteps),
    newSteps: changes.flatMap(({ newSteps }) => newSteps),
    attempts: changes.flatMap(({ attempts }) => attempts),
    values: changes.flatMap(({ values }) => values),
    jobs: changes.flatMap(({ id, due, wasDue }) => jobChangesOf(id, due, wasDue)),
  })
}
