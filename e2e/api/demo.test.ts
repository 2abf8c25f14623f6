import { join } from 'node:path'
import Database from 'better-sqlite3'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { approval, draw, trigger } from '../../lib/workflow/testing/draw'
import { ApiClient, eventually } from '../support/api-client'
import { Installation, onPostgres, postgresTables, queryPostgres, sqlTime } from '../support/installation'
import { smtpServer } from '../support/smtp'

/** The audit log is meant to grow, and a lock's row is only its name. */
const NOT_COMPARED = ['AuditEntry', 'Lock']

let smtp
let studio
let admin
let api
let colleague
let before

beforeAll(async () => {
  smtp = await smtpServer()
  // On a busy machine, the tests' short lease would run out under a loading that is still at work.
  studio = await Installation.launch({ ...smtp.env, THROUGHLINE_LEASE_SECONDS: '120' })
  admin = await studio.addUser('admin')
  api = admin.api
  colleague = await studio.addUser('member', { name: 'Farid Haddad', groups: ['finance', 'staff'] })
  const { key } = await api.post('/drafts', { name: 'Purchase request', example: 'purchase-request' })
  await api.post(`/workflows/${key}/publish`)
  await colleague.api.finish({ key }, { item: 'Keyboard', amount: 80 })
  before = await readTables()
})
afterAll(() => studio.remove())

async function readTables() {
  const url = studio.env.DATABASE_URL
  const file = !onPostgres && new Database(join(studio.dataFolder, 'throughline.db'), { readonly: true })
  const read = (query) => (file ? file.prepare(query).raw().all() : queryPostgres(url, query))
  const names = file ? read("SELECT name FROM sqlite_schema WHERE type = 'table'") : await postgresTables(url)
  const tables = {}
  for (const [name] of names.filter(([name]) => /^[A-Z]/.test(name) && !NOT_COMPARED.includes(name))) {
    // A key's last use is written a moment after the call.
    const rows = await read(`SELECT ${name === 'Apikey' ? '"id"' : '*'} FROM "${name}"`)
    tables[name] = rows.map((row) => row.join('|')).sort()
  }
  if (file) file.close()
  return tables
}

const remove = async () => (await api.send('DELETE', '/demo')).body
const demoKey = async (example) =>
  (await api.get('/workflows')).items.find(({ key }) => key.startsWith(`${example}-demo`)).key
const demoPeople = async () => (await api.get('/users?q=demo.invalid')).items

describe('once it is loaded, by a double click,', () => {
  beforeAll(async () => {
    const answers = await Promise.all([api.post('/demo'), api.post('/demo')])
    expect(answers).toEqual(Array(2).fill({ state: 'loaded', progress: null }))
  })

  test('there is one company, with tasks for the admin, mixed outcomes and requests that wait', async () => {
    expect(await demoPeople()).toHaveLength(12)
    expect((await api.get('/tasks')).items.length).toBeGreaterThanOrEqual(5)
    const { counts } = await api.get('/reports')
    for (const outcome of ['completed', 'rejected', 'withdrawn', 'failed', 'stopped', 'blocked', 'running'])
      expect(counts[outcome], outcome).toBeGreaterThan(0)
  })

  test('Retry repairs every cause on the Blocked page, and the admin can see a request through', async () => {
    expect((await api.get('/blocked/groups')).items).toHaveLength(3)
    for (const { request, step } of (await api.get('/blocked')).items) {
      await api.post(`/requests/${request.id}/steps/${step.id}/retry`)
      expect((await api.settled(request)).status).toBe('completed')
    }
    const own = await api.start({ key: await demoKey('purchase-request') }, { item: 'Desk', amount: 2500 })
    await api.answer(own)
    expect((await api.settled(own)).status).toBe('completed')
  })

  test('a real group and person of the same name have no part in it, and only the admin is mailed', async () => {
    expect((await colleague.api.get('/tasks')).items).toEqual([])
    expect((await colleague.api.get('/forms')).items.map(({ key }) => key)).toEqual(['purchase-request'])
    await smtp.mailTo(admin.email)
    await eventually(async () => (await api.get('/mails?status=waiting')).items.length === 0)
    expect([...new Set(smtp.tried)]).toEqual([admin.email])
  })

  test('its people cannot be given a way in, or a part in real work', async () => {
    const [{ id, email }] = await demoPeople()
    for (const call of [
      ['POST', `/users/${id}/invite`],
      ['PATCH', `/users/${id}`, { password: 'correct horse battery' }],
      ['PATCH', `/users/${colleague.id}`, { manager: email }],
      ['PUT', `/users/${colleague.id}/absence`, { until: '2099-01-01T00:00:00Z', substitute: email }],
      ['PUT', `/users/${id}/absence`, { until: '2099-01-01T00:00:00Z', substitute: colleague.email }],
      ['PATCH', '/groups/finance', { add: [email] }],
      ['POST', '/users', { email: 'new@demo.invalid', name: 'New' }],
    ]) {
      expect((await api.send(...call)).body.error?.message, call[1]).toContain('demo company')
    }
    const { errors } = await api.post('/users/import', `email,name\n${email},Somebody`, { 'content-type': 'text/csv' })
    expect(errors).toMatchObject([{ message: `"${email}" is kept for the demo company.` }])
    expect((await colleague.api.get('/people?q=Farid')).items).toMatchObject([{ id: colleague.id }])
  })

  test('removing it, by a double click, leaves every table as it was', async () => {
    const key = await demoKey('leave-request')
    await api.post(
      `/workflows/${key}/requests`,
      { firstDay: '2030-04-29', lastDay: '2030-05-03' },
      { 'idempotency-key': 'once' },
    )
    await api.send('PUT', '/retention', { workflow: key, keep: 30 })
    const preview = await api.get('/demo/removal')
    expect(preview).toEqual({
      people: 12,
      workflows: 8,
      requests: expect.any(Number),
      notes: ['Also erased: 2 requests that real people started in it.'],
    })

    const answers = await Promise.all([remove(), remove()])
    expect(answers).toEqual(expect.arrayContaining([preview, { people: 0, workflows: 0, requests: 0, notes: [] }]))
    expect(await readTables()).toEqual(before)
    expect((await api.get('/demo')).state).toBe('absent')
    // A process may still hold the plan of its version 1.
    await expect(api.save(draw({}, [], { key }))).rejects.toThrow('kept for the demo company')
  })
})

/** Loading then has to wait for the vendor's callback, which takes two seconds to come. */
const untilMidway = () =>
  eventually(() => studio.askDatabase(`SELECT count(*) FROM "Request" WHERE "workflowKey" LIKE 'vendor-%'`))
const endLease = () => studio.changeDatabase(`UPDATE "Demo" SET "lease" = 'ended', "leaseUntil" = ${sqlTime(0)}`)

test('after a crash in the middle of loading, removing still takes all of it', async () => {
  const loading = api.send('POST', '/demo').catch(() => {})
  await untilMidway()
  await studio.restart('SIGKILL')
  await loading
  expect((await api.get('/demo')).state).toBe('loading')
  await endLease()
  expect((await api.get('/demo')).state).toBe('interrupted')
  expect(await remove()).toMatchObject({ people: 12, workflows: 8 })
  expect(await readTables()).toEqual(before)
})

test('a loading that was taken for dead stops and says so, and does not wait for requests that have gone', async () => {
  const loading = api.send('POST', '/demo')
  await untilMidway()
  await endLease()
  await remove()
  expect((await loading).body.error.code).toBe('demo_busy')
  expect((await api.get('/demo')).state).toBe('absent')
  expect(await demoPeople()).toEqual([])
})

test('real work gets no demo people, and what it has come to depend on stays and is named', async () => {
  await api.post('/demo')
  const [onboarding, leave] = [await demoKey('employee-onboarding'), await demoKey('leave-request')]
  const finance = (await api.get('/groups?q=finance-demo')).items[0].name

  const start = trigger([{ name: 'sponsor', type: 'person' }])
  const poll = draw({ start, ask: approval(['role:member', 'farid@demo.invalid']) }, ['start -> ask'])
  await api.publish(poll)
  await expect(api.start(poll, { sponsor: 'farid@demo.invalid' })).rejects.toThrow('must be an active user')
  const polled = await api.start(poll)
  await colleague.api.taskOn(polled)
  expect(await studio.askDatabase(`SELECT count(*) FROM "Task" WHERE "requestId" = '${polled.id}'`)).toBe(1)

  const call = { kind: 'subworkflow', config: { workflow: onboarding, input: '{ name: "Ada", jobTitle: "Analyst" }' } }
  const caller = draw({ call }, ['start -> call'], { name: 'Hiring' })
  await api.publish(caller)
  const { draft } = await api.get(`/workflows/${leave}`)
  await api.save({ ...draft, name: 'Our leave' })
  const sick = await api.finish({ key: leave }, { kind: 'Sick leave', firstDay: '2030-04-29', lastDay: '2030-04-29' })
  await api.send('PATCH', `/groups/${finance}`, { add: [colleague.email] })

  const expenses = draw({ ask: approval([`group:${finance}`]) }, ['start -> ask'], { name: 'Expenses' })
  await api.publish(expenses)
  await api.save(draw({ ask: approval(['group:finance']) }, ['start -> ask'], { key: expenses.key, name: 'Expenses' }))

  const { url } = (await api.send('PATCH', `/workflows/${leave}/public-form`, { isOn: true })).body
  const values = { firstDay: '2030-04-29', lastDay: '2030-04-29' }
  await new ApiClient(studio.url, null).post(`/public-forms/${url.split('/').at(-1)}`, { values })
  await eventually(async () => (await api.get('/tasks')).items.some(({ title }) => title.includes('Public form')))

  const { workflows, notes } = await remove()
  expect(workflows).toBe(5)
  expect(notes).toEqual(
    expect.arrayContaining([
      '“Employee onboarding (demo)” stays, because “Hiring” calls it.',
      '“IT set-up (demo)” stays, because “Employee onboarding (demo)” calls it.',
      '“Our leave” stays, because somebody has worked on it.',
      '“Our leave” asks a group of the demo company. Give it real assignees, and publish it.',
      '“Expenses” asks a group of the demo company. Give it real assignees, and publish it.',
      'Also erased: 1 request that came by a webhook or a public form.',
      `The group “${finance}” stays, with the real people who were added to it.`,
    ]),
  )
  expect(await demoPeople()).toEqual([])
  expect((await api.get(`/requests?workflow=${leave}`)).items).toMatchObject([{ id: sick.id }])
  expect((await api.get(`/groups/${finance}`)).members).toBe(1)
  expect(await api.post(`/workflows/${caller.key}/publish`)).toMatchObject({ isNew: false })
})
