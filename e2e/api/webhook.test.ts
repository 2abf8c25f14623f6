import { exec, spawnSync } from 'node:child_process'
import { createHmac } from 'node:crypto'
import { promisify } from 'node:util'
import { afterAll, beforeAll, expect, test } from 'vitest'
import {
  approval,
  decision,
  delay,
  draw,
  email,
  end,
  inside,
  mapper,
  script,
  sync,
  trigger,
} from '../../lib/workflow/testing/draw'
import { schemes } from '../../lib/workflow/webhook'
import { curlExample } from '../../lib/workflow/webhook-example'
import { ApiClient } from '../support/api-client'
import { Installation } from '../support/installation'

let studio
let author

beforeAll(async () => {
  studio = await Installation.launch({ THROUGHLINE_MAX_VISITS: '5' })
  author = await studio.addUser('author')
})
afterAll(() => studio.remove())

const echo = (fields = undefined, extra = {}) =>
  draw({ start: trigger(fields), done: end('input') }, ['start -> done'], extra)
const sign = (secret, text) => createHmac('sha256', secret).update(text).digest('hex')

async function hookOn(file, settings = {}) {
  await author.api.publish(file)
  const change = async (changes) => (await author.api.send('PATCH', `/workflows/${file.key}/webhook`, changes)).body
  const { url, secret } = await change({ isOn: true, ...settings })
  const call = (method, body, headers) =>
    new ApiClient(studio.url, null).send(method, url.split('/api/v1')[1], body, headers)
  return {
    url,
    secret,
    change,
    call,
    post: (body = {}, headers = {}) => call('POST', body, { 'x-webhook-secret': secret, ...headers }),
    requests: async () => (await studio.admin.get(`/requests?workflow=${file.key}`)).items,
    arrivals: async () => (await author.api.get(`/workflows/${file.key}/arrivals?source=webhook`)).items,
  }
}

test('a webhook is off at first, and its secret is shown once and never kept or exported in the clear', async () => {
  const file = echo()
  await author.api.save(file)
  expect(await author.api.get(`/workflows/${file.key}/webhook`)).toMatchObject({ isOn: false, url: null })
  const hook = await hookOn(file)
  expect(await author.api.get(`/workflows/${file.key}/webhook`)).not.toHaveProperty('secret')
  expect(await hook.change({ waitSeconds: 1 })).not.toHaveProperty('secret')
  expect(await author.api.get(`/workflows/${file.key}/file`)).not.toHaveProperty('webhook')
  expect(await studio.askDatabase(`SELECT count(*) FROM "Webhook" WHERE "secret" LIKE '%${hook.secret}%'`)).toBe(0)
})

test('only a POST with the secret starts anything, and authors see why the others did not', async () => {
  const hook = await hookOn(echo())
  const wrong = () => hook.post({ card: 'private-data' }, { 'x-webhook-secret': 'guess' })
  const refusals = [await hook.call('POST', {}), ...(await Promise.all([wrong(), wrong(), wrong()]))]
  expect(new Set(refusals.map(({ status, text }) => status + text)).size).toBe(1)
  expect(refusals[0].status).toBe(401)
  expect((await hook.call('GET', undefined, { 'x-webhook-secret': hook.secret })).status).toBe(405)
  expect((await hook.post('{"card": private-data}')).status).toBe(400)
  expect((await hook.post('<a/>', { 'content-type': 'text/xml' })).status).toBe(415)
  expect((await hook.post(`"${'x'.repeat(5 * 1024 * 1024)}"`)).status).toBe(413)
  expect(await hook.requests()).toEqual([])

  const { body } = await hook.post({ card: 'private-data' })
  expect(await hook.requests()).toMatchObject([{ id: body.request, requester: { name: 'Webhook' } }])
  expect((await author.api.send('GET', `/requests/${body.request}`)).status).toBe(404)
  const arrivals = await hook.arrivals()
  expect(arrivals[0]).toMatchObject({ outcome: 'started', request: { id: null, status: 'completed' } })
  expect(arrivals.slice(-2)).toMatchObject([
    { count: 3, message: 'The header X-Webhook-Secret does not hold the secret.' },
    { count: 1, message: 'The header X-Webhook-Secret is missing.' },
  ])
  expect(JSON.stringify(arrivals)).not.toContain('private')
})

test('renewing the secret or the URL, pausing and turning off each take effect at once', async () => {
  const file = echo()
  const hook = await hookOn(file)
  const { secret } = await hook.change({ renew: 'secret' })
  const statusWith = async (given) => (await hook.post({}, { 'x-webhook-secret': given })).status
  expect([await statusWith(hook.secret), await statusWith(secret)]).toEqual([401, 200])
  await author.api.post(`/workflows/${file.key}/pause`)
  expect([await statusWith(hook.secret), await statusWith(secret)]).toEqual([401, 409])
  await hook.change({ isOn: false })
  expect(await statusWith(secret)).toBe(404)
  expect((await hook.change({ isOn: true, renew: 'url' })).url).not.toBe(hook.url)
  expect(await statusWith(secret)).toBe(404)
})

test('a signature is over the bytes as they came, and integers keep every digit', async () => {
  const hook = await hookOn(echo(), { verification: { scheme: 'github' }, waitSeconds: 10 })
  const body = '{ "id" : 9007199254740993,\n"name": "Zo\\u00eb" }'
  const headers = { 'x-hub-signature-256': `sha256=${sign(hook.secret, body)}` }
  expect((await hook.call('POST', body, headers)).text).toBe('{"id":9007199254740993,"name":"Zoë"}')
  expect((await hook.call('POST', `${body} `, headers)).status).toBe(401)
  expect((await hook.call('POST', body, { ...headers, 'x-github-event': 'ping' })).status).toBe(200)
  expect(await hook.requests()).toHaveLength(1)
})

test("Slack's own secret is needed, and its check of the URL starts nothing", async () => {
  const hook = await hookOn(echo())
  const verification = { scheme: 'slack' }
  expect((await hook.change({ verification })).error.fields[0].field).toBe('secret')
  expect(await hook.change({ verification, secret: 'from-slack' })).not.toHaveProperty('secret')
  const [body, time] = ['{"type":"url_verification","challenge":"abc"}', String(Math.floor(Date.now() / 1000))]
  const headers = {
    'x-slack-request-timestamp': time,
    'x-slack-signature': `v0=${sign('from-slack', `v0:${time}:${body}`)}`,
  }
  expect((await hook.call('POST', body, headers)).body).toEqual({ challenge: 'abc' })
  expect(await hook.requests()).toEqual([])
})

const hasTools = spawnSync('sh', ['-c', 'curl --version && openssl version']).status === 0

test.runIf(hasTools)('the example of every scheme is a genuine delivery', async () => {
  const hook = await hookOn(echo(), { waitSeconds: 10 })
  const [secret, body] = ['whsec_c2VuZGVyJ3Mgb3duIHNlY3JldA==', `{"text":"it's $HOME é"}`]
  for (const scheme of Object.keys(schemes)) {
    const settings = await hook.change({ verification: { scheme }, secret })
    const { stdout } = await promisify(exec)(curlExample(hook.url, settings, secret, body), {
      env: { PATH: process.env.PATH },
    })
    expect([scheme, stdout]).toEqual([scheme, body])
  }
})

test('declared fields are checked, and the rest is dropped, from JSON and from a form', async () => {
  const fields = [
    { name: 'amount', type: 'number', required: true },
    { name: 'urgent', type: 'boolean' },
    { name: 'tags', type: 'choices', options: ['a', 'b'] },
    { name: 'zip', type: 'text' },
    { name: 'rows', type: 'lines', fields: [{ name: 'sku', type: 'text' }] },
  ]
  const hook = await hookOn(echo(fields), { waitSeconds: 10 })
  const asForm = (text) => hook.post(text, { 'content-type': 'application/x-www-form-urlencoded' })
  expect((await hook.post({ amount: 1, more: 2, rows: [{ sku: 'x', more: 3 }] })).body).toEqual({
    amount: 1,
    rows: [{ sku: 'x' }],
  })
  expect((await asForm('amount=1.50&urgent=on&tags=a&zip=01234&more=1')).body).toEqual({
    amount: 1.5,
    urgent: true,
    tags: ['a'],
    zip: '01234',
  })
  for (const text of ['{"amount":2}', 'payload=%7B%22amount%22%3A2%7D', 'amount=2&urgent=', 'amount=02', 'amount=.2e1'])
    expect((await asForm(text)).body).toEqual({ amount: 2 })
  expect((await asForm('amount=1,5')).body.error.fields).toMatchObject([{ field: 'amount' }])
  expect((await asForm('amount=1&zip=%E9')).body.error.message).toBe('The body is not UTF-8.')
})

test.each([
  [{ in: 'header', name: 'X-Id' }, (id) => [{}, { 'x-id': String(id) }]],
  [{ in: 'body', name: 'event.id' }, (id) => [{ event: { id } }]],
])('deliveries with one id in %j, even at once, all get the first request', async (deliveryId, deliveryOf) => {
  const hook = await hookOn(echo(undefined, { settings: { startLimit: { count: 1, per: 'P1D' } } }), { deliveryId })
  const replies = await Promise.all(Array.from({ length: 8 }, () => hook.post(...deliveryOf(7))))
  expect(new Set(replies.map(({ body }) => body.request)).size).toBe(1)
  expect(replies.filter(({ body }) => body.duplicate)).toHaveLength(7)
  // The limit of starts by one person does not hold these back.
  await Promise.all([hook.post(...deliveryOf(8)), hook.post(), hook.post()])
  expect(await hook.requests()).toHaveLength(4)
})

test('a sender who waits gets an output only from a request that plainly completed', async () => {
  const file = draw(
    {
      pick: decision({ no: 'input.way == "no"', slow: 'input.way == "slow"' }),
      refuse: end('"kept back"', 'rejected'),
      wait: delay({ duration: 'PT1H' }),
      spin: mapper(),
      again: decision({ yes: 'input.way == "spin"' }),
      done: end('"fine"'),
    },
    [
      'start -> pick:no -> refuse',
      'pick:slow -> wait -> done',
      'pick:default -> spin -> again:yes -> spin',
      'again:default -> done',
    ],
  )
  const hook = await hookOn(file, { waitSeconds: 0.5 })
  const [fine, no, spin, slow] = await Promise.all(['on', 'no', 'spin', 'slow'].map((way) => hook.post({ way })))
  expect([fine.status, fine.body]).toEqual([200, 'fine'])
  expect([no.status, no.body.error.message]).toEqual([409, 'The request ended as rejected.'])
  expect([spin.status, spin.body.error.message]).toEqual([409, 'The request was stopped by loop protection.'])
  expect([slow.status, slow.body.request]).toEqual([202, slow.headers.get('throughline-request')])
})

test('an opening sync block and a full queue refuse a delivery as they do any start', async () => {
  const checked = draw({ check: sync(), ...inside('check', { no: script('throw new Error("Over budget")') }) }, [
    'start -> check:body -> no',
  ])
  expect((await (await hookOn(checked)).post()).body.error.explanation).toBe('Over budget')
  const settings = { admission: { limit: 1, queueLimit: 0 } }
  const hook = await hookOn(draw({ wait: delay({ duration: 'PT1H' }) }, ['start -> wait'], { settings }))
  expect([(await hook.post()).status, (await hook.post()).status]).toEqual([200, 429])
  expect((await hook.arrivals()).map(({ outcome }) => outcome)).toEqual(['refused', 'started'])
})

test.each([
  [approval(['manager']), "needs the requester's manager, but a webhook started"],
  [approval(['{{ request.requester }}']), 'needs the requester, but a webhook started'],
  [email(['{{ request.requester.email }}']), 'needs the requester, but a webhook started'],
])('a step that needs a person as the requester says that there is none', async (node, message) => {
  const { body } = await (await hookOn(draw({ node }, ['start -> node']))).post()
  expect((await studio.admin.settled({ id: body.request })).error.message).toContain(message)
  await studio.admin.post(`/requests/${body.request}/cancel`)
  expect((await studio.admin.get(`/mails?request=${body.request}`)).items).toEqual([])
})

test('the built-in accounts are in no list, and cannot be changed or have their addresses taken', async () => {
  const { admin } = studio
  for (const path of ['/users', '/users?state=deactivated', '/people'])
    expect((await admin.send('GET', path)).text).not.toContain('built-in')
  for (const [method, end, body] of [
    ['GET', ''],
    ['PATCH', '', { active: true }],
    ['POST', '/invite'],
    ['DELETE', '/absence'],
  ]) {
    expect((await admin.send(method, `/users/built-in:webhook${end}`, body)).status).toBe(404)
  }
  const email = 'Webhook@built-in.invalid'
  expect((await admin.send('POST', '/users', { email, name: 'Twin' })).text).toContain('kept for a built-in account')
  expect((await admin.send('POST', '/users/import', `Email,Name,Active\n${email},Twin,yes\n`)).text).toContain(
    'kept for a built-in account',
  )
})
