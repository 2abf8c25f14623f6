// What stands between a step and the way out: connections, their credentials and their limits.
import type { HttpSettings, PostgresSettings } from '../../nodes/call/connection'
import type { HttpWork, QueryWork, WorkOptions, WorkResult } from '../../nodes/work'
import type { Vault } from '../auth/vault'
import type { Db } from '../db/types'
import type { Outbound } from '../outbound'
import { ConnectionStore, type OpenConnection } from './connection-store'
import { HttpAttempt } from './http-attempt'
import type { Databases } from './postgres'
import { Tokens } from './tokens'

export class Calls {
  readonly store: ConnectionStore
  readonly tokens: Tokens
  #databases: Promise<Databases> | undefined

  constructor(
    db: Db,
    vault: Vault,
    readonly outbound: Outbound,
  ) {
    this.store = new ConnectionStore(db, vault)
    this.tokens = new Tokens(this.store, outbound)
  }

  /** With `opened`, it uses that connection, whatever it is granted to. */
  http(work: HttpWork, options: WorkOptions, opened?: OpenConnection<HttpSettings>): Promise<WorkResult> {
    return new HttpAttempt(this, work, options).run(opened)
  }

  /** As `http`. The driver is loaded with the first query, since many installations never make one. */
  async query(work: QueryWork, options: WorkOptions, opened?: OpenConnection<PostgresSettings>): Promise<WorkResult> {
    this.#databases ??= import('./postgres').then(({ Databases }) => new Databases(this.store, this.outbound))
    return (await this.#databases).run(work, options, opened)
  }

  async close(): Promise<void> {
    const databases = await this.#databases
    databases?.close()
  }
}
