// Connections against a real provider.

import { setTimeout as sleep } from 'node:timers/promises'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { callingThrough, everythingKeptBy, saveConnection } from '../support/connections'
import { Installation, onPostgres, sqlTime } from '../support/installation'
import { startProvider } from '../support/oidc'
import { outsideService } from '../support/outside-service'
import { cookieOf, PASSWORD } from '../support/sign-in'

// Its end is searched for. With a dot in it, that does not turn up by chance in what is sealed.
const SECRET = 'client+secret: 100%/Vb.52'
const ACCOUNT = 'ada@provider.test'
let studio
let provider
let service
let owner
let colleague
/** One for each process. */
let apis
let made = 0

beforeAll(async () => {
  studio = await Installation.prepare()
  const [, second] = await Promise.all([studio.start(), onPostgres && studio.addProcess('start')])
  apis = second ? [studio.admin, second.api] : [studio.admin]
  ;[owner, colleague] = await Promise.all(['author', 'admin'].map(signedIn))

  const redirect_uris = Array.from({ length: 30 }, (_, index) => `${studio.url}/connections/oauth-${index}/callback`)
  const forPeople = { redirect_uris, grant_types: ['authorization_code', 'refresh_token'] }
  const forMachines = { client_secret: SECRET, grant_types: ['client_credentials'], response_types: [] }
  provider = await startProvider([
    { client_id: 'machine:1', ...forMachines },
    { client_id: 'posting', ...forMachines, token_endpoint_auth_method: 'client_secret_post' },
    { client_id: 'studio', ...forPeople, client_secret: SECRET },
    { client_id: 'public', ...forPeople, token_endpoint_auth_method: 'none' },
  ])
  service = await outsideService(async ({ url, headers: { authorization } }) => {
    const holder = url !== '/shut' && (await provider.holderOf(authorization.slice('Bearer '.length)))
    return { status: holder ? 200 : 401, json: { holder, authorization } }
  })
})
beforeEach(() => {
  Object.assign(provider, { tokenCalls: [], tokenSeconds: 3600, tokenDelayMs: 0 })
  service.calls.length = 0
})
afterAll(() => studio.remove())

async function signedIn(role) {
  const user = await studio.addUser(role, { password: PASSWORD })
  return { ...user, cookie: await cookieOf(studio, user) }
}

async function connected(auth, secrets = { clientSecret: SECRET }, config = {}) {
  const name = `oauth-${++made}`
  const path = `/connections/${name}`
  const settings = { kind: 'http', baseUrl: service.url, auth: { tokenUrl: provider.tokenUrl, ...auth } }
  const file = callingThrough(name, config)
  await saveConnection(owner.api, name, settings, secrets, [file])
  await owner.api.publish(file)
  return {
    path,
    run: (api = studio.admin) => api.start(file, {}, 30),
    lacks: async () => (await owner.api.get(path)).lacks,
    save: (changes = {}, secrets = {}) =>
      saveConnection(owner.api, name, { ...settings, auth: { ...settings.auth, ...changes } }, secrets),
    /** Gives the address that the provider sends the owner back to. */
    consent: async (answer = 'allow') => provider.visit((await owner.api.post(`${path}/sign-in`)).url, ACCOUNT, answer),
  }
}

const machine = { type: 'oauth_client', clientId: 'machine:1', scope: 'orders' }
const person = (more = {}) => ({
  type: 'oauth_code',
  clientId: 'studio',
  authorizeUrl: provider.authorizeUrl,
  scope: 'openid offline_access',
  parameters: { prompt: 'consent' },
  ...more,
})

/** Gives 'connected', or else the page that says why not. */
async function comeBack(url, { cookie } = owner) {
  const response = await fetch(url, { headers: { cookie }, redirect: 'manual' })
  return url.startsWith(`${studio.url}${response.headers.get('location')}/callback`) ? 'connected' : response.text()
}

const grantTypes = () => provider.tokenCalls.map(({ type }) => type)
const lastTokens = () => provider.tokenCalls.at(-1).reply

describe('client credentials', () => {
  test.each([machine, { ...machine, clientId: 'posting', clientAuth: 'body' }])(
    'give one token for many calls: %j',
    async (auth) => {
      const { run } = await connected(auth)
      for (const request of [await run(), await run()]) {
        expect(request.output.body).toEqual({ holder: auth.clientId, authorization: 'Bearer [hidden]' })
      }
      expect(provider.tokenCalls).toMatchObject([{ type: 'client_credentials', reply: { scope: 'orders' } }])
    },
  )

  test('that are wrong say so, and nothing is called', async () => {
    const { run } = await connected(machine, { clientSecret: 'not-the-secret' })
    expect((await run()).error).toMatchObject({
      code: 'token_failed',
      message: expect.stringContaining('Check the client ID and secret'),
    })
    expect(service.calls).toEqual([])
  })

  test('get a new token when one is revoked early, and only one when that is refused too', async () => {
    const { run } = await connected(machine, undefined, { url: '/orders' })
    await run()
    await provider.revoke(lastTokens().access_token)
    expect((await run()).status).toBe('completed')
    expect([provider.tokenCalls.length, service.calls.length]).toEqual([2, 3])

    const shut = await connected(machine, undefined, { url: '/shut' })
    for (const request of [await shut.run(), await shut.run()]) expect(request.error.code).toBe('http_status')
    expect([provider.tokenCalls.length, service.calls.length]).toEqual([4, 6])
  })
})

describe('an authorization code', () => {
  test.each([
    ['studio', { clientSecret: SECRET }],
    ['public', {}],
  ])('connects the client %s as the person, until it is disconnected', async (clientId, secrets) => {
    const { path, run, lacks, consent } = await connected(person({ clientId }), secrets)
    expect([await lacks(), (await run()).error.code]).toEqual(['sign_in', 'credentials_missing'])
    expect(await comeBack(await consent())).toBe('connected')
    expect([await lacks(), (await run()).output.body.holder]).toEqual([null, ACCOUNT])
    await owner.api.send('DELETE', `${path}/sign-in`)
    expect([await lacks(), (await run()).error.code]).toEqual(['sign_in', 'credentials_missing'])
  })

  test('is taken once, from the person who asked, for the connection that asked', async () => {
    const [{ path, consent }, other] = [await connected(person()), await connected(person())]
    const url = await consent()
    expect(await comeBack(url, colleague)).toContain('not begun by you')
    expect(await comeBack(url.replace(path, other.path))).toContain('not begun by you')
    expect(await comeBack(url.replace('state=', 'state=x'))).toContain('not begun by you')
    expect(await comeBack(url)).toBe('connected')
    expect(await comeBack(url)).toContain('over already')
    expect(grantTypes()).toEqual(['authorization_code'])
  })

  test('is not taken after a denial, a change to the connection, or too long a time', async () => {
    const { save, consent } = await connected(person())
    expect(await comeBack(await consent('deny'))).toContain('Access was denied')
    const beforeChange = await consent()
    await save()
    expect(await comeBack(beforeChange)).toContain('was changed')
    const late = await consent()
    await studio.changeDatabase(`UPDATE "ConnectionSignIn" SET "expiresAt" = ${sqlTime('2020-01-01')}`)
    expect(await comeBack(late)).toContain('took too long')
    expect(grantTypes()).toEqual([])
  })

  test('lasts through a save, but not through a new scope, client or secret', async () => {
    const { save, consent } = await connected(person())
    const changes = [[{ scope: 'openid' }], [{ clientId: 'public' }], [{}, { clientSecret: 'another-secret' }]]
    for (const change of changes) {
      await save()
      await comeBack(await consent())
      expect((await save({}, { clientSecret: SECRET })).lacks).toBeNull()
      expect((await save(...change)).lacks).toBe('sign_in')
    }
  })

  test('without a refresh token says when it ends', async () => {
    const { path, consent } = await connected(person({ scope: 'openid' }))
    await comeBack(await consent())
    expect(await owner.api.get(path)).toMatchObject({ lacks: null, signInEndsAt: expect.any(String) })
  })
})

describe('a refresh token', () => {
  test('is used once by ten steps that find the token expired, in however many processes, and is kept nowhere in the clear', async () => {
    const { run, save, consent } = await connected(person())
    provider.tokenSeconds = 1
    await comeBack(await consent())
    Object.assign(provider, { tokenSeconds: 3600, tokenDelayMs: 700 })
    await sleep(1000)

    const running = Array.from({ length: 10 }, (_, index) => run(apis[index % apis.length]))
    // A save during the refresh must lose neither a step nor the new refresh token.
    await sleep(350).then(() => save())
    expect((await Promise.all(running)).map(({ output }) => output?.body.holder)).toEqual(Array(10).fill(ACCOUNT))
    expect(grantTypes()).toEqual(['authorization_code', 'refresh_token'])

    provider.tokenDelayMs = 0
    await provider.revoke(lastTokens().access_token)
    expect((await run()).status).toBe('completed')

    const kept = await everythingKeptBy(studio)
    const secrets = ['Vb.52', ...provider.tokenCalls.flatMap(({ reply }) => [reply.access_token, reply.refresh_token])]
    expect(secrets.filter((secret) => kept.includes(secret))).toEqual([])
  })

  test('that is dead asks for a new sign-in, after which the step can be retried', async () => {
    const { run, lacks, consent } = await connected(person())
    await comeBack(await consent())
    for (const token of [lastTokens().access_token, lastTokens().refresh_token]) await provider.revoke(token)
    const request = await run()
    expect(request.error).toMatchObject({ code: 'token_failed', message: expect.stringContaining('Press Connect') })
    expect(await lacks()).toBe('sign_in')

    await comeBack(await consent())
    const step = (await studio.admin.steps(request)).find(({ status }) => status === 'blocked')
    await studio.admin.post(`/requests/${request.id}/steps/${step.id}/retry`, {})
    expect((await studio.admin.settled(request)).status).toBe('completed')
  })
})
