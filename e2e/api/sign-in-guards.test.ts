import { afterAll, beforeAll, expect, test } from 'vitest'
import { Installation } from '../support/installation'
import { authCall, PASSWORD } from '../support/sign-in'

let studio
beforeAll(async () => {
  studio = await Installation.launch({ THROUGHLINE_TRUSTED_PROXIES: '1' })
})
afterAll(() => studio.remove())

const tryFrom = (address, email, password = 'a wrong guess') =>
  authCall(studio, 'sign-in/email', { email, password }, { 'x-forwarded-for': address })
const atOnce = async (length, send) =>
  (await Promise.all(Array.from({ length }, (_, index) => send(index)))).map(({ status }) => status)
const wrongIn = (statuses) => statuses.filter((status) => status === 401).length

test('an address gets 20 wrong tries a minute, whatever else it claims to be', async () => {
  const statuses = await atOnce(25, (index) =>
    tryFrom(`198.51.100.${index}, 2001:db8::${index + 1}`, `x${index}@example.test`),
  )
  expect([wrongIn(statuses), statuses.filter((status) => status === 429).length]).toEqual([20, 5])
})

test('guesses at an account stop after 10, through a restart too, and its owner elsewhere still gets in', async () => {
  const { email } = await studio.addUser('member', { password: PASSWORD })
  expect(wrongIn(await atOnce(12, (index) => tryFrom('192.0.2.1', index % 2 ? email : email.toUpperCase())))).toBe(10)
  await studio.restart()
  const refused = await tryFrom('192.0.2.1', email, PASSWORD)
  expect([refused.status, Number(refused.headers.get('retry-after')) > 60]).toEqual([429, true])
  expect((await tryFrom('192.0.2.2', email, PASSWORD)).status).toBe(200)
})

test('right passwords use nothing up', async () => {
  const { email } = await studio.addUser('member', { password: PASSWORD })
  for (let count = 0; count < 22; count++) expect((await tryFrom('192.0.2.3', email, PASSWORD)).status).toBe(200)
})

test('counts of tries are cleared away once their time is up', async () => {
  await studio.changeDatabase(`INSERT INTO "Tally" ("name", "count", "endsAt") VALUES ('ended', 1, 1)`)
  const ended = () => studio.askDatabase(`SELECT count(*) FROM "Tally" WHERE "name" = 'ended'`)
  expect(await ended()).toBe(1)
  await tryFrom('192.0.2.4', 'nobody@example.test')
  expect(await ended()).toBe(0)
})

test('a body cannot name one account to the limit and another to the check', async () => {
  const { email } = await studio.addUser('member', { password: PASSWORD })
  const body = { email: 'decoy@example.test', more: `&${new URLSearchParams({ email, password: PASSWORD })}&` }
  const response = await authCall(studio, 'sign-in/email', body, {
    'content-type': 'application/x-www-form-urlencoded',
  })
  expect(response.status).toBe(415)
})

test('every page has a content policy with a nonce of its own, which all of its scripts carry', async () => {
  const load = async (path) => {
    const response = await fetch(studio.url + path, {
      headers: { 'content-security-policy': "script-src 'nonce-mine'" },
    })
    const [, nonce] = /script-src 'self' 'nonce-(.+?)';/.exec(response.headers.get('content-security-policy'))
    const inline = (await response.text()).match(/<script(?![^>]* src=)[^>]*>/g)
    expect(inline.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([])
    expect(response.headers.get('x-frame-options')).toBe('DENY')
    return nonce
  }
  expect(new Set(await Promise.all(['/sign-in', '/sign-in', '/nowhere'].map(load))).size).toBe(3)
})
