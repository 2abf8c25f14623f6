// A real OAuth 2 and OpenID Connect provider on loopback, with one page on which a person allows or denies.
import { generateKeyPairSync, randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import Provider from 'oidc-provider'

const HOUR = 3600
const CONSENT_PAGE = `<!doctype html><html lang="en"><title>Provider</title><form method="post">
  <label>Account <input name="account"></label>
  <button name="answer" value="allow">Allow</button> <button name="answer" value="deny">Deny</button>
</form></html>`

/**
 * `clients` are in oidc-provider's own terms, and `configuration` overrides the rest. An account is any email.
 * PKCE is required, and a refresh token works once: a second use revokes the whole grant.
 */
export async function startProvider(clients, configuration = {}) {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const issuer = `http://127.0.0.1:${server.address().port}`
  const local = {
    issuer,
    authorizeUrl: `${issuer}/auth`,
    tokenUrl: `${issuer}/token`,
    /** Every call to the token endpoint, as `{ type, status, reply }`. */
    tokenCalls: [],
    /** How long the access tokens last that are issued from now on. */
    tokenSeconds: HOUR,
    tokenDelayMs: 0,
    /** Whom an access token stands for, while it is valid: the account, or else the client. */
    async holderOf(token) {
      const found = (await provider.AccessToken.find(token)) ?? (await provider.ClientCredentials.find(token))
      return found && (found.accountId ?? found.clientId)
    },
    async revoke(token) {
      const kinds = [provider.AccessToken, provider.ClientCredentials, provider.RefreshToken]
      for (const kind of kinds) await (await kind.find(token))?.destroy()
    },
    /** Does without a browser what a person does at `url`. Gives the address that they are sent back to. */
    visit: (url, account, answer = 'allow') => visit(issuer, url, new URLSearchParams({ account, answer })),
  }

  const lifetime = () => local.tokenSeconds
  const provider = new Provider(issuer, {
    clients,
    jwks: { keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })] },
    cookies: { keys: [randomBytes(16).toString('hex')] },
    scopes: ['openid', 'offline_access', 'orders'],
    claims: { openid: ['sub'], email: ['email', 'email_verified'], profile: ['name'] },
    findAccount: (_, email) => ({
      accountId: email,
      claims: () => ({ sub: email, email, email_verified: true, name: email.split('@')[0] }),
    }),
    features: { clientCredentials: { enabled: true }, devInteractions: { enabled: false } },
    pkce: { required: () => true },
    rotateRefreshToken: true,
    ttl: {
      ...Object.fromEntries(['Grant', 'IdToken', 'Interaction', 'RefreshToken', 'Session'].map((kind) => [kind, HOUR])),
      AccessToken: lifetime,
      ClientCredentials: lifetime,
    },
    ...configuration,
  })
  provider.use(async (context, next) => {
    if (context.path !== '/token') return next()
    await sleep(local.tokenDelayMs)
    await next()
    local.tokenCalls.push({ type: context.oidc.params?.grant_type, status: context.status, reply: context.body })
  })

  const serveProtocol = provider.callback()
  server.on('request', (request, response) =>
    request.url.startsWith('/interaction/')
      ? askConsent(provider, request, response)
      : serveProtocol(request, response),
  )
  return local
}

async function askConsent(provider, request, response) {
  if (request.method === 'GET') return response.writeHead(200, { 'content-type': 'text/html' }).end(CONSENT_PAGE)
  const { account: accountId, answer } = Object.fromEntries(new URLSearchParams(await text(request)))
  if (answer !== 'allow') return provider.interactionFinished(request, response, { error: 'access_denied' })

  const { params } = await provider.interactionDetails(request, response)
  const grant = new provider.Grant({ accountId, clientId: params.client_id })
  grant.addOIDCScope(params.scope)
  return provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  })
}

async function visit(issuer, start, form) {
  const cookies = new Map()
  let url = new URL(start)
  while (url.origin === issuer) {
    const response = await fetch(url, {
      redirect: 'manual',
      headers: { cookie: [...cookies.values()].join('; ') },
      ...(url.pathname.startsWith('/interaction/') && { method: 'POST', body: form }),
    })
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0])
    if (!response.headers.has('location'))
      throw new Error(`The provider answered ${response.status}: ${await response.text()}`)
    url = new URL(response.headers.get('location'), url)
  }
  return url.href
}
