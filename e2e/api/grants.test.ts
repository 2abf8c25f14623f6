import { afterAll, beforeAll, expect, test } from 'vitest'
import { action, approval, draw, end, subworkflow } from '../../lib/workflow/testing/draw'
import { ApiClient } from '../support/api-client'
import { Installation } from '../support/installation'
import { outsideService } from '../support/outside-service'
import { everyCall } from '../support/routes'

const MARKER = 'card-4111'
let studio
let broken
beforeAll(async () => {
  studio = await Installation.launch()
  broken = await outsideService(() => ({ status: 500, json: { quoted: MARKER } }))
})
afterAll(() => studio.remove())

const grant = (api, { key }, to, rights) => api.send('PATCH', `/workflows/${key}/grants`, { grants: [{ to, rights }] })
const statusOf = async ({ api }, path) => (await api.send('GET', path)).status

async function published(file = draw({ done: end() }, ['start -> done'])) {
  await studio.admin.publish(file)
  return file
}

test("on a new workflow everybody starts and authors publish, and nobody sees others' requests", async () => {
  const { items } = await studio.admin.get(`/workflows/${(await published()).key}/grants`)
  expect(items.map(({ to, rights }) => [to, rights])).toEqual([
    ['everybody', ['start']],
    ['authors', ['edit', 'publish']],
  ])
})

test('no reply holds data for somebody with every right but that one', async () => {
  const [approver, almost] = await Promise.all([studio.addUser(), studio.addUser('author')])
  const nodes = {
    call: action({ url: broken.url }),
    ask: approval([approver.email], { title: 'Pay {{ input.card }}' }),
  }
  const file = await published(draw(nodes, ['start -> call', 'start -> ask']))
  const request = await studio.admin.start(file, { card: MARKER }, 30)
  await studio.admin.post(`/requests/${request.id}/comments`, { text: MARKER })
  const task = await approver.api.taskOn(request)
  const steps = await studio.admin.steps(request)

  async function pathsWithMarker() {
    const paths = everyCall()
      .filter(([method]) => method === 'GET')
      .map(([, path]) =>
        path.replace('/tasks/[id]', `/tasks/${task.id}`).replace('[id]', request.id).replace('[key]', file.key),
      )
      .flatMap((path) => (path.includes('[step]') ? steps.map(({ id }) => path.replace('[step]', id)) : path))
    const replies = await Promise.all(paths.map((path) => almost.api.send('GET', path)))
    return paths.filter((_, index) => replies[index].text.includes(MARKER))
  }

  await grant(studio.admin, file, almost.email, ['start', 'publish', 'operate'])
  expect(await pathsWithMarker()).toEqual([])
  await approver.api.answer(request, 'approve', MARKER)
  await studio.admin.post(`/requests/${request.id}/cancel`, { reason: MARKER })
  expect(await pathsWithMarker()).toEqual([])
  await grant(studio.admin, file, almost.email, ['data'])
  expect(await pathsWithMarker()).toContain(`/requests/${request.id}`)
})

test('an operator cannot get at data by giving a task to themselves', async () => {
  const [approver, operator] = await Promise.all([studio.addUser(), studio.addUser()])
  const file = await published(draw({ ask: approval([approver.email]) }, ['start -> ask']))
  await grant(studio.admin, file, operator.email, ['operate'])
  const task = await approver.api.taskOn(await studio.admin.start(file, { card: MARKER }))
  const away = await studio.addUser()
  const [from, until] = [-1, 1].map((days) => new Date(Date.now() + days * 86_400_000).toISOString())
  await studio.admin.send('PUT', `/users/${away.id}/absence`, { from, until, substitute: operator.email })
  for (const { email: to } of [operator, away]) {
    expect((await operator.api.send('POST', `/tasks/${task.id}/reassign`, { to, reason: 'Curious' })).status).toBe(403)
  }
})

test('an operator who may not see data skips a step, but puts no value in', async () => {
  const operator = await studio.addUser()
  const file = await published(draw({ call: action({ url: broken.url }) }, ['start -> call']))
  await grant(studio.admin, file, operator.email, ['operate'])
  const request = await studio.admin.run(file)
  const step = (await studio.admin.steps(request)).find(({ status }) => status === 'blocked')
  const skip = async (output) =>
    (await operator.api.send('POST', `/requests/${request.id}/steps/${step.id}/skip`, { output })).status
  expect([await skip({ amount: 9 }), await skip(null)]).toEqual([403, 200])
})

test('who may edit a workflow but not start it cannot have another one call it', async () => {
  const author = await studio.addUser('author')
  const child = await published()
  await grant(studio.admin, child, 'everybody', [])
  await grant(studio.admin, child, 'authors', ['edit'])
  const caller = draw({ call: subworkflow(child) }, ['start -> call'])
  await author.api.save(caller)
  const publish = async () => (await author.api.send('POST', `/workflows/${caller.key}/publish`, {})).status
  expect(await publish()).toBe(422)
  await grant(studio.admin, child, author.email, ['start'])
  expect(await publish()).toBe(200)
})

test('a right on one workflow shows nothing of another, in any list', async () => {
  const operator = await studio.addUser()
  const failing = () => published(draw({ call: action({ url: broken.url }) }, ['start -> call']))
  const [theirs, other] = [await failing(), await failing()]
  await grant(studio.admin, theirs, operator.email, ['edit', 'operate'])
  await grant(studio.admin, other, 'everybody', [])
  for (const file of [theirs, other]) await studio.admin.run(file)
  for (const path of ['/requests', '/blocked', '/blocked/groups', '/workflows', '/forms']) {
    const { text } = await operator.api.send('GET', path)
    expect([text.includes(theirs.key), text.includes(other.key)], path).toEqual([true, false])
  }
  expect((await operator.api.get('/counts')).blocked).toBe(1)
})

test("a group's grants follow its members and its name, and end with it", async () => {
  const person = await studio.addUser('member', { groups: ['payroll'] })
  const file = await published()
  const path = `/requests/${(await studio.admin.run(file)).id}`
  expect(await statusOf(person, path)).toBe(404)
  await grant(studio.admin, file, 'group:Payroll', ['status'])
  await grant(studio.admin, file, 'group:auditors', ['data'])
  expect((await studio.admin.send('PATCH', '/groups/payroll', { name: 'auditors' })).status).toBe(409)
  await studio.admin.send('PATCH', '/groups/payroll', { name: 'wages' })
  expect(await statusOf(person, path)).toBe(200)
  await studio.admin.send('DELETE', '/groups/wages')
  const [latest] = (await studio.admin.get(`/audit?workflow=${file.key}`)).items
  expect(latest).toMatchObject({ target: 'group:wages', facts: { before: 'status', after: 'none' } })
  await studio.admin.send('PATCH', '/groups/wages', { add: [person.email] })
  expect(await statusOf(person, path)).toBe(404)
})

test("a key for one job does not carry its owner's right to see requests", async () => {
  const person = await studio.addUser()
  const file = await published()
  await grant(studio.admin, file, person.email, ['data'])
  const path = `/requests/${(await studio.admin.run(file)).id}`
  const keyed = async (scope) => ({
    api: new ApiClient(studio.url, (await person.api.post('/keys', { name: scope, scope })).key),
  })
  expect([await statusOf(await keyed('full'), path), await statusOf(await keyed('start'), path)]).toEqual([200, 404])
})

test('the list, a request and its task agree on who sees it', async () => {
  const [requester, asked, overseer, stranger] = await Promise.all([1, 2, 3, 4].map(() => studio.addUser()))
  const file = await published(draw({ ask: approval([asked.email]) }, ['start -> ask']))
  await studio.admin.grant(file, overseer, ['status'])
  const request = await requester.api.start(file)
  const task = await asked.api.taskOn(request)

  const everybody = { requester, asked, overseer, stranger, admin: { api: studio.admin } }
  const seers = {}
  for (const scope of ['full', 'read', 'tasks', 'start']) {
    seers[scope] = []
    for (const [name, owner] of Object.entries(everybody)) {
      const api = new ApiClient(studio.url, (await owner.api.post('/keys', { name: `agree ${scope}`, scope })).key)
      const paths = [`/requests/${request.id}`, `/tasks/${task.id}`, `/requests?workflow=${file.key}`]
      const [one, ofTask, list] = await Promise.all(paths.map((path) => api.send('GET', path)))
      // A key's scope may rule a call out altogether.
      const verdicts = [one, ofTask, list]
        .filter(({ status }) => status !== 403)
        .map((reply) => (reply === list ? list.body.items.length === 1 : reply.status === 200))
      expect(verdicts.length, `${name}, ${scope}`).toBeGreaterThan(1)
      expect(new Set(verdicts).size, `${name}, ${scope}`).toBe(1)
      if (verdicts[0]) seers[scope].push(name)
    }
  }
  expect(seers).toEqual({
    full: ['requester', 'asked', 'overseer', 'admin'],
    read: ['requester', 'asked', 'overseer', 'admin'],
    tasks: ['requester', 'asked'],
    start: ['requester'],
  })
})

test.each([
  ['give themselves data', (author) => [author.email, ['data']], 'forbidden'],
  ['let everybody edit', () => ['everybody', ['edit']], 'invalid_input'],
  ['lock themselves out', () => ['authors', []], 'locks_out'],
  ['name somebody unknown', () => ['nobody@example.test', ['start']], 'invalid_input'],
])('a publisher cannot %s, and nothing changes', async (_, change, code) => {
  const author = await studio.addUser('author')
  const file = await published()
  const before = await author.api.get(`/workflows/${file.key}/grants`)
  expect((await grant(author.api, file, ...change(author))).body.error.code).toBe(code)
  expect(await author.api.get(`/workflows/${file.key}/grants`)).toEqual(before)
})

test('a webhook starts a workflow that no person may start', async () => {
  const file = await published()
  await grant(studio.admin, file, 'everybody', [])
  const { body } = await studio.admin.send('PATCH', `/workflows/${file.key}/webhook`, { isOn: true })
  expect((await fetch(body.url, { method: 'POST', headers: { 'x-webhook-secret': body.secret }, body: '{}' })).ok).toBe(
    true,
  )
})
