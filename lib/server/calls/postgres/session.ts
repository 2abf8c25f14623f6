// One session with a database. pg takes any setting that it is not given from the server's own environment, and a
// missing password from ~/.pgpass, so all are given.
import type { Socket } from 'node:net'
import pg from 'pg'
import { limits } from '../../../limits'
import type { PostgresSettings } from '../../../nodes/call/connection'
import type { Outbound } from '../../outbound'
import type { OpenConnection } from '../connection-store'

interface SessionConfig extends pg.ClientConfig {
  stream(): Socket
  sslnegotiation: 'postgres'
}

const CANCEL_REQUEST = 80_877_102

export function configOf({ settings, secrets }: OpenConnection<PostgresSettings>, outbound: Outbound): SessionConfig {
  const { host, port, database, user, tls } = settings
  return {
    host: host.replace(/^\[(.*)\]$/, '$1'),
    port,
    database,
    user,
    password: () => secrets.password ?? '',
    ssl: tls !== 'off' && { rejectUnauthorized: tls === 'verify' },
    sslnegotiation: 'postgres',
    stream: () => outbound.createSocket(),
    keepAlive: true,
    types: { getTypeParser: () => (text: string) => text },
  }
}

export class Session extends pg.Client {
  declare readonly processID: number
  declare readonly secretKey: number
  readonly #createSocket: () => Socket

  constructor(config?: pg.ClientConfig) {
    // The pool hides the password from a spread. On the pool, the time limit would also end the wait for a free session.
    super({ ...config, password: config?.password, connectionTimeoutMillis: limits.connectMs })
    this.#createSocket = (config as SessionConfig).stream
    // The query under way hears of it too.
    this.on('error', () => {})
  }

  /** In place of pg's own, which adds PGOPTIONS and the like. */
  getStartupConf(): Record<string, string | undefined> {
    return { user: this.user, database: this.database, application_name: 'Throughline' }
  }

  /** The types that the database expects for $1, $2 and so on. The statement is not run. */
  parameterTypesOf(text: string): Promise<number[]> {
    return new Promise((resolve, reject) => {
      let types: number[] = []
      const describing = {
        submit(connection: pg.Connection): void {
          connection.once('parameterDescription', ({ dataTypeIDs }) => {
            types = dataTypeIDs
          })
          connection.stream.cork()
          connection.parse({ name: '', text, types: [] }, true)
          connection.describe({ type: 'S' }, true)
          connection.sync()
          connection.stream.uncork()
        },
        handleRowDescription(): void {},
        handleError: reject,
        handleReadyForQuery: () => resolve(types),
      }
      this.query(describing)
    })
  }

  /** A database notices that its client has gone only when it next writes to it, so it is told to stop. */
  cancelStatement(): void {
    const request = Buffer.alloc(16)
    for (const [index, number] of [request.length, CANCEL_REQUEST, this.processID, this.secretKey].entries()) {
      request.writeInt32BE(number, 4 * index)
    }
    const socket = this.#createSocket().on('error', () => {})
    socket.setTimeout(limits.connectMs, () => socket.destroy())
    socket.connect(this.port, this.host).end(request)
  }

  /** The database rolls back whatever is open. */
  hangUp(): void {
    this.connection.stream.destroy()
  }
}
