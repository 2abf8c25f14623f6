// The only place where a connection's secrets are sealed and opened.
import { bindingOf, type ConnectionSettings, type Secrets, secretNamesOf } from '../../nodes/call/connection'
import type { ConnectionUse } from '../../nodes/work'
import type { Vault } from '../auth/vault'
import { fromColumn } from '../db/text'
import type { Connection, Db } from '../db/types'
import { giveUp } from './give-up'

export interface Token {
  accessToken: string
  refreshToken?: string
  /** Absent if the provider did not say. */
  renewAt?: number
}

export interface OpenConnection<Settings = ConnectionSettings> {
  name: string
  revision: number
  settings: Settings
  secrets: Secrets
  token: Token | undefined
  sealedToken: string | null
  /** Its secrets were sealed under another master key, so it has none here. */
  isUnreadable: boolean
}

type StoredConnection = Pick<Connection, 'name' | 'revision' | 'settings' | 'secrets' | 'token'>
type Named = Pick<OpenConnection, 'name' | 'settings'>
type OfKind<Kind> = OpenConnection<Extract<ConnectionSettings, { kind: Kind }>>

export class ConnectionStore {
  constructor(
    readonly db: Db,
    readonly vault: Vault,
  ) {}

  /** The grant is looked at for every attempt, so taking it back also stops requests that are under way. */
  async openFor<Kind extends ConnectionSettings['kind']>(
    { name, workflow }: ConnectionUse,
    kind: Kind,
  ): Promise<OfKind<Kind>> {
    // In SQL, since a query through the model costs more than the call itself.
    const [row] = await this.db.$queryRaw<StoredConnection[]>`
      SELECT c."name", c."revision", c."settings", c."secrets", c."token"
      FROM "Connection" c JOIN "ConnectionGrant" g ON g."connectionName" = c."name"
      WHERE c."name" = ${name} AND g."workflowKey" = ${workflow}`
    if (!row) throw giveUp('connection_missing', `The connection "${name}" is gone, or is not granted to this workflow`)
    const connection = this.open(row)
    if (connection.settings.kind !== kind)
      throw giveUp('connection_missing', `"${name}" is now another kind of connection`)
    if (connection.isUnreadable) {
      const message = `The credentials of "${name}" were stored under another master key. Enter them again`
      throw giveUp('credentials_missing', message)
    }
    return connection as OfKind<Kind>
  }

  open(row: StoredConnection): OpenConnection {
    const { name, revision, token: sealedToken } = row
    const settings = fromColumn<ConnectionSettings>(row.settings)
    const purpose = purposeOf({ name, settings })
    const secrets = this.vault.open<Secrets>(row.secrets, purpose)
    const token = sealedToken === null ? undefined : this.vault.open<Token>(sealedToken, purpose)
    const isUnreadable = !secrets && secretNamesOf(settings).length > 0
    return { name, revision, settings, secrets: secrets ?? {}, token, sealedToken, isUnreadable }
  }

  seal(connection: Named, content: Secrets | Token): string {
    return this.vault.seal(content, purposeOf(connection))
  }
}

function purposeOf({ name, settings }: Named): string {
  return `connection ${name} ${bindingOf(settings)}`
}
