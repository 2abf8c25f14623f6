// The authorization code flow of OpenID Connect, with PKCE. The issuer is the operator's, so the outbound guard is not asked.
import * as oidc from 'openid-client'
import { z } from 'zod'
import { limits } from '../../../limits'
import { type Identity, identityIn, tellsAll } from './claims'
import type { SignOnSettings } from './settings'

/** What the browser keeps between leaving and coming back. */
export const attemptSchema = z.object({ state: z.string(), nonce: z.string(), verifier: z.string(), next: z.string() })
export type Attempt = z.output<typeof attemptSchema>

const DISCOVERY_LASTS_MS = 3_600_000

export class Provider {
  #discovered: { configuration: oidc.Configuration; at: number } | undefined

  constructor(
    readonly settings: SignOnSettings,
    readonly redirectUri: string,
  ) {}

  async begin(next: string): Promise<{ url: string; attempt: Attempt }> {
    const attempt = {
      state: oidc.randomState(),
      nonce: oidc.randomNonce(),
      verifier: oidc.randomPKCECodeVerifier(),
      next,
    }
    const url = oidc.buildAuthorizationUrl(await this.#configuration(), {
      redirect_uri: this.redirectUri,
      scope: this.settings.scopes,
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: 'S256',
    })
    return { url: url.href, attempt }
  }

  /** `search` is the query that the browser came back with. No token is kept. */
  async finish(search: string, { state, nonce, verifier }: Attempt): Promise<Identity> {
    const configuration = await this.#configuration()
    const tokens = await oidc.authorizationCodeGrant(configuration, new URL(search, this.redirectUri), {
      expectedState: state,
      expectedNonce: nonce,
      pkceCodeVerifier: verifier,
    })
    // Expecting a nonce makes the library insist on an ID token.
    const token = tokens.claims() as oidc.IDToken
    const asksMore = configuration.serverMetadata().userinfo_endpoint && !tellsAll(token, this.settings)
    const userInfo = asksMore ? await oidc.fetchUserInfo(configuration, tokens.access_token, token.sub) : {}
    return identityIn(token, userInfo, this.settings)
  }

  /** Asked for on first use, so that the server starts while the provider is down. */
  async #configuration(): Promise<oidc.Configuration> {
    if (this.#discovered && Date.now() - this.#discovered.at < DISCOVERY_LASTS_MS) return this.#discovered.configuration
    const { issuer, clientId, clientSecret } = this.settings
    const configuration = await oidc.discovery(issuer, clientId, undefined, authenticationWith(clientSecret), {
      timeout: limits.signOn.providerSeconds,
      execute: issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : [],
    })
    this.#discovered = { configuration, at: Date.now() }
    return configuration
  }
}

/** HTTP Basic is the protocol's default. The form is for a provider that does not offer it. */
function authenticationWith(secret: string | undefined): oidc.ClientAuth {
  if (secret === undefined) return oidc.None()
  return (server, ...call) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true
    return (takesBasic ? oidc.ClientSecretBasic(secret) : oidc.ClientSecretPost(secret))(server, ...call)
  }
}
