import { setTimeout as sleep } from 'node:timers/promises'
import { limits } from '../../limits'
import { bindingOf, type OAuth } from '../../nodes/call/connection'
import type { Fault } from '../../nodes/work'
import type { Outbound } from '../outbound'
import type { ConnectionStore, OpenConnection, Token } from './connection-store'
import { GiveUp, giveUp, toFailure } from './give-up'
import { requestToken, TokenRefusal } from './token-request'

const POLL_MS = 100
const CHANGED = { code: 'token_failed', message: 'The connection was changed while a token was being fetched for it' }

/** Keeps OAuth tokens fresh. However many steps and processes find one expired, it is renewed once. */
export class Tokens {
  /** By the connection and the token that is being replaced. */
  readonly #renewals = new Map<string, Promise<OpenConnection>>()

  constructor(
    readonly store: ConnectionStore,
    readonly outbound: Outbound,
  ) {}

  /** Gives the connection as it is now, with a token other than the one that it came with. */
  renew(stale: OpenConnection): Promise<OpenConnection> {
    const name = `${stale.name} ${stale.revision} ${stale.sealedToken}`
    const renewal = this.#renewals.get(name) ?? this.#renew(stale).finally(() => this.#renewals.delete(name))
    this.#renewals.set(name, renewal)
    return renewal
  }

  /** Trades the code that a person came back with for a token, and stores that. Gives what went wrong, if anything. */
  async redeem(connection: OpenConnection, grant: Record<string, string>): Promise<Fault | undefined> {
    const { name, revision } = connection
    try {
      const token = await this.#request(connection, { grant_type: 'authorization_code', ...grant })
      const { count } = await this.store.db.connection.updateMany({
        where: { name, revision },
        data: { token: this.store.seal(connection, token), renewingUntil: null },
      })
      return count > 0 ? undefined : CHANGED
    } catch (error) {
      return toFailure(error).fault
    }
  }

  async #renew(stale: OpenConnection): Promise<OpenConnection> {
    for (let connection = stale; ; await sleep(POLL_MS)) {
      const lease = await this.#claim(connection)
      if (lease) return this.#replaceToken(connection, lease)

      const row = await this.store.db.connection.findUnique({ where: { name: stale.name } })
      if (!row) throw giveUp('connection_missing', `The connection "${stale.name}" is gone`)
      connection = this.store.open(row)
      if (bindingOf(connection.settings) !== bindingOf(stale.settings))
        throw new GiveUp({ ok: false, fault: CHANGED, retry: 'always' })
      if (connection.sealedToken !== stale.sealedToken && !needsToken(connection)) return connection
    }
  }

  /** Undefined if another process is renewing it, or it is no longer as it was read. */
  async #claim({ name, revision, sealedToken }: OpenConnection): Promise<Date | undefined> {
    const lease = new Date(Date.now() + 1.5 * limits.tokenRenewalMs)
    const isFree = [{ renewingUntil: null }, { renewingUntil: { lte: new Date() } }]
    const { count } = await this.store.db.connection.updateMany({
      where: { name, revision, token: sealedToken, OR: isFree },
      data: { renewingUntil: lease },
    })
    return count > 0 ? lease : undefined
  }

  async #replaceToken(connection: OpenConnection, lease: Date): Promise<OpenConnection> {
    const { name } = connection
    let { sealedToken } = connection
    try {
      const token = await this.#request(connection, renewalGrantOf(connection))
      sealedToken = this.store.seal(connection, token)
      return { ...connection, token, sealedToken }
    } catch (error) {
      const isDead = error instanceof TokenRefusal && error.reason === 'invalid_grant'
      if (!isDead || authOf(connection).type !== 'oauth_code') throw error
      // So that its page asks for a new sign-in, and no other step offers the dead token again.
      sealedToken = null
      throw giveUp('token_failed', `The sign-in of "${name}" has expired or was revoked. Press Connect on its page`)
    } finally {
      // Whatever drops the token ends the lease too. A new title does neither, and so loses no refresh token.
      await this.store.db.connection.updateMany({
        where: { name, renewingUntil: lease },
        data: { token: sealedToken, renewingUntil: null },
      })
    }
  }

  #request(connection: OpenConnection, grant: Record<string, string>): Promise<Token> {
    return requestToken(this.outbound, authOf(connection), connection.secrets, grant)
  }
}

export function needsToken({ settings, token }: OpenConnection): boolean {
  return (
    settings.kind === 'http' && 'tokenUrl' in settings.auth && (!token || (token.renewAt ?? Infinity) <= Date.now())
  )
}

function authOf({ settings }: OpenConnection): OAuth {
  return (settings as { auth: OAuth }).auth
}

function renewalGrantOf(connection: OpenConnection): Record<string, string> {
  const { name, secrets, token } = connection
  const { type, parameters, scope } = authOf(connection)
  if (type === 'oauth_client') {
    if (secrets.clientSecret) return { ...parameters, grant_type: 'client_credentials', ...(scope && { scope }) }
    throw giveUp('credentials_missing', `The connection "${name}" has no client secret yet. Enter it on its page`)
  }
  if (token?.refreshToken) return { grant_type: 'refresh_token', refresh_token: token.refreshToken }
  throw giveUp('credentials_missing', `The connection "${name}" has to be signed in. Press Connect on its page`)
}
