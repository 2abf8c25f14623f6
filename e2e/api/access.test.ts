import { readFileSync } from 'node:fs'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { action, approval, draw } from '../../lib/workflow/testing/draw'
import { ApiClient } from '../support/api-client'
import { Installation } from '../support/installation'
import { outsideService } from '../support/outside-service'
import { everyCall } from '../support/routes'

const PASSWORD = 'correct horse battery'
let studio
let people
let ids

beforeAll(async () => {
  studio = await Installation.launch()
  const [requester, approver, stranger, author] = await Promise.all(
    ['member', 'member', 'member', 'author'].map((role) => studio.addUser(role, { password: PASSWORD })),
  )
  people = { requester, approver, stranger, author }
  const broken = await outsideService(() => ({ status: 500, json: { trace: 'inner-workings' } }))
  const file = draw(
    { call: action({ url: broken.url }), ask: approval([approver.email], { title: 'for-the-approver' }) },
    ['start -> call', 'start -> ask'],
  )
  await studio.admin.publish(file)
  const request = await requester.api.start(file, {}, 30)
  const step = (await studio.admin.steps(request)).find(({ status }) => status === 'blocked')
  ids = { key: file.key, id: request.id, step: step.id, task: (await approver.api.taskOn(request)).id }
})
afterAll(() => studio.remove())

const fill = (path) => path.replace(/\[\.*(\w+)\]/g, (_, name) => ids[name] ?? name)
const authCall = (path, body, headers = {}) =>
  fetch(`${studio.url}/api/auth/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', origin: studio.url, ...headers },
    body: JSON.stringify(body),
  })

async function cookieOf({ email }) {
  const response = await authCall('sign-in/email', { email, password: PASSWORD })
  return response.headers.getSetCookie()[0].split(';')[0]
}

// A URL with a token is its own credential, and has its own tests.
test.each(everyCall().filter(([, path]) => !path.includes('/[token]')))(
  '%s %s needs a valid key',
  async (method, path) => {
    for (const key of [null, 'tl_not-a-key']) {
      const { status, body } = await new ApiClient(studio.url, key).send(method, fill(path))
      expect([status, body.error.code]).toEqual([401, 'unauthenticated'])
    }
  },
)

test.each([
  // What is answered to the requester, the approver, a stranger and an author who has no part in the request.
  ['GET /requests/[id]', [200, 200, 404, 404]],
  ['GET /requests/[id]/steps', [200, 200, 404, 404]],
  ['GET /requests/[id]/progress', [200, 200, 404, 404]],
  ['GET /requests/[id]/blueprint', [200, 200, 404, 404]],
  ['GET /requests/[id]/steps/[step]', [403, 403, 404, 404]],
  ['POST /requests/[id]/steps/[step]/retry', [403, 403, 404, 404]],
  ['POST /requests/[id]/steps/[step]/skip', [403, 403, 404, 404]],
  ['POST /requests/[id]/steps/[step]/fail', [403, 403, 404, 404]],
  ['GET /requests/[id]/waiting', [200, 200, 404, 404]],
  ['GET /requests/[id]/move', [403, 403, 404, 404]],
  ['POST /requests/[id]/move', [403, 403, 404, 404]],
  ['GET /requests/[id]/fork', [403, 403, 404, 404]],
  ['POST /requests/[id]/fork', [403, 403, 404, 404]],
  ['GET /requests/[id]/continue', [403, 403, 404, 404]],
  ['POST /requests/[id]/continue', [403, 403, 404, 404]],
  ['POST /requests/[id]/cancel', [403, 403, 404, 404]],
  ['DELETE /requests/[id]', [403, 403, 404, 404]],
  ['POST /tasks/[task]/answer', [403, 422, 404, 404]],
  ['GET /tasks/[task]', [200, 200, 404, 404]],
  ['POST /tasks/[task]/reassign', [403, 422, 404, 404]],
  ['POST /requests/[id]/steps/[step]/nudge', [409, 403, 404, 404]],
  ['POST /requests/[id]/correct', [403, 403, 404, 404]],
  ['GET /requests/[id]/correct', [403, 403, 404, 404]],
  ['GET /requests/[id]/comments', [200, 200, 404, 404]],
  ['POST /requests/[id]/comments', [422, 422, 404, 404]],
  ['POST /tasks/approve', [422, 422, 422, 422]],
  ['GET /me', [200, 200, 200, 200]],
  ['POST /files', [422, 422, 422, 422]],
  ['GET /files/[file]', [404, 404, 404, 404]],
  ['GET /openapi.json', [200, 200, 200, 200]],
  ['GET /keys', [200, 200, 200, 200]],
  ['GET /keys?owner=all', [403, 403, 403, 403]],
  ['POST /keys', [422, 422, 422, 422]],
  ['DELETE /keys/[apiKey]', [404, 404, 404, 404]],
  ['POST /drafts', [403, 403, 403, 422]],
  ['POST /sheets', [403, 403, 403, 422]],
  ['POST /users/invite', [403, 403, 403, 403]],
  ['GET /forms/[key]/template', [409, 409, 409, 409]],
  ['POST /workflows/[key]/bulk-starts/preview', [422, 422, 422, 422]],
  ['POST /workflows/[key]/bulk-starts', [422, 422, 422, 422]],
  ['GET /bulk-starts', [200, 200, 200, 200]],
  ['GET /bulk-starts/[bulk]', [404, 404, 404, 404]],
  ['GET /bulk-starts/[bulk]/rows', [404, 404, 404, 404]],
  ['POST /bulk-starts/[bulk]/continue', [404, 404, 404, 404]],
  ['POST /bulk-starts/[bulk]/drop', [404, 404, 404, 404]],
  ['GET /people', [200, 200, 200, 200]],
  ['PUT /users/[user]/absence', [403, 403, 403, 403]],
  ['DELETE /users/[user]/absence', [403, 403, 403, 403]],
  ['GET /workflows', [403, 403, 403, 200]],
  ['GET /workflows/[key]', [403, 403, 403, 200]],
  ['GET /workflows/[key]/versions', [403, 403, 403, 200]],
  ['PUT /workflows/[key]', [403, 403, 403, 422]],
  ['POST /workflows/[key]/publish', [403, 403, 403, 200]],
  ['POST /workflows/[key]/rollback', [403, 403, 403, 422]],
  ['POST /workflows', [403, 403, 403, 422]],
  ['POST /imports/bpmn', [403, 403, 403, 422]],
  ['GET /workflows/[key]/versions/[version]', [403, 403, 403, 404]],
  ['GET /workflows/[key]/file', [403, 403, 403, 200]],
  ['POST /imports', [403, 403, 403, 422]],
  ['POST /imports/preview', [403, 403, 403, 422]],
  ['GET /workflows/[key]/diff', [403, 403, 403, 200]],
  ['GET /workflows/[key]/history', [403, 403, 403, 200]],
  ['POST /workflows/[key]/restore', [403, 403, 403, 422]],
  ['POST /workflows/[key]/duplicate', [403, 403, 403, 200]],
  ['POST /workflows/[key]/pause', [403, 403, 403, 200]],
  ['POST /workflows/[key]/resume', [403, 403, 403, 200]],
  ['POST /workflows/[key]/archive', [403, 403, 403, 200]],
  ['POST /workflows/[key]/unarchive', [403, 403, 403, 200]],
  ['GET /workflows/[key]/webhook', [403, 403, 403, 200]],
  ['PATCH /workflows/[key]/webhook', [403, 403, 403, 200]],
  ['GET /workflows/[key]/public-form', [403, 403, 403, 200]],
  ['PATCH /workflows/[key]/public-form', [403, 403, 403, 200]],
  ['GET /workflows/[key]/schedules', [403, 403, 403, 200]],
  ['GET /workflows/[key]/arrivals', [403, 403, 403, 422]],
  ['GET /forms/[key]', [200, 200, 200, 200]],
  ['GET /workflows/[key]/dependencies', [403, 403, 403, 200]],
  ['GET /workflows/[key]/frozen', [403, 403, 403, 422]],
  ['GET /workflows/[key]/replay', [403, 403, 403, 200]],
  ['GET /workflows/[key]/scenarios', [403, 403, 403, 200]],
  ['POST /workflows/[key]/scenarios', [403, 403, 403, 422]],
  ['GET /workflows/[key]/scenarios/results', [403, 403, 403, 200]],
  ['GET /workflows/[key]/scenarios/[scenario]', [403, 403, 403, 404]],
  ['DELETE /workflows/[key]/scenarios/[scenario]', [403, 403, 403, 404]],
  ['GET /requests/[id]/recording', [403, 403, 404, 404]],
  ['POST /test-errands', [403, 403, 403, 422]],
  ['GET /catalog', [403, 403, 403, 200]],
  ['GET /modules', [403, 403, 403, 200]],
  ['GET /modules/[name]', [403, 403, 403, 404]],
  ['PUT /modules/[name]', [403, 403, 403, 422]],
  ['DELETE /modules/[name]', [403, 403, 403, 404]],
  ['GET /connections', [403, 403, 403, 200]],
  ['GET /connections/[name]', [403, 403, 403, 404]],
  ['PUT /connections/[name]', [403, 403, 403, 422]],
  ['DELETE /connections/[name]', [403, 403, 403, 404]],
  ['PUT /connections/[name]/workflows/[key]', [403, 403, 403, 404]],
  ['DELETE /connections/[name]/workflows/[key]', [403, 403, 403, 404]],
  ['GET /connections/[name]/sign-in', [403, 403, 403, 200]],
  ['POST /connections/[name]/sign-in', [403, 403, 403, 404]],
  ['DELETE /connections/[name]/sign-in', [403, 403, 403, 404]],
  ['POST /connections/[name]/test', [403, 403, 403, 404]],
  ['GET /connections/[name]/operations', [403, 403, 403, 404]],
  ['POST /connections/[name]/operations', [403, 403, 403, 404]],
  ['GET /connections/[name]/operations/[operation]', [403, 403, 403, 404]],
  ['POST /descriptions/preview', [403, 403, 403, 422]],
  ['GET /mails', [403, 403, 403, 403]],
  ['GET /mails/status', [403, 403, 403, 200]],
  ['GET /mails/[mail]', [403, 403, 403, 403]],
  ['POST /mails/[mail]/retry', [403, 403, 403, 403]],
  ['POST /mails/retry', [403, 403, 403, 403]],
  ['POST /mails/test', [403, 403, 403, 403]],
  ['GET /alerts', [403, 403, 403, 403]],
  ['DELETE /alerts/[alert]', [403, 403, 403, 403]],
  ['GET /blocked', [403, 403, 403, 403]],
  ['GET /blocked/groups', [403, 403, 403, 403]],
  ['POST /blocked/retry', [403, 403, 403, 403]],
  ['POST /blocked/cancel', [403, 403, 403, 403]],
  ['GET /workflows/[key]/move', [403, 403, 403, 403]],
  ['POST /workflows/[key]/move', [403, 403, 403, 403]],
  ['GET /users', [403, 403, 403, 200]],
  ['POST /users', [403, 403, 403, 403]],
  ['POST /users/import', [403, 403, 403, 403]],
  ['GET /users/[user]', [403, 403, 403, 403]],
  ['GET /groups', [403, 403, 403, 200]],
  ['GET /groups/[name]', [403, 403, 403, 404]],
  ['PATCH /groups/[name]', [403, 403, 403, 403]],
  ['DELETE /groups/[name]', [403, 403, 403, 403]],
  ['POST /users/[user]/invite', [403, 403, 403, 403]],
  ['PATCH /users/[user]', [403, 403, 403, 403]],
])('%s answers each role as it should', async (call, expected) => {
  const [method, path] = call.split(' ')
  const replies = await Promise.all(Object.values(people).map(({ api }) => api.send(method, fill(path))))
  expect(replies.map(({ status }) => status)).toEqual(expected)
})

test('only the requester can withdraw', async () => {
  for (const api of [people.approver.api, studio.admin]) {
    expect((await api.send('POST', fill('/requests/[id]/withdraw'))).status).toBe(403)
  }
})

test('lists hold only what the caller may see', async () => {
  const seenBy = async ({ api }) => (await api.get('/requests')).items.length
  expect(await Promise.all(Object.values(people).map(seenBy))).toEqual([1, 1, 0, 0])
})

test("a member sees that a step failed, but neither the service's reply nor the workflow's settings", async () => {
  const paths = ['', '/steps', '/progress', '/blueprint'].map((end) => fill(`/requests/[id]${end}`))
  const seenBy = async (api) =>
    (await Promise.all(paths.map((path) => api.send('GET', path)))).map(({ text }) => text).join()
  expect(await seenBy(studio.admin)).toContain('inner-workings')
  expect(await seenBy(people.requester.api)).toContain('http_status')
  expect(await seenBy(people.requester.api)).not.toMatch(/inner-workings|for-the-approver|127\.0\.0\.1/)
})

test('a deactivated person cannot use their key or sign in, and is asked nothing more', async () => {
  const leaver = await studio.addUser('member', { password: PASSWORD })
  const headers = { cookie: await cookieOf(leaver) }
  await studio.admin.send('PATCH', `/users/${leaver.id}`, { active: false })
  expect((await leaver.api.send('GET', '/counts')).status).toBe(401)
  expect((await new ApiClient(studio.url, null).send('GET', '/counts', undefined, headers)).status).toBe(401)
  expect((await authCall('sign-in/email', { email: leaver.email, password: PASSWORD })).status).toBe(403)
  expect((await studio.admin.run(draw({ ask: approval([leaver.email]) }, ['start -> ask']))).error.code).toBe(
    'no_assignee',
  )
})

test('the only admin cannot stop being one', async () => {
  const admin = (await studio.admin.get('/users')).items.find(({ role }) => role === 'admin')
  const { status, body } = await studio.admin.send('PATCH', `/users/${admin.id}`, { role: 'member' })
  expect([status, body.error.code]).toEqual([409, 'last_admin'])
})

test('an email is one user in any letter case', async () => {
  const { status, body } = await studio.admin.send('POST', '/users', {
    email: people.author.email.toUpperCase(),
    name: 'Twin',
  })
  expect([status, body.error.code]).toEqual([409, 'email_taken'])
})

describe('sign-in', () => {
  test.each(['sign-up/email', 'admin/create-user', 'admin/impersonate-user', 'api-key/create', 'update-user'])(
    '/api/auth/%s is shut',
    async (path) => {
      expect((await authCall(path, { email: 'new@example.test', name: 'New', password: PASSWORD })).status).toBe(404)
    },
  )

  test('a cookie reads the API, and cannot change anything through it', async () => {
    const headers = { cookie: await cookieOf(people.requester) }
    const browser = new ApiClient(studio.url, null)
    expect((await browser.send('GET', fill('/requests/[id]'), undefined, headers)).status).toBe(200)
    expect((await browser.send('POST', fill('/requests/[id]/withdraw'), {}, headers)).status).toBe(401)
  })

  test("a route that our own pages call takes no cookie from another site's", async () => {
    const cookie = await cookieOf(people.author)
    const statusFrom = async (origin) =>
      (await new ApiClient(studio.url, null).send('POST', '/test-errands', {}, { cookie, ...(origin && { origin }) }))
        .status
    expect(await Promise.all([studio.url, 'https://elsewhere.example', 'null', undefined].map(statusFrom))).toEqual([
      422, 401, 401, 401,
    ])
  })

  test("another site's page cannot sign a browser in", async () => {
    const credentials = { email: people.author.email, password: PASSWORD }
    expect((await authCall('sign-in/email', credentials, { origin: 'https://elsewhere.example' })).status).toBe(403)
  })

  test('a new password from an admin ends the sign-ins made with the old one', async () => {
    const headers = { cookie: await cookieOf(people.stranger) }
    await studio.admin.send('PATCH', `/users/${people.stranger.id}`, { password: 'another long password' })
    expect((await new ApiClient(studio.url, null).send('GET', '/counts', undefined, headers)).status).toBe(401)
    expect(
      (await authCall('sign-in/email', { email: people.stranger.email, password: 'another long password' })).status,
    ).toBe(200)
  })

  test('guessing passwords is slowed down, whatever address the client claims', async () => {
    const guess = (_, index) =>
      authCall(
        'sign-in/email',
        { email: 'x@example.test', password: 'a wrong guess' },
        { 'x-forwarded-for': `192.0.2.${index}`, 'x-throughline-client': `192.0.2.${index}` },
      )
    const replies = await Promise.all(Array.from({ length: 25 }, guess))
    expect(replies.map(({ status }) => status)).toContain(429)
  })
})

describe('server actions', () => {
  const manifest = JSON.parse(readFileSync('.next/server/server-reference-manifest.json', 'utf8'))
  const actions = Object.entries(manifest.node).map(([id, { exportedName, workers }]) => {
    const page = Object.keys(workers)[0].replace(/^app|\/\(\w+\)|\/page$/g, '')
    return [exportedName, id, page]
  })

  test('are all found', () => {
    expect(actions.map(([name]) => name)).toEqual(
      expect.arrayContaining(['publishAction', 'answerTaskAction', 'setUpAction']),
    )
  })

  // These check a token or send one, and are given none here.
  const forStrangers = { setUpAction: 'forbidden', setPasswordAction: 'forbidden', askForResetAction: 'invalid_input' }

  test.each(actions)('%s refuses a caller who is not signed in', async (name, id, page) => {
    const response = await fetch(studio.url + fill(page), {
      method: 'POST',
      headers: { 'next-action': id, origin: studio.url },
      body: JSON.stringify([ids.id, ids.step, { outputJson: 'null' }]),
    })
    expect(await response.text()).toContain(`"code":"${forStrangers[name] ?? 'unauthenticated'}"`)
  })
})
