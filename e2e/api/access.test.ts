import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { action, approval, draw } from '../../lib/workflow/testing/draw'
import { ApiClient } from '../support/api-client'
import { Installation } from '../support/installation'
import { outsideService } from '../support/outside-service'
import { authCall, cookieOf, PASSWORD } from '../support/sign-in'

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
  ids = { id: request.id }
})
afterAll(() => studio.remove())

const fill = (path) => path.replace(/\[\.*(\w+)\]/g, (_, name) => ids[name] ?? name)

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
  const headers = { cookie: await cookieOf(studio, leaver) }
  await studio.admin.send('PATCH', `/users/${leaver.id}`, { active: false })
  expect((await leaver.api.send('GET', '/counts')).status).toBe(401)
  expect((await new ApiClient(studio.url, null).send('GET', '/counts', undefined, headers)).status).toBe(401)
  expect((await authCall(studio, 'sign-in/email', { email: leaver.email, password: PASSWORD })).status).toBe(403)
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
      expect(
        (await authCall(studio, path, { email: 'new@example.test', name: 'New', password: PASSWORD })).status,
      ).toBe(404)
    },
  )

  test('a cookie reads the API, and cannot change anything through it', async () => {
    const headers = { cookie: await cookieOf(studio, people.requester) }
    const browser = new ApiClient(studio.url, null)
    expect((await browser.send('GET', fill('/requests/[id]'), undefined, headers)).status).toBe(200)
    expect((await browser.send('POST', fill('/requests/[id]/withdraw'), {}, headers)).status).toBe(401)
  })

  test("a route that our own pages call takes no cookie from another site's", async () => {
    const cookie = await cookieOf(studio, people.author)
    const statusFrom = async (origin) =>
      (await new ApiClient(studio.url, null).send('POST', '/test-errands', {}, { cookie, ...(origin && { origin }) }))
        .status
    expect(await Promise.all([studio.url, 'https://elsewhere.example', 'null', undefined].map(statusFrom))).toEqual([
      422, 401, 401, 401,
    ])
  })

  test("another site's page cannot sign a browser in", async () => {
    const credentials = { email: people.author.email, password: PASSWORD }
    expect((await authCall(studio, 'sign-in/email', credentials, { origin: 'https://elsewhere.example' })).status).toBe(
      403,
    )
  })

  test('a new password from an admin ends the sign-ins made with the old one', async () => {
    const headers = { cookie: await cookieOf(studio, people.stranger) }
    await studio.admin.send('PATCH', `/users/${people.stranger.id}`, { password: 'another long password' })
    expect((await new ApiClient(studio.url, null).send('GET', '/counts', undefined, headers)).status).toBe(401)
    expect(
      (await authCall(studio, 'sign-in/email', { email: people.stranger.email, password: 'another long password' }))
        .status,
    ).toBe(200)
  })

  test('guessing passwords is slowed down, whatever address the client claims', async () => {
    const guess = (_, index) =>
      authCall(
        studio,
        'sign-in/email',
        { email: 'x@example.test', password: 'a wrong guess' },
        { 'x-forwarded-for': `192.0.2.${index}`, 'x-throughline-client': `192.0.2.${index}` },
      )
    const replies = await Promise.all(Array.from({ length: 25 }, guess))
    expect(replies.map(({ status }) => status)).toContain(429)
  })
})
