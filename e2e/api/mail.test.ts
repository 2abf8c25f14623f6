import { readFileSync } from 'node:fs'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { action, approval, draw, email, end, mapper, trigger } from '../../lib/workflow/testing/draw'
import { ApiClient, eventually } from '../support/api-client'
import { Installation, onPostgres } from '../support/installation'
import { outsideService } from '../support/outside-service'
import { cookieOf, PASSWORD } from '../support/sign-in'
import { smtpServer } from '../support/smtp'

const SMTP_PASSWORD = 'p@ss/hunter2'
let smtp
let studio

beforeAll(async () => {
  smtp = await smtpServer({ password: SMTP_PASSWORD })
  studio = await Installation.launch(smtp.env)
  if (onPostgres) await studio.addProcess('worker')
})
afterAll(() => studio.remove())

const people = (count) => Promise.all(Array.from({ length: count }, () => studio.addUser()))
const mailsOf = async ({ id }) => (await studio.admin.get(`/mails?request=${id}`)).items
const mailOf = (request, isIt) => eventually(async () => (await mailsOf(request)).find(isIt))
const sending = (to, config = {}) => draw({ tell: email(to, config) }, ['start -> tell'])

async function ask(requester, assignees, config = {}) {
  const file = draw({ ask: approval(assignees, config) }, ['start -> ask'])
  await studio.admin.publish(file)
  return requester.api.start(file)
}

describe('notices', () => {
  test('follow a request through a nudge and a send-back to its outcome, and hold no hidden value', async () => {
    const [rita, ada] = await people(2)
    const fields = [
      { name: 'item', label: 'Item', type: 'text' },
      { name: 'salary', type: 'text' },
    ]
    const terms = { title: 'Buy {{ input.item }}', access: { salary: 'hidden' }, timeout: 'P2D' }
    const file = draw({ start: trigger(fields), ask: approval([ada.email], terms) }, [
      'start -> ask:sent_back -> start',
    ])
    await studio.admin.publish(file)
    const values = { item: '<b>desk</b>\r\nBcc: eve@example.test', salary: 'hidden-marker' }
    const request = await rita.api.start(file, values)
    const task = await ada.api.taskOn(request)

    const assignment = await smtp.mailTo(ada.email, /^To approve: Buy <b>desk<\/b> Bcc: eve@example.test \(#\d+\)$/)
    expect([assignment.recipients, assignment.bcc]).toEqual([[ada.email], undefined])
    expect(assignment.links).toEqual([`${studio.url}/inbox/${task.id}`])
    expect(assignment.text).toMatch(/Due: .* \(UTC\)\nItem: <b>desk/)
    expect(assignment.html).not.toContain('<b>')
    await rita.api.post(`/requests/${request.id}/steps/${task.step}/nudge`)
    expect((await smtp.mailTo(ada.email, /^Reminder/)).links).toEqual(assignment.links)

    await ada.api.answer(request, 'send_back', 'Which desk?')
    expect((await smtp.mailTo(rita.email, /^Sent back/)).text).toContain('> Which desk?')
    await rita.api.post(`/tasks/${(await rita.api.taskOn(request)).id}/answer`, { values })
    await eventually(() => smtp.mailsTo(ada.email).length === 3)
    await ada.api.answer(request, 'reject', 'Too dear')
    const outcome = await smtp.mailTo(rita.email, /^Rejected/)
    expect(outcome.text).toContain('> Too dear')
    for (const { text, html } of [...smtp.mailsTo(ada.email), outcome])
      expect(text + html).not.toContain('hidden-marker')

    expect(await mailsOf(request)).toHaveLength(5)
    await studio.admin.send('DELETE', `/requests/${request.id}`)
    expect(await mailsOf(request)).toEqual([])
  })

  test('a scanner that opens every link of a mail decides nothing, even in a browser that is signed in', async () => {
    const [rita, ada] = [await studio.addUser(), await studio.addUser('member', { password: PASSWORD })]
    const request = await ask(rita, [ada.email])
    const { links, html } = await smtp.mailTo(ada.email)
    expect([...html.matchAll(/href="(.*?)"/g)].map(([, link]) => link)).toEqual(links)
    const [link] = links
    const pages = [await fetch(link), await fetch(link, { headers: { cookie: await cookieOf(studio, ada, PASSWORD) } })]
    await Promise.all(pages.map((page) => page.text()))
    expect(pages.map(({ status }) => status)).toEqual([200, 200])
    expect((await ada.api.taskOn(request)).status).toBe('open')
  })

  test('of an outcome go neither to whoever brought it about, nor about a request that never waited', async () => {
    const [rita, ada] = await people(2)
    expect(await mailsOf(await studio.admin.run(draw({ only: mapper() }, ['start -> only'])))).toEqual([])
    const quick = draw({ only: action({ url: (await outsideService()).url }) }, ['start -> only'])
    await studio.admin.publish(quick)
    expect(await mailsOf(await rita.api.start(quick, {}, 30))).toEqual([])

    const own = await ask(rita, [rita.email], { allowRequester: true })
    await rita.api.answer(own)
    expect((await mailsOf(own)).map(({ kind }) => kind)).toEqual(['assignment'])
    const withdrawn = await ask(rita, [ada.email])
    await rita.api.post(`/requests/${withdrawn.id}/withdraw`)
    expect((await mailsOf(withdrawn)).map(({ to }) => to)).toEqual([[ada.email]])
  })

  test('an outage is one mail to each admin, without the detail of the error', async () => {
    const admin = await studio.addUser('admin')
    const service = await outsideService(() => ({ status: 500, json: { trace: 'inner-workings' } }))
    const file = draw({ pay: action({ url: service.url }) }, ['start -> pay'])
    await studio.admin.publish(file)
    await Promise.all([1, 2, 3].map(() => studio.admin.start(file, {}, 30)))
    const { text, html } = await smtp.mailTo(admin.email, /^Blocked/)
    expect(text).toContain(`${file.name} › pay: 3 requests blocked`)
    expect(text + html).not.toContain('inner-workings')
    expect(smtp.mailsTo(admin.email)).toHaveLength(1)
  })
})

describe('sending', () => {
  test('each recipient is tried again after a 4xx, and after a 5xx only by an admin', async () => {
    const [fine, busy, gone] = ['fine', 'busy', 'gone'].map((name) => `${name}@example.test`)
    const tries = (address) => smtp.tried.filter((tried) => tried === address).length
    smtp.refuse = (address) => (address === gone && 550) || (address === busy && tries(busy) === 1 && 451) || undefined
    const request = await studio.admin.run(sending([fine, busy, gone]))
    expect(request.status).toBe('completed')
    const mail = await mailOf(request, ({ status }) => status === 'failed')
    expect([mail.sentTo, mail.problem]).toEqual([[fine, busy], expect.stringMatching(/gone@example.test.*550/)])
    expect([fine, busy, gone].map(tries)).toEqual([1, 2, 1])

    smtp.refuse = () => undefined
    expect(await studio.admin.post(`/mails/${mail.id}/retry`)).toMatchObject({ status: 'sent', problem: null })
    const copies = [fine, busy, gone].flatMap((address) => smtp.mailsTo(address))
    expect(copies.map(({ messageId }) => messageId)).toEqual(Array(3).fill(`<${mail.id}@example.test>`))
  })

  test('a crash while the mail server is down loses no mail, and one whose task has closed is not sent', async () => {
    const [rita, ada, bob] = await people(3)
    await smtp.stop()
    const [open, closed] = [await ask(rita, [ada.email]), await ask(rita, [bob.email])]
    const told = await studio.admin.run(sending(['later@example.test']))
    expect((await mailOf(open, ({ problem }) => problem)).status).toBe('waiting')
    await bob.api.answer(closed)
    await studio.stop()
    await smtp.start()
    await studio.start()

    for (const request of [open, told, closed]) await mailOf(request, ({ status }) => status === 'sent')
    await mailOf(closed, ({ status }) => status === 'dropped')
    const counts = [ada.email, 'later@example.test', bob.email].map((address) => smtp.mailsTo(address).length)
    expect(counts).toEqual([1, 1, 0])
    const shown =
      studio.output + JSON.stringify([await studio.admin.get('/mails'), await studio.admin.get('/mails/status')])
    expect(shown).not.toContain('hunter2')
  })
})

describe('an Email node', () => {
  test('reaches addresses, groups and managers, and submitted text adds no header or recipient', async () => {
    const [boss, clerk] = [await studio.addUser(), await studio.addUser('member', { groups: ['clerks'] })]
    const rita = await studio.addUser('member', { manager: boss.email })
    const file = sending(['{{ input.to }}', 'group:clerks'], {
      cc: ['manager', '{{ input.none ?? null }}'],
      replyTo: ['{{ request.requester }}'],
      subject: 'Für {{ input.text }}',
      body: 'Said: {{ input.text }}',
    })
    file.settings = { onError: 'fail' }
    await studio.admin.publish(file)
    const text = '<i>{{ 1 }}</i>\r\nBcc: eve@example.test\r\n.\r\nRCPT TO:<eve@example.test>'
    await rita.api.start(file, { to: 'out@example.test', text }, 30)
    const mail = await smtp.mailTo('out@example.test')
    expect(mail.recipients).toEqual(['out@example.test', clerk.email, boss.email])
    expect([mail.cc.text, mail.replyTo.text, mail.bcc]).toEqual([boss.email, rita.email, undefined])
    expect(mail.subject).toBe(`Für ${text.replaceAll('\r\n', ' ')}`)
    expect(mail.text.trim()).toBe(`Said: ${text.replaceAll('\r', '')}`)
    expect(mail.html).not.toContain('<i>')

    for (const to of [
      'a@example.test, eve@example.test',
      'a@example.test\r\nBcc: eve@example.test',
      'role:member',
      'manager',
    ])
      expect((await rita.api.start(file, { to, text }, 30)).error.code).toBe('invalid_address')
    const crowd = Array.from({ length: 101 }, (_, index) => `${index}@example.test`)
    expect((await rita.api.start(file, { to: crowd, text }, 30)).error.code).toBe('too_many_recipients')
    expect(smtp.tried).not.toContain('eve@example.test')
  })

  test('is blocked by a refusal, and a retry sends to the corrected address', async () => {
    smtp.refuse = (address) => (address === 'typo@example.test' ? 550 : undefined)
    const request = await studio.admin.run(sending(['{{ input.to }}']), { to: 'typo@example.test' })
    expect(request).toMatchObject({ status: 'blocked', error: { code: 'mail_refused' } })
    const step = (await studio.admin.steps(request)).at(-1)
    await studio.admin.post(`/requests/${request.id}/steps/${step.id}/retry`, { input: { to: 'right@example.test' } })
    expect((await studio.admin.settled(request)).status).toBe('completed')
    expect(smtp.mailsTo('right@example.test')).toHaveLength(1)
  })

  test('that is cut off in the middle of sending is recovered, under the same Message-ID', async () => {
    const file = sending(['cut@example.test'])
    await studio.admin.publish(file)
    smtp.beforeAccepting = () => new Promise(() => {})
    const request = await studio.admin.start(file)
    await smtp.mailTo('cut@example.test')
    await studio.stop()
    smtp.beforeAccepting = async () => {}
    await studio.start()
    expect((await studio.admin.settled(request)).status).toBe('completed')
    const { id } = await mailOf(request, ({ status }) => status === 'sent')
    expect(await mailsOf(request)).toHaveLength(1)
    expect(smtp.mailsTo('cut@example.test').map(({ messageId }) => messageId)).toEqual(
      Array(2).fill(`<${id}@example.test>`),
    )
  })

  test('is sent by no replay or scenario, and a changed text or recipient changes nothing for them', async () => {
    const drawn = (to, subject) => draw({ tell: email([to], { subject }), done: end('1') }, ['start -> tell -> done'])
    const live = drawn('once@example.test', 'Old')
    const request = await studio.admin.run(live)
    const { recording } = await studio.admin.get(`/requests/${request.id}/recording`)
    await studio.admin.post(`/workflows/${live.key}/scenarios`, { name: 'Told', recording })
    for (const to of ['once@example.test', 'never@example.test']) {
      await studio.admin.save({ ...drawn(to, 'New'), key: live.key })
      expect(await studio.admin.get(`/workflows/${live.key}/replay`)).toMatchObject({
        groups: [],
        replayed: 1,
        outcomes: { same: 1 },
      })
      await studio.admin.post(`/workflows/${live.key}/publish`)
    }
    expect(smtp.tried.filter((address) => /^(once|never)@/.test(address))).toEqual(['once@example.test'])
  })
})

/** Calls a server action as a browser that is not signed in would, and gives its result. */
async function act(page, name, parameters, headers = {}) {
  const { node } = JSON.parse(readFileSync('.next/server/server-reference-manifest.json', 'utf8'))
  const id = Object.keys(node).find((key) => node[key].exportedName === name)
  const response = await fetch(studio.url + page, {
    method: 'POST',
    headers: { 'next-action': id, ...headers },
    body: JSON.stringify(parameters),
  })
  return JSON.parse(/\{"ok":.*/.exec(await response.text())[0])
}

describe('a link to set a password', () => {
  const forgot = (address, headers = {}) => act('/forgot-password', 'askForResetAction', [address], headers)
  const tokenIn = ({ links }) => new URL(links[0]).searchParams.get('token')
  const use = async (mail, password) => (await act('/set-password', 'setPasswordAction', [tokenIn(mail), password])).ok

  test('works once, not by a GET, ends other sign-ins, and is shown to no admin', async () => {
    const ada = await studio.addUser('member', { password: PASSWORD })
    const headers = { cookie: await cookieOf(studio, ada, PASSWORD) }
    await forgot(ada.email, { 'x-forwarded-host': 'elsewhere.example' })
    const mail = await smtp.mailTo(ada.email, /^Reset/)
    expect(new URL(mail.links[0]).origin).toBe(studio.url)
    expect(await (await fetch(mail.links[0])).text()).toContain('Choose a new password')
    const { id } = (await studio.admin.get('/mails')).items.find(({ kind }) => kind === 'reset')
    expect(JSON.stringify(await studio.admin.get(`/mails/${id}`))).not.toContain(tokenIn(mail))

    expect(await use(mail, 'short')).toBe(false)
    expect((await Promise.all([use(mail, 'a new password'), use(mail, 'a new password')])).sort()).toEqual([
      false,
      true,
    ])
    expect((await new ApiClient(studio.url, null).send('GET', '/me', undefined, headers)).status).toBe(401)
    expect([await cookieOf(studio, ada, PASSWORD), await cookieOf(studio, ada, 'a new password')]).toEqual([
      undefined,
      expect.any(String),
    ])
  })

  test('ends with a new invitation, a new password or a deactivation', async () => {
    const ada = await studio.addUser()
    const invite = async () => {
      const count = smtp.mailsTo(ada.email).length
      expect((await studio.admin.post(`/users/${ada.id}/invite`)).link).toBeNull()
      return eventually(() => smtp.mailsTo(ada.email)[count])
    }
    const change = (changes) => studio.admin.send('PATCH', `/users/${ada.id}`, changes)
    const [first, second] = [await invite(), await invite()]
    expect(await use(first, PASSWORD)).toBe(false)
    await change({ password: PASSWORD })
    expect(await use(second, PASSWORD)).toBe(false)
    const third = await invite()
    await change({ active: false })
    expect((await studio.admin.send('POST', `/users/${ada.id}/invite`)).status).toBe(409)
    await change({ active: true })
    expect(await use(third, PASSWORD)).toBe(false)
  })

  test('is asked for with the same answer for anybody, and not without end', async () => {
    const [ada, left] = await people(2)
    await studio.admin.send('PATCH', `/users/${left.id}`, { active: false })
    const asked = [left.email, 'nobody@example.test', ...Array(5).fill(ada.email)]
    const answers = await Promise.all(asked.map((address) => forgot(address)))
    expect(answers).toEqual(Array(7).fill({ ...answers[0], ok: true }))
    const { items } = await studio.admin.get('/mails')
    expect(items.flatMap(({ to }) => to).filter((address) => asked.includes(address))).toEqual(Array(3).fill(ada.email))
    const more = await Promise.all(Array.from({ length: 4 }, () => forgot('nobody@example.test')))
    expect(more.map(({ error }) => error?.code)).toContain('too_many_tries')
  })
})

test('with no SMTP server mail is kept in the outbox, and stays there once one is set', async () => {
  const [rita, ada] = await people(2)
  Object.assign(studio.env, { THROUGHLINE_SMTP_URL: '' })
  await studio.restart()
  const request = await ask(rita, [ada.email])
  const { id } = await mailOf(request, ({ status }) => status === 'kept')
  expect((await studio.admin.get(`/mails/${id}`)).text).toContain(`${studio.url}/inbox/`)
  expect((await studio.admin.post(`/users/${ada.id}/invite`)).link).toContain(`${studio.url}/set-password?token=`)

  Object.assign(studio.env, smtp.env)
  await studio.restart()
  expect((await studio.admin.send('POST', `/mails/${id}/retry`)).status).toBe(409)
  expect((await studio.admin.post('/mails/test', { to: ada.email })).status).toBe('sent')
  expect(smtp.mailsTo(ada.email).map(({ subject }) => subject)).toEqual(['A test mail from Throughline'])
})
