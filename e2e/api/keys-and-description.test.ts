import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { action, approval, draw } from '../../lib/workflow/testing/draw'
import { ApiClient, eventually } from '../support/api-client'
import { describedApi } from '../support/described-api'
import { Installation } from '../support/installation'
import { outsideService } from '../support/outside-service'

const DAY_MS = 86_400_000
let studio

beforeAll(async () => {
  studio = await Installation.launch()
})
afterAll(() => studio.remove())

async function keyOf(api, scope, more = {}) {
  const made = await api.post('/keys', { name: scope, scope, ...more })
  return Object.assign(new ApiClient(studio.url, made.key), { made })
}

async function answerOf(api, ...call) {
  const { status, body } = await api.send(...call)
  return [status, body?.error?.code]
}

const waitingWorkflow = () => draw({ wait: { kind: 'callback' } }, ['start -> wait'])

describe('a key', () => {
  test('gets through to exactly the calls that the description lists for its scope', async () => {
    const { paths } = await studio.admin.get('/openapi.json')
    const calls = Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, { security }]) => ({
        method: method.toUpperCase(),
        path,
        scopes: security.map(({ key }) => key[0]),
      })),
    )
    const guarded = calls.filter(({ scopes }) => scopes.length > 0)
    for (const scope of ['read', 'start', 'tasks', 'author']) {
      const api = await keyOf(studio.admin, scope)
      const answers = await Promise.all(
        guarded.map(({ method, path }) => answerOf(api, method, path.replace(/[{}]/g, ''))),
      )
      const through = guarded.filter((_, index) => answers[index][1] !== 'insufficient_scope')
      expect(through).toEqual(guarded.filter(({ scopes }) => scopes.includes(scope)))
    }
    expect(calls.filter(({ method, scopes }) => method !== 'GET' && scopes.includes('read'))).toEqual([])
  })

  test("for chosen workflows starts and sees only its owner's requests of those, even an admin's", async () => {
    const [chosen, other] = [waitingWorkflow(), waitingWorkflow()]
    const [ofOther, member] = [
      await studio.admin.publish(other).then(() => studio.admin.start(other)),
      await studio.addUser(),
    ]
    await studio.admin.publish(chosen)
    const ofMember = await member.api.start(chosen)
    const api = await keyOf(studio.admin, 'start', { workflows: [chosen.key] })

    const own = await api.start(chosen)
    expect((await api.get('/requests')).items.map(({ id }) => id)).toEqual([own.id])
    expect((await api.get('/forms')).items.map(({ key }) => key)).toEqual([chosen.key])
    for (const { id } of [ofOther, ofMember]) expect((await api.send('GET', `/requests/${id}`)).status).toBe(404)
    for (const path of ['requests', 'bulk-starts/preview']) {
      expect((await api.send('POST', `/workflows/${other.key}/${path}`)).status).toBe(404)
    }
  })

  test('that only reads is not shown a callback URL', async () => {
    const file = waitingWorkflow()
    await studio.admin.publish(file)
    const request = await studio.admin.start(file)
    const path = `/requests/${request.id}/steps/${(await studio.admin.steps(request)).at(-1).id}`
    expect((await studio.admin.get(path)).callbackUrl).toContain('/callbacks/')
    expect((await (await keyOf(studio.admin, 'read')).get(path)).callbackUrl).toBeNull()
  })

  test('never does more than its owner may now', async () => {
    const author = await studio.addUser('author')
    const api = await keyOf(author.api, 'author')
    expect((await api.post('/drafts', { name: 'Leave request' })).key).toBe('leave-request')
    await studio.admin.send('PATCH', `/users/${author.id}`, { role: 'member' })
    expect(await answerOf(api, 'POST', '/drafts', { name: 'Another' })).toEqual([403, 'forbidden'])
    expect(await answerOf(author.api, 'POST', '/keys', { name: 'x', scope: 'author' })).toEqual([403, 'forbidden'])
  })

  test('that expires leaves no key, password or link that lasts longer', async () => {
    const api = await keyOf(studio.admin, 'full', { expiresInDays: 7 })
    const { expiresAt } = api.made
    const person = { email: 'new@example.test', name: 'New', role: 'admin' }
    const added = await api.post('/users', { ...person, apiKey: true })
    expect((await api.get(`/keys?owner=${added.id}`)).items).toMatchObject([{ scope: 'full', expiresAt }])
    expect((await keyOf(api, 'read')).made.expiresAt).toBe(expiresAt)
    const password = 'correct horse battery'
    for (const call of [
      ['POST', '/keys', { name: 'x', scope: 'read', expiresInDays: 8 }],
      ['POST', '/keys', { name: 'x', scope: 'read', expiresInDays: null }],
      ['POST', '/users', { ...person, email: 'other@example.test', password }],
      ['PATCH', `/users/${added.id}`, { password }],
      ['POST', `/users/${added.id}/invite`],
    ]) {
      expect(await answerOf(api, ...call)).toEqual([403, 'outlives_key'])
    }
  })

  test('lasts 90 days unless told otherwise, and then says that it has expired', async () => {
    const { api: first } = await studio.addUser()
    expect((await first.get('/keys')).items).toMatchObject([{ scope: 'full', expiresAt: null }])
    const api = await keyOf(first, 'read')
    expect((Date.parse(api.made.expiresAt) - Date.now()) / DAY_MS).toBeCloseTo(90, 1)
    await studio.changeDatabase(`UPDATE "Apikey" SET "expiresAt" = "createdAt" WHERE "id" = '${api.made.id}'`)
    const { status, body } = await api.send('GET', '/me')
    expect([status, body.error]).toEqual([
      401,
      { code: 'key_expired', message: expect.stringContaining(api.made.createdAt) },
    ])
  })

  test('shows its last use, which is not written on every call, and is revoked by its owner or an admin', async () => {
    const [owner, stranger] = [await studio.addUser(), await studio.addUser()]
    const [api, other] = [await keyOf(owner.api, 'read'), await keyOf(owner.api, 'read')]
    const lastUse = async () =>
      (await studio.admin.get('/keys?owner=all')).items.find(({ id }) => id === api.made.id).lastUsedAt
    expect(await lastUse()).toBeNull()
    await api.get('/me')
    const noted = await eventually(lastUse)
    await api.get('/me')
    expect((await stranger.api.send('DELETE', `/keys/${api.made.id}`)).status).toBe(404)
    expect(await lastUse()).toBe(noted)

    await studio.admin.send('DELETE', `/keys/${api.made.id}`)
    await owner.api.send('DELETE', `/keys/${other.made.id}`)
    for (const revoked of [api, other]) expect(await answerOf(revoked, 'GET', '/me')).toEqual([401, 'unauthenticated'])
  })
})

test('real replies are what the description says', async () => {
  const admin = await studio.addUser('admin', { groups: ['finance'] })
  const checked = await describedApi(admin.api)
  const call = async (...given) => {
    const { status, body, text } = await checked(...given)
    expect(status, `${given[0]}: ${text}`).toBeLessThan(300)
    if (body?.items) expect(body.items, given[0]).not.toEqual([])
    return body
  }
  const readAll = async (paths, values = {}) => {
    for (const path of paths) await call(`GET ${path}`, values)
  }
  const broken = await outsideService(() => ({ status: 500, json: {} }))
  const start = { kind: 'trigger', config: { fields: [{ name: 'amount', type: 'number', required: true }] } }
  const file = draw(
    { start, order: action({ url: broken.url }), ask: approval([admin.email], { allowRequester: true }) },
    ['start -> order', 'start -> ask'],
  )
  const { key } = file

  await call('PUT /workflows/{key}', { key }, file)
  await call('POST /workflows/{key}/publish', { key })
  await call('PUT /workflows/{key}', { key }, { ...file, name: 'Renamed' })
  await call('PUT /modules/{name}', { name: 'vat' }, { code: 'export const vat = 0.2' })
  await readAll(
    ['', '/versions', '/history', '/diff', '/file', '/dependencies'].map((end) => `/workflows/{key}${end}`),
    { key },
  )
  await readAll(['/workflows/{key}/versions/{version}', '/workflows/{key}/frozen'], { key, version: 1 })
  await call('GET /forms/{key}', { key })

  const { id } = await call('POST /workflows/{key}/requests', { key, wait: 30 }, { amount: 5 })
  await call('POST /requests/{id}/comments', { id }, { text: 'Hello' })
  await readAll(
    ['', '/waiting', '/progress', '/blueprint', '/comments', '/correct', '/recording'].map(
      (end) => `/requests/{id}${end}`,
    ),
    { id },
  )
  await call('GET /requests/{id}/move', { id, version: 1 })
  const step = (await call('GET /requests/{id}/steps', { id })).items.find(({ status }) => status === 'blocked').id
  await call('GET /requests/{id}/steps/{step}', { id, step })
  await readAll(['/workflows', '/forms', '/catalog', '/modules', '/requests', '/blocked', '/blocked/groups', '/counts'])
  await readAll(['/me', '/users', '/people', '/groups', '/keys', '/mails', '/mails/status'])

  const [task] = (await call('GET /tasks')).items
  await call('GET /tasks/{id}', { id: task.id })
  await call('POST /tasks/{id}/answer', { id: task.id }, { decision: 'approve' })
  await call('POST /tasks/approve', {}, { tasks: [{ id: task.id, revision: 0 }] })
  await call('POST /requests/{id}/steps/{step}/skip', { id, step })
  await call('GET /workflows/{key}/replay', { key })
  await call('GET /requests/{id}/fork', { id, step })
  await call('DELETE /requests/{id}', { id })

  const rows = 'amount\n1\n2'
  const { confirm } = await call('POST /workflows/{key}/bulk-starts/preview', { key }, rows)
  const bulk = await call('POST /workflows/{key}/bulk-starts', { key, confirm }, rows)
  await call('GET /bulk-starts/{id}/rows', { id: bulk.id })
  await call(
    'PUT /connections/{name}',
    { name: 'shop' },
    { title: 'Shop', settings: { kind: 'http', baseUrl: broken.url } },
  )
  await call('POST /connections/{name}/test', { name: 'shop' })
  await call('GET /connections')
  await call('PATCH /workflows/{key}/webhook', { key }, { isOn: true })
  await call('POST /sheets', {}, rows)
  await call('POST /users/import', {}, 'email,name\nada@example.test,Ada')
  await call('POST /keys', {}, { name: 'x', scope: 'start', workflows: [key] })
  await call('POST /users/{id}/invite', { id: admin.id })

  expect((await checked('POST /workflows/{key}/requests', { key }, {})).status).toBe(422)
  expect((await checked('GET /requests/{id}', { id })).status).toBe(404)
  expect((await checked('POST /users/invite', {}, { users: [admin.id] })).status).toBe(409)
})
