// The databases that Queries reach, each with a few sessions that are kept open for a while.
import pg from 'pg'
import { limits } from '../../../limits'
import type { PostgresSettings } from '../../../nodes/call/connection'
import type { QueryWork, WorkOptions, WorkResult } from '../../../nodes/work'
import type { Outbound } from '../../outbound'
import type { ConnectionStore, OpenConnection } from '../connection-store'
import { toFailure } from '../give-up'
import { waitForTurn } from '../turns'
import { QueryAttempt } from './attempt'
import { configOf, Session } from './session'

type PostgresConnection = OpenConnection<PostgresSettings>

export class Databases {
  readonly #pools = new Map<string, pg.Pool>()

  constructor(
    readonly store: ConnectionStore,
    readonly outbound: Outbound,
  ) {}

  run(work: QueryWork, options: WorkOptions, opened?: PostgresConnection): Promise<WorkResult> {
    return this.#run(work, options, opened).catch(toFailure)
  }

  close(): void {
    for (const pool of this.#pools.values()) pool.end().catch(() => undefined)
    this.#pools.clear()
  }

  async #run(work: QueryWork, options: WorkOptions, opened: PostgresConnection | undefined): Promise<WorkResult> {
    const { timeoutMs, signal, requestId, turnAt } = options
    const deadline = Date.now() + timeoutMs
    const connection = opened ?? (await this.store.openFor(work.connection, 'postgres'))
    const patience = { deadline, signal, canDefer: requestId !== undefined, reservedAt: turnAt }
    await waitForTurn(this.store.db, connection, patience)
    return new QueryAttempt(work, connection, { ...options, deadline }).run(this.#poolOf(connection))
  }

  /** A connection that was changed gets a new pool, and its old one runs empty. */
  #poolOf(connection: PostgresConnection): pg.Pool {
    for (const [key, pool] of this.#pools) if (pool.totalCount + pool.waitingCount === 0) this.#pools.delete(key)
    const key = JSON.stringify([connection.name, connection.settings, connection.secrets.password])
    const known = this.#pools.get(key)
    if (known) return known

    const pool = new pg.Pool({
      ...configOf(connection, this.outbound),
      Client: Session,
      max: limits.query.sessions,
      idleTimeoutMillis: limits.query.idleMs,
      allowExitOnIdle: true,
    })
    // The pool drops an idle session that is lost, and nobody else need know.
    pool.on('error', () => {})
    this.#pools.set(key, pool)
    return pool
  }
}
