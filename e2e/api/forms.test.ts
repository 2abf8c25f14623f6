import { afterAll, beforeAll, expect, test } from 'vitest'
import { limits } from '../../lib/limits'
import { approval, draw, end, form, inside, script, sync, trigger } from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { Installation } from '../support/installation'
import { cookieOf, PASSWORD } from '../support/sign-in'

let studio
let requester
let approver
let other

beforeAll(async () => {
  studio = await Installation.launch({ THROUGHLINE_LEASE_SECONDS: '3' })
  ;[requester, approver, other] = await Promise.all(
    [{ password: PASSWORD }, {}, {}].map((more) => studio.addUser('member', more)),
  )
})
afterAll(() => studio.remove())

const upload = (api, name = 'quote.html', text = '<script>1</script>') =>
  api.post(`/files?name=${encodeURIComponent(name)}`, text, { 'content-type': 'text/html; charset=utf-8' })
const download = ({ key }, { id }) =>
  fetch(`${studio.url}/api/v1/files/${id}`, { headers: { authorization: `Bearer ${key}` } })
const statuses = (file, ...apis) => Promise.all(apis.map(async (api) => (await download(api, file)).status))
const tryStart = (api, { key }, input, headers) => api.send('POST', `/workflows/${key}/requests`, input, headers)
const isStored = async ({ id }) =>
  (await studio.askDatabase(`SELECT count(*) FROM "FileContent" WHERE "fileId" = '${id}'`)) > 0

async function published(nodes, edges, more = undefined) {
  const file = draw(nodes, edges, more)
  await studio.admin.publish(file)
  return file
}

test('API input gets its defaults and computed fields, and names only active people', async () => {
  const leaver = await studio.addUser()
  await studio.admin.send('PATCH', `/users/${leaver.id}`, { active: false })
  const columns = [
    { name: 'price', type: 'money', currency: 'EUR' },
    { name: 'for', type: 'person', default: 'request.requester.email' },
  ]
  const fields = [
    { name: 'lines', type: 'lines', fields: columns },
    { name: 'total', type: 'money', currency: 'EUR', compute: 'sum(form.lines, line => line.price)' },
  ]
  const asked = [{ name: 'budget', type: 'money', currency: 'EUR', required: true, default: 'input.total / 7' }]
  const file = await published(
    { start: trigger(fields), ask: form([approver.email], { fields: asked }), done: end('steps.ask') },
    ['start -> ask -> done'],
  )
  const refused = await tryStart(requester.api, file, { lines: [{ price: 1 }, { price: 1, for: leaver.email }] })
  expect(refused.body.error.fields).toEqual([
    { field: 'lines.1.for', message: 'lines, row 2: for must be an active user' },
  ])

  const request = await requester.api.start(file, {
    total: 0,
    lines: [{ price: 0.1 }, { price: 0.2, for: other.email.toUpperCase() }],
  })
  expect(request.input).toEqual({
    total: 0.3,
    lines: [
      { price: 0.1, for: requester.email },
      { price: 0.2, for: other.email },
    ],
  })
  await approver.api.post(`/tasks/${(await approver.api.taskOn(request)).id}/answer`, { values: {} })
  expect((await studio.admin.settled(request)).output).toEqual({ budget: 0.04 })
})

test('a file goes only to those who are shown its field, and never as a page', async () => {
  const file = await published(
    {
      start: trigger([
        { name: 'quote', type: 'file' },
        { name: 'more', type: 'file', multiple: true },
      ]),
      sees: approval([approver.email]),
      blind: approval([other.email], { access: { quote: 'hidden', more: 'edit' } }),
    },
    ['start -> sees', 'start -> blind'],
  )
  const quote = await upload(requester.api, '../Ärger "1".html')
  expect(quote).toEqual({ id: quote.id, name: 'Ärger "1".html', size: 18, type: 'text/html' })
  expect(await statuses(quote, requester.api, approver.api, studio.admin)).toEqual([200, 404, 404])
  expect((await tryStart(other.api, file, { quote })).body.error.fields).toMatchObject([{ field: 'quote' }])

  const request = await requester.api.start(file, { quote: { ...quote, name: 'other.pdf', size: 1 } })
  expect(request.input).toEqual({ quote })
  const [task] = await Promise.all([other.api.taskOn(request), approver.api.taskOn(request)])
  expect(await statuses(quote, approver.api, studio.admin, other.api)).toEqual([200, 200, 404])
  const reply = await download(approver.api, quote)
  expect(await reply.text()).toBe('<script>1</script>')
  expect(reply.headers.get('content-type')).toBe('application/octet-stream')
  expect(reply.headers.get('content-disposition')).toBe(
    `attachment; filename="_rger _1_.html"; filename*=UTF-8''%C3%84rger%20%221%22.html`,
  )

  const answer = (more) => other.api.send('POST', `/tasks/${task.id}/answer`, { decision: 'approve', edits: { more } })
  expect((await answer([quote.id])).status).toBe(422)
  const added = await upload(other.api)
  expect((await answer([added.id])).status).toBe(200)
  expect(await statuses(added, requester.api, approver.api)).toEqual([200, 200])

  const correct = (values) =>
    studio.admin.send('POST', `/requests/${request.id}/correct`, { values, reason: 'Mixed up' })
  expect((await correct({ quote: (await upload(requester.api)).id })).status).toBe(422)
  expect((await correct({ quote: added.id })).body.input.quote).toEqual(added)
})

test('a file is erased with the last request that holds it', async () => {
  const file = await published({ start: trigger([{ name: 'quote', type: 'file' }]), done: end() }, ['start -> done'])
  const quote = await upload(requester.api)
  const request = await requester.api.start(file, { quote: quote.id }, 30)
  const step = (await studio.admin.steps(request)).at(-1).id
  const fork = await studio.admin.settled(await studio.admin.post(`/requests/${request.id}/fork`, { step }))
  await studio.admin.send('DELETE', `/requests/${request.id}`)
  expect(await statuses(quote, studio.admin)).toEqual([200])
  await studio.admin.send('DELETE', `/requests/${fork.id}`)
  expect(await isStored(quote)).toBe(false)
})

test('an upload that no request holds is deleted in time', async () => {
  const file = await published({ start: trigger([{ name: 'quote', type: 'file' }]), done: end() }, ['start -> done'])
  const [used, unused] = await Promise.all([upload(studio.admin), upload(studio.admin)])
  await studio.admin.start(file, { quote: used })
  await studio.changeDatabase(
    `UPDATE "File" SET "expiresAt" = (SELECT min("createdAt") FROM "Request") WHERE "expiresAt" IS NOT NULL`,
  )
  await eventually(async () => !(await isStored(unused)))
  expect(await isStored(used)).toBe(true)
})

test('an upload is refused past its size, and with a cookie unless it comes from our own page', async () => {
  const tooLarge = await requester.api.send('POST', '/files?name=big', new Uint8Array(limits.files.bytes + 1))
  expect([tooLarge.status, tooLarge.body.error.message]).toEqual([413, 'The body is larger than 20 MB.'])

  const cookie = await cookieOf(studio, requester)
  const from = async (headers) =>
    (await fetch(`${studio.url}/api/v1/files?name=a`, { method: 'POST', body: 'a', headers: { cookie, ...headers } }))
      .status
  expect([
    await from({ origin: studio.url }),
    await from({ origin: 'https://elsewhere.example' }),
    await from({}),
  ]).toEqual([200, 401, 401])
})

test('one person starts a workflow no more often than it allows, even all at once', async () => {
  const file = await published(
    { guard: sync(), ...inside('guard', { check: script('if (input.isWrong) throw new Error("No")') }), done: end() },
    ['start -> guard -> done', 'guard:body -> check'],
    { settings: { startLimit: { count: 3, per: 'PT1H' } } },
  )
  expect((await tryStart(requester.api, file, { isWrong: true })).status).toBe(422)
  const keyed = () => tryStart(requester.api, file, {}, { 'idempotency-key': 'once' })
  const first = await keyed()
  const replies = await Promise.all(Array.from({ length: 6 }, () => tryStart(requester.api, file, {})))
  const refused = replies.filter(({ status }) => status === 429)
  expect(refused).toHaveLength(4)
  expect(refused[0].body.error).toMatchObject({
    code: 'start_limit',
    message: 'You can start this workflow 3 times in 1 hour.',
  })
  expect(Number(refused[0].headers.get('retry-after'))).toBeGreaterThan(3000)
  expect((await keyed()).body.id).toBe(first.body.id)
  expect((await tryStart(other.api, file, {})).status).toBe(200)
})
