import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { ApiClient } from '../support/api-client'
import { launchWithProvider } from '../support/identity-provider'
import { sqlTime } from '../support/installation'
import { authCall, PASSWORD } from '../support/sign-in'

/** Keeps cookies and follows redirects. */
class Browser {
  cookies = new Map()

  constructor(studio) {
    this.studio = studio
  }

  get cookie() {
    return [...this.cookies.values()].join('; ')
  }

  async visit(url) {
    const { headers } = await fetch(url, { redirect: 'manual', headers: { cookie: this.cookie } })
    for (const [pair] of headers.getSetCookie().map((line) => line.split(';')))
      this.cookies.set(pair.split('=')[0], pair)
    return new URL(headers.get('location'), url)
  }

  /** Gives the address that the provider sends the browser back to. */
  async goToProvider(subject, next = '/inbox') {
    const authorize = await this.visit(`${this.studio.url}/api/auth/sign-on/start?${new URLSearchParams({ next })}`)
    return this.visit(await this.visit(`${await this.visit(authorize)}?subject=${subject}`))
  }

  async me() {
    return (await new ApiClient(this.studio.url, null).send('GET', '/me', undefined, { cookie: this.cookie })).body
  }
}

let made = 0

function withHelpers({ studio, people, ...rest }) {
  const register = (claims) => {
    const subject = `subject-${++made}`
    people[subject] = { email: `${subject}@acme.test`, email_verified: true, name: 'Noor Haddad', ...claims }
    return subject
  }
  async function signOn(subject, next = undefined) {
    const browser = new Browser(studio)
    const landing = await browser.visit(await browser.goToProvider(subject, next))
    return { browser, landing, refused: landing.searchParams.get('refused'), me: await browser.me() }
  }
  return { studio, people, register, signOn, ...rest }
}

describe('by default', () => {
  let site
  beforeAll(async () => {
    site = withHelpers(await launchWithProvider())
  })
  afterAll(() => site.remove())

  async function known(claims = {}, more = {}) {
    const user = await site.studio.addUser('member', more)
    return { user, subject: site.register({ email: user.email.toUpperCase(), ...claims }) }
  }

  test('somebody in the directory signs in, lands where they were going, and is recorded', async () => {
    const { user, subject } = await known()
    const { landing, me } = await site.signOn(subject, '/requests?status=blocked')
    expect(landing.href).toBe(`${site.studio.url}/requests?status=blocked`)
    expect(me).toMatchObject({ id: user.id, role: 'member', usesSignOn: true, hasPassword: false })
    const { items } = await site.studio.admin.get(`/audit?action=signed_in&by=${user.email}`)
    expect(items.map(({ facts }) => facts.with)).toEqual(['single sign-on'])
  })

  test('a link cannot send them on to another site', async () => {
    const { landing } = await site.signOn((await known()).subject, '//elsewhere.example')
    expect(landing.href).toBe(`${site.studio.url}/`)
  })

  test.each([
    ['no_account', { email: 'stranger@acme.test' }],
    ['no_account', { email: 'admin@throughline.invalid' }],
    ['unverified', { email_verified: false }],
    ['unverified', { email_verified: undefined }],
    ['no_email', { email: undefined }],
    ['too_many_groups', { groups: Array.from({ length: 101 }, (_, index) => `group ${index}`) }],
  ])('is refused with %s, and gets no sign-in', async (reason, claims) => {
    const { refused, me } = await site.signOn((await known(claims)).subject)
    expect([refused, me.error.code]).toEqual([reason, 'unauthenticated'])
  })

  test('somebody whom the provider turns away is told so', async () => {
    expect((await site.signOn('')).refused).toBe('denied')
    expect((await site.studio.admin.get('/audit?action=sign_in_refused')).items[0].facts.reason).toBe('denied')
  })

  test('an account follows its subject, and does not pass to the next holder of the address', async () => {
    const { user, subject } = await known()
    await site.signOn(subject)
    site.people[subject].email = 'married-name@acme.test'
    expect((await site.signOn(subject)).me.id).toBe(user.id)

    const successor = site.register({ email: user.email })
    expect((await site.signOn(successor)).refused).toBe('other_identity')
    for (const active of [false, true]) await site.studio.admin.send('PATCH', `/users/${user.id}`, { active })
    expect((await site.studio.admin.get(`/users/${user.id}`)).usesSignOn).toBe(true)
    expect((await site.signOn(successor)).me.id).toBe(user.id)
  })

  test("the provider takes away the groups that it gave, whatever was saved between, and none of an admin's", async () => {
    const { user, subject } = await known({ groups: ['Finance', 'Legal'] }, { groups: ['board'] })
    expect((await site.signOn(subject)).me.groups).toEqual(['board', 'finance', 'legal'])

    await site.studio.admin.send('PATCH', `/users/${user.id}`, { groups: ['board', 'finance', 'legal', 'choir'] })
    const file = `email,groups\n${user.email},"board, finance, legal, chess"\n`
    const { confirm } = await site.studio.admin.post('/users/import', file)
    await site.studio.admin.post(`/users/import?confirm=${confirm}`, file)
    site.people[subject].groups = ['Legal']
    expect((await site.signOn(subject)).me.groups).toEqual(['board', 'chess', 'legal'])

    expect((await site.studio.admin.send('PATCH', '/groups/legal', { name: 'law' })).body.error.code).toBe(
      'group_of_provider',
    )
    await site.studio.admin.send('PATCH', '/groups/legal', { add: [user.email] })
    site.people[subject].groups = []
    expect((await site.signOn(subject)).me.groups).toContain('legal')
  })

  test('deactivating ends the sign-in, and the provider cannot undo that', async () => {
    const { user, subject } = await known()
    const { browser } = await site.signOn(subject)
    await site.studio.admin.send('PATCH', `/users/${user.id}`, { active: false })
    expect((await browser.me()).error.code).toBe('unauthenticated')
    expect((await site.signOn(subject)).refused).toBe('deactivated')
  })

  test('a sign-in lasts a day, however it is renewed', async () => {
    const { user, subject } = await known()
    const { browser } = await site.signOn(subject)
    const yesterday = sqlTime(new Date(Date.now() - 25 * 3_600_000))
    await site.studio.changeDatabase(`UPDATE "Session" SET "createdAt" = ${yesterday} WHERE "userId" = '${user.id}'`)
    await fetch(`${site.studio.url}/api/auth/get-session`, { headers: { cookie: browser.cookie } })
    expect((await browser.me()).error.code).toBe('unauthenticated')
  })

  test('the way back works only in the browser that set out, and only once', async () => {
    const { subject } = await known()
    const [first, other, copy] = [0, 1, 2].map(() => new Browser(site.studio))
    const back = await first.goToProvider(subject)
    await other.goToProvider(subject)
    copy.cookies = new Map(first.cookies)
    expect((await other.visit(back)).searchParams.get('refused')).toBe('stale')
    expect((await first.visit(back)).pathname).toBe('/inbox')
    expect((await copy.visit(back)).searchParams.get('refused')).toBe('failed')
  })
})

describe('with a domain that may join, roles from groups and no passwords', () => {
  let site
  beforeAll(async () => {
    const env = {
      THROUGHLINE_OIDC_JOIN_DOMAINS: 'Acme.test',
      THROUGHLINE_OIDC_ADMIN_GROUP: 'IT',
      THROUGHLINE_OIDC_AUTHOR_GROUP: 'process',
      THROUGHLINE_OIDC_ONLY: 'true',
    }
    site = withHelpers(await launchWithProvider(env))
  })
  afterAll(() => site.remove())

  test('only that very domain joins', async () => {
    expect((await site.signOn(site.register())).me).toMatchObject({ name: 'Noor Haddad', role: 'member' })
    for (const email of ['a@notacme.test', 'a@sub.acme.test', 'a@acme.test.example']) {
      expect((await site.signOn(site.register({ email }))).refused).toBe('no_account')
    }
  })

  test('the role follows the groups, up and down', async () => {
    const subject = site.register()
    for (const [groups, role] of [
      [['it', 'process'], 'admin'],
      [['process'], 'author'],
      [undefined, 'member'],
    ]) {
      site.people[subject].groups = groups
      expect((await site.signOn(subject)).me.role).toBe(role)
    }
  })

  test('a right password is refused', async () => {
    const { email } = await site.studio.addUser('member', { password: PASSWORD })
    const response = await authCall(site.studio, 'sign-in/email', { email, password: PASSWORD })
    expect([response.status, (await response.json()).code]).toEqual([403, 'sign_on_only'])
  })
})

test('while the provider is down, that is said, and passwords work', async () => {
  const { studio, stopProvider, remove } = await launchWithProvider()
  onTestFinished(remove)
  stopProvider()
  const landing = await new Browser(studio).visit(`${studio.url}/api/auth/sign-on/start`)
  expect(landing.searchParams.get('refused')).toBe('unreachable')
  const { email } = await studio.addUser('member', { password: PASSWORD })
  expect((await authCall(studio, 'sign-in/email', { email, password: PASSWORD })).status).toBe(200)
})
