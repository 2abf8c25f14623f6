import { afterAll, beforeAll, expect, test } from 'vitest'
import { draw, end, inside, script, sync, trigger } from '../../lib/workflow/testing/draw'
import { ApiClient } from '../support/api-client'
import { Installation, onPostgres } from '../support/installation'

const FIELDS = [{ name: 'topic', type: 'text', required: true }]
let studio
let urls

beforeAll(async () => {
  studio = await Installation.launch({ THROUGHLINE_TRUSTED_PROXIES: '1' })
  urls = [studio.url, ...(onPostgres ? [(await studio.addProcess('start')).api.url] : [])]
})
afterAll(() => studio.remove())

const asking = (fields = FIELDS) => draw({ start: trigger(fields), done: end('"inner-output"') }, ['start -> done'])
const change = ({ key }, changes) => studio.admin.send('PATCH', `/workflows/${key}/public-form`, changes)

async function publicFormOf(file, settings = {}) {
  await studio.admin.publish(file)
  const { url } = (await change(file, { isOn: true, ...settings })).body
  const path = `/public-forms/${url.split('/').at(-1)}`
  let calls = 0
  return {
    read: () => new ApiClient(studio.url, null).send('GET', path),
    send: (values = { topic: 'Hello' }, { from = '192.0.2.1', key } = {}) =>
      new ApiClient(urls[calls++ % urls.length], null).send('POST', path, { values, key }, { 'x-forwarded-for': from }),
    requests: async () => (await studio.admin.get(`/requests?workflow=${file.key}`)).items,
  }
}

test('a stranger starts a request, and learns nothing but the form', async () => {
  const file = asking()
  const form = await publicFormOf(file)
  expect((await form.read()).body).toEqual({ name: file.name, description: null, fields: FIELDS })
  expect((await form.send({ 'private-name': 1 })).body.error.fields[0].field).toBe('topic')
  expect((await form.send({ topic: 'x'.repeat(300_000) })).status).toBe(413)
  for (const topic of ['One', 'One', 'Two'])
    expect((await form.send({ topic }, { key: 'same' })).body).toEqual({ accepted: true })
  expect((await form.requests()).map(({ requester }) => requester.name)).toEqual(['Public form', 'Public form'])
  expect((await studio.admin.send('GET', `/workflows/${file.key}/arrivals?source=public_form`)).text).not.toContain(
    'private',
  )
})

test('it is off at first, and closed by a pause, by turning it off and by a new link', async () => {
  const file = asking()
  await studio.admin.save(file)
  expect(await studio.admin.get(`/workflows/${file.key}/public-form`)).toMatchObject({ isOn: false, url: null })
  const form = await publicFormOf(file)
  await studio.admin.post(`/workflows/${file.key}/pause`)
  expect([(await form.read()).body.fields, (await form.send()).body.error.code]).toEqual([null, 'form_closed'])
  await studio.admin.post(`/workflows/${file.key}/resume`)
  for (const changes of [{ isOn: false }, { isOn: true, renew: 'url' }]) {
    await change(file, changes)
    expect([(await form.read()).status, (await form.send()).status]).toEqual([404, 404])
  }
})

test.each([
  [[], 'needs fields'],
  [[{ name: 'boss', type: 'person' }], '"boss" asks for a person'],
  [[{ name: 'rows', type: 'lines', fields: [{ name: 'receipt', type: 'file' }] }], '"receipt" asks for a file'],
])('a form of %j cannot be public, also if it is published later', async (fields, reason) => {
  const file = asking()
  const form = await publicFormOf(file)
  const { warnings } = await studio.admin.publish({ ...asking(fields), key: file.key })
  expect(warnings.at(-1).message).toContain(reason)
  expect([(await form.read()).body.fields, (await form.send({})).body.error.code]).toEqual([null, 'form_closed'])
  expect((await change(file, { isOn: true })).body.error.message).toContain(reason)
})

test('all processes together hold an address and the form to their limits, until the hour is over', async () => {
  const form = await publicFormOf(asking(), { perAddressAndHour: 3, perHour: 5 })
  const burst = async (from, values) => {
    const replies = await Promise.all([1, 2, 3, 4, 5].map((number) => form.send(values, { from: from(number) })))
    return replies.map(({ status }) => status).sort()
  }
  // What a client claims for itself stands to the left of what the proxy saw.
  expect(await burst((number) => `198.51.100.${number}, 192.0.2.1`)).toEqual([200, 200, 200, 429, 429])
  expect(await burst((number) => `2001:db8::${number}`, {})).toEqual([422, 422, 422, 429, 429])
  expect(await burst((number) => `203.0.113.${number}`)).toEqual([200, 200, 429, 429, 429])
  expect(Number((await form.send()).headers.get('retry-after'))).toBeGreaterThan(3500)
  expect(await form.requests()).toHaveLength(5)

  await studio.changeDatabase('UPDATE "Tally" SET "endsAt" = 1')
  expect((await form.send()).status).toBe(200)
  expect(await studio.askDatabase('SELECT count(*) FROM "Tally"')).toBe(2)
})

test("a sync block's refusal gives a stranger only what its author wrote for them", async () => {
  const nodes = {
    start: trigger(FIELDS),
    check: sync(),
    ...inside('check', { no: script('throw new Error("Sold out")') }),
  }
  const form = await publicFormOf(draw(nodes, ['start -> check:body -> no']))
  expect((await form.send()).body).toEqual({ error: { code: 'not_accepted', message: 'Sold out' } })
})
