import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { draw, subworkflow } from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { callingThrough, everythingKeptBy, saveConnection } from '../support/connections'
import { Installation } from '../support/installation'
import { outsideService } from '../support/outside-service'

// Its parts are searched for. With a dot in each, none turns up by chance in what is sealed.
const KEY = 'sk-Zq.81/live+Xw.77=='
const inHeader = { type: 'api_key', name: 'X-Key' }
const inQuery = { type: 'api_key', in: 'query', name: 'code' }
let studio
let api
let made = 0

beforeAll(async () => {
  studio = await Installation.launch()
  api = studio.admin
})
afterAll(() => studio.remove())

/** A service, a connection to it, and a published workflow that calls it. */
async function connected({ auth = inHeader, secrets = { key: KEY }, reply, config, ...more } = {}) {
  const name = `service-${++made}`
  const service = await outsideService(reply)
  const settings = { kind: 'http', baseUrl: `${service.url}/v1`, auth, ...more }
  const file = callingThrough(name, config)
  await saveConnection(api, name, settings, secrets, [file])
  await api.publish(file)
  const put = (changes, as = api) => as.send('PUT', `/connections/${name}`, { title: name, settings, ...changes })
  return {
    name,
    path: `/connections/${name}`,
    service,
    settings,
    file,
    put,
    run: (input) => api.start(file, input, 30),
  }
}

describe('credentials', () => {
  const basic = (pair) => `Basic ${Buffer.from(pair).toString('base64')}`

  test.each([
    ['none', { type: 'none' }, {}, { url: '/v1/orders' }],
    ['a key in a header', inHeader, { key: ` ${KEY}\n` }, { headers: { 'x-key': KEY } }],
    ['a key in the query', inQuery, { key: KEY }, { url: `/v1/orders?code=${encodeURIComponent(KEY)}` }],
    [
      'a bearer token',
      { type: 'bearer' },
      { token: `Bearer ${KEY} ` },
      { headers: { authorization: `Bearer ${KEY}` } },
    ],
    [
      'basic',
      { type: 'basic' },
      { username: 'zoë', password: 'a b:c ' },
      { headers: { authorization: basic('zoë:a b:c ') } },
    ],
  ])('are sent as %s', async (_, auth, secrets, expected) => {
    const { service, run } = await connected({ auth, secrets })
    expect((await run()).status).toBe('completed')
    expect(service.calls).toMatchObject([expected])
  })

  test('change without publishing again, and one that is left out is kept', async () => {
    const { service, put, run } = await connected()
    expect((await put({ title: 'Renamed' })).body.secretsSet).toEqual(['key'])
    await run()
    await put({ secrets: { key: 'the-second-key' } })
    await run()
    expect(service.calls.map(({ headers }) => headers['x-key'])).toEqual([KEY, 'the-second-key'])
  })

  test('are dropped when the host changes, and do not come back with it', async () => {
    const { settings, put, run } = await connected()
    const other = await outsideService()
    expect((await put({ settings: { ...settings, baseUrl: `${settings.baseUrl}/beta` } })).body.lacks).toBeNull()
    expect((await put({ settings: { ...settings, baseUrl: other.url } })).body).toMatchObject({
      secretsSet: [],
      lacks: 'credentials',
    })
    expect((await run()).error.code).toBe('credentials_missing')
    expect(other.calls).toEqual([])
    expect((await put()).body.secretsSet).toEqual([])
  })

  test('do not open for a host that was changed in the database', async () => {
    const { name, service, run } = await connected()
    const other = await outsideService()
    await studio.changeDatabase(
      `UPDATE "Connection" SET "settings" = replace("settings", '${service.url}', '${other.url}') WHERE "name" = '${name}'`,
    )
    expect((await run()).error.code).toBe('credentials_missing')
    expect(other.calls).toEqual([])
  })

  test.each([inHeader, inQuery])('do not follow a redirect to another host: %j', async (auth) => {
    const other = await outsideService()
    const reply = ({ url }) => ({ status: 307, headers: { location: other.url + url } })
    const { run } = await connected({ auth, reply, config: { url: '/orders?page=2' } })
    expect((await run()).status).toBe('completed')
    expect(other.calls.map(({ url, headers }) => [url, headers['x-key']])).toEqual([['/v1/orders?page=2', undefined]])
  })

  test('go to a whole URL only on their own host', async () => {
    const other = await outsideService()
    const { service, run } = await connected({ config: { url: '{{ input.url }}' } })
    expect((await run({ url: `${other.url}/orders` })).error.code).toBe('wrong_host')
    expect((await run({ url: `${service.url}/v2/orders` })).status).toBe('completed')
    expect([other.calls, service.calls.map(({ url }) => url)]).toEqual([[], ['/v2/orders']])
  })

  test.each([
    [{ key: 'top\nsecret' }, 'line break'],
    [{ key: 'secret\u200b…' }, 'a header cannot hold'],
    [{ token: 'secret' }, 'not used'],
  ])('that cannot be sent are refused without being quoted: %j', async (secrets, cause) => {
    const { put, path } = await connected()
    const { status, body } = await put({ secrets })
    expect([status, body.error.message]).toEqual([422, expect.stringContaining(cause)])
    expect(body.error.message).not.toContain('secret')
    expect((await api.get(path)).revision).toBe(1)
  })

  test('that a service echoes, in a good reply or a refusal, are in no reply, export, log or table', async () => {
    const seen = []
    const kinds = [
      [inHeader, { key: KEY }],
      [inQuery, { key: KEY }],
      [{ type: 'bearer' }, { token: KEY }],
      [{ type: 'basic' }, { username: 'ada', password: KEY }],
    ]
    for (const [auth, secrets] of kinds) {
      const reply = ({ url, headers }, count) => ({
        status: count % 2 ? 200 : 403,
        headers: { 'x-request-id': KEY, location: url },
        json: { marker: 'echo-arrived', url, headers, [KEY]: [`Invalid key ${KEY}`] },
      })
      const { path, file, run } = await connected({ auth, secrets, reply })
      const requests = [await run(), await run()]
      expect(requests.map(({ status }) => status)).toEqual(['completed', 'blocked'])
      expect(requests[0].output.body['[hidden]']).toEqual(['Invalid key [hidden]'])

      const paths = [path, '/connections', '/catalog', '/blocked', `/workflows/${file.key}/file`]
      for (const request of requests) {
        const step = (await api.steps(request)).find(({ node }) => node === 'call')
        const ends = ['', '/steps', `/steps/${step.id}`, '/progress', '/recording']
        paths.push(...ends.map((end) => `/requests/${request.id}${end}`))
      }
      seen.push(
        await Promise.all(paths.map((each) => api.get(each))),
        await api.post(`${path}/test`),
        await api.post(`${path}/test`),
      )
    }
    for (const text of [JSON.stringify(seen), await everythingKeptBy(studio)]) {
      expect(text.includes('echo-arrived')).toBe(true)
      expect(['Zq.81', 'Xw.77', basic(`ada:${KEY}`).slice(6)].filter((part) => text.includes(part))).toEqual([])
    }
  })

  test('in a reply that is kept as a file fail the step', async () => {
    const { run } = await connected({ reply: () => ({ json: { KEY } }), config: { replyAsFile: true } })
    expect((await run()).error.code).toBe('secret_in_reply')
  })
})

describe('a connection', () => {
  test('serves only the workflows that it is granted to, for as long as it is', async () => {
    const { name, path, service, file, run } = await connected()
    const stranger = callingThrough(name)
    await api.save(stranger)
    expect((await api.send('POST', `/workflows/${stranger.key}/publish`)).body.error.problems).toMatchObject([
      { code: 'connection' },
    ])

    await api.send('DELETE', `${path}/workflows/${file.key}`)
    expect((await run()).error.code).toBe('connection_missing')
    expect(service.calls).toEqual([])
    expect((await api.send('PUT', `${path}/workflows/${file.key}`)).body.workflows).toEqual([file.key])
    expect((await run()).status).toBe('completed')
  })

  test('is read by every author, and managed by its owner and admins', async () => {
    const [owner, other] = await Promise.all([studio.addUser('author'), studio.addUser('author')])
    const { settings, file } = await connected()
    await saveConnection(owner.api, 'owned', settings)
    const calls = [
      ['PUT', '', { title: 'Mine', settings }],
      ['POST', '/test'],
      ['PUT', `/workflows/${file.key}`],
      ['DELETE', `/workflows/${file.key}`],
      ['DELETE', '/sign-in'],
    ]
    const statusesFor = (client) =>
      Promise.all(
        calls.map(async ([method, end, body]) => (await client.send(method, `/connections/owned${end}`, body)).status),
      )
    expect(await statusesFor(other.api)).toEqual([403, 403, 403, 403, 403])
    for (const client of [owner.api, api]) expect(await statusesFor(client)).toEqual([200, 200, 200, 204, 204])
    expect(await other.api.get('/connections/owned')).toMatchObject({ canManage: false, owner: { id: owner.id } })
    expect((await other.api.send('DELETE', '/connections/owned')).status).toBe(403)
  })

  test('refuses a stale save, a name that is taken, and a grant to no workflow', async () => {
    const { put, path } = await connected()
    const replies = [await put({ revision: 0 }), await put({ revision: 7 }), await put({ workflows: ['nowhere'] })]
    expect(replies.map(({ status }) => status)).toEqual([412, 412, 422])
    expect(await api.get(path)).toMatchObject({ revision: 1, workflows: [expect.any(String)] })
  })

  test('cannot be deleted while a live version uses it, even through a sub-workflow that has moved on', async () => {
    const { path, file } = await connected()
    const caller = draw({ inner: subworkflow(file) }, ['start -> inner'], { name: 'The caller' })
    await api.publish(caller)
    expect((await api.get(path)).usedBy).toEqual(
      expect.arrayContaining([
        { workflow: file.key, workflowName: file.name, isDirect: true },
        { workflow: caller.key, workflowName: caller.name, isDirect: false },
      ]),
    )
    await api.publish({ ...callingThrough(undefined, { url: 'https://service.example/' }), key: file.key })
    const { status, body } = await api.send('DELETE', path)
    expect([status, body.error.message]).toEqual([409, expect.stringContaining('used by The caller.')])
    await api.publish(caller)
    expect((await api.send('DELETE', path)).status).toBe(204)
  })

  test('is tested with one GET of its test path', async () => {
    const { path, service } = await connected({
      testPath: 'me',
      reply: (_, count) => ({ status: count === 1 ? 200 : 401 }),
    })
    expect(await api.post(`${path}/test`)).toMatchObject({ ok: true })
    expect(await api.post(`${path}/test`)).toMatchObject({
      ok: false,
      message: expect.stringContaining('did not accept the credentials'),
    })
    expect(service.calls[0]).toMatchObject({ method: 'GET', url: '/v1/me', headers: { 'x-key': KEY } })
  })
})

describe('a rate limit', () => {
  const startMany = (file, length) => Promise.all(Array.from({ length }, () => api.start(file)))
  const waitingForTurn = (request) =>
    eventually(async () => (await api.send('GET', `/requests/${request.id}/waiting`)).text.includes('rate_limit'))

  test('is never exceeded, across a restart too, and waiting costs no attempt and none of the time limit', async () => {
    const times = []
    const { file } = await connected({
      rateLimit: { count: 2, per: 'PT1S' },
      config: { timeout: 'PT1S' },
      reply: () => ({ json: times.push(Date.now()) }),
    })
    const startedAt = Date.now()
    const requests = await startMany(file, 10)
    await eventually(() => times.length >= 2)
    await studio.restart('SIGTERM')

    for (const request of requests) {
      expect((await api.settled(request)).status).toBe('completed')
      expect((await api.steps(request)).find(({ node }) => node === 'call').attempts).toBe(1)
    }
    expect(times).toHaveLength(10)
    expect(times.filter((time, index) => time < startedAt + Math.floor(index / 2) * 1000)).toEqual([])
    // A call can be slow on its way, and so arrive nearer to the next. Those that were overdue would come together.
    expect(Math.min(...times.slice(2).map((time, index) => time - times[index]))).toBeGreaterThan(400)
  })

  test('keeps no places for requests that were cancelled', async () => {
    const { name, file, run } = await connected({ rateLimit: { count: 1, per: 'PT1H' } })
    await run()
    for (const request of await startMany(file, 3)) await waitingForTurn(request)
    for (const { id } of (await api.get(`/requests?workflow=${file.key}`)).items)
      await api.send('POST', `/requests/${id}/cancel`, { reason: 'A mistake' })
    await waitingForTurn(await api.start(file))
    expect(await studio.askDatabase(`SELECT count(*) FROM "ConnectionTurn" WHERE "connectionName" = '${name}'`)).toBe(2)
  })
})
