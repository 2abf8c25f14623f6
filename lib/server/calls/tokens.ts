import { setTimeout as sleep } from 'node:timers/promises'
import { limits } from '../../limits'
import type { OAuth } from '../../nodes/call/connection'
import type { Outbound } from '../outbound'
import type { ConnectionStore, OpenConnection, Token } from './connection-store'
import { giveUp } from './give-up'
import { requestToken } from './token-request'

const POLL_MS = 100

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

  async #renew(stale: OpenConnection): Promise<OpenConnection> {
    const { connection: rows } = this.store.db
    const unchanged = { name: stale.name, revision: stale.revision, token: stale.sealedToken }
    for (;;) {
      const now = new Date()
      const { count } = await rows.updateMany({
        where: { ...unchanged, OR: [{ renewingUntil: null }, { renewingUntil: { lte: now } }] },
        data: { renewingUntil: new Date(now.getTime() + 1.5 * limits.tokenRenewalMs) },
      })
      if (count > 0) break
      const row = await rows.findUnique({ where: { name: stale.name } })
      if (!row) throw giveUp('connection_missing', `The connection "${stale.name}" is gone`)
      if (row.revision !== stale.revision || row.token !== stale.sealedToken) return this.store.open(row)
      await sleep(POLL_MS)
    }

    let sealedToken = stale.sealedToken
    try {
      const token = await this.#request(stale)
      sealedToken = this.store.seal(stale, token)
      return { ...stale, token, sealedToken }
    } finally {
      // Not by its revision: a new title, saved meanwhile, must not lose the only refresh token that still works.
      await rows.updateMany({
        where: { ...unchanged, revision: stale.sealedToken === null ? stale.revision : undefined },
        data: { token: sealedToken, renewingUntil: null },
      })
    }
  }

  #request({ name, settings, secrets, token }: OpenConnection): Promise<Token> {
    const { auth } = settings as { auth: OAuth }
    if (auth.type === 'oauth_client') {
      const grant = { ...auth.parameters, grant_type: 'client_credentials', ...(auth.scope && { scope: auth.scope }) }
      return requestToken(this.outbound, auth, secrets, grant)
    }
    if (!token?.refreshToken) {
      throw giveUp('credentials_missing', `The connection "${name}" has to be signed in. Press Connect on its page`)
    }
    return requestToken(this.outbound, auth, secrets, {
      grant_type: 'refresh_token',
      refresh_token: token.refreshToken,
    })
  }
}

export function needsToken({ settings, token }: OpenConnection): boolean {
  return (
    settings.kind === 'http' && 'tokenUrl' in settings.auth && (!token || (token.renewAt ?? Infinity) <= Date.now())
  )
}
