// A real OpenID Connect provider on a loopback port. Its sign-in page asks only who is there.
import { generateKeyPairSync } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import Provider from 'oidc-provider'
import { unusedPort } from '../../scripts/steps/ports.mjs'
import { Installation } from './installation'

const CLIENT = { client_id: 'throughline', client_secret: 'a secret+with/signs' }
const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })

/** Put somebody's claims into `people` under their subject, and they can sign in. */
export async function launchWithProvider(env = {}) {
  const port = await unusedPort()
  const issuer = `http://127.0.0.1:${port}`
  const studio = await Installation.launch({
    THROUGHLINE_OIDC_ISSUER: issuer,
    THROUGHLINE_OIDC_CLIENT_ID: CLIENT.client_id,
    THROUGHLINE_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    THROUGHLINE_OIDC_NAME: 'Acme ID',
    ...env,
  })
  const people = {}
  const provider = new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris: [`${studio.env.THROUGHLINE_URL}/api/auth/sign-on/callback`] }],
    jwks: { keys: [key] },
    pkce: { required: () => true },
    claims: { email: ['email', 'email_verified'], profile: ['name', 'groups'] },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
    features: { devInteractions: { enabled: false } },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
  })
  const answer = provider.callback()
  const server = createServer((request, response) =>
    request.url.startsWith('/interaction/') ? interact(provider, request, response) : answer(request, response),
  )
  await once(server.listen(port, '127.0.0.1'), 'listening')
  const stopProvider = () => server.close().closeAllConnections()
  const remove = () => {
    stopProvider()
    return studio.remove()
  }
  return { studio, people, stopProvider, remove }
}

/** Asks who is there, and takes their word. With no answer, they are turned away. */
async function interact(provider, request, response) {
  const accountId = new URL(request.url, provider.issuer).searchParams.get('subject')
  if (accountId === null) {
    response
      .setHeader('content-type', 'text/html')
      .end('<link rel="icon" href="data:,"><form><input name="subject" aria-label="Subject"></form>')
    return
  }
  if (accountId === '') return provider.interactionFinished(request, response, { error: 'access_denied' })
  const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id })
  grant.addOIDCScope('openid email profile')
  return provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  })
}
