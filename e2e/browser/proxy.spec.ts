import { approval, callback, draw, end, mapper, trigger } from '../../lib/workflow/testing/draw'
import { unusedPort } from '../../scripts/steps/ports.mjs'
import { test as base, expect, PASSWORD } from '../support/browser'
import { launchWithProvider } from '../support/identity-provider'
import { nginx, startProxy } from '../support/proxy'
import { smtpServer } from '../support/smtp'

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  behindProxy: async ({}, use) => {
    const port = await unusedPort()
    const [proxy, smtp] = await Promise.all([startProxy(port), smtpServer()])
    const settings = { PORT: String(port), THROUGHLINE_URL: proxy.url, THROUGHLINE_TRUSTED_PROXIES: '1' }
    const { studio, people, remove } = await launchWithProvider({ ...smtp.env, ...settings })
    await use({ url: proxy.url, studio, people, smtp })
    await Promise.all([remove(), proxy.remove()])
  },
})

/** A live page would go to the sign-in by itself, in the middle of the next step. */
async function signOut(page) {
  await page.goto('about:blank')
  await page.context().clearCookies()
}

test.use({ ignoreHTTPSErrors: true })
test.skip(!nginx && process.env.CI !== 'true', 'nginx is not installed')

test('behind a TLS proxy, sign-in, links and callbacks all use the public URL', async ({ page, behindProxy }) => {
  const { url, studio, people, smtp } = behindProxy
  const origins = new Set()
  page.on('request', (request) => origins.add(new URL(request.url()).origin))
  expect(studio.output).toContain(`running at ${url}`)

  const requester = await studio.addUser()
  const approver = await studio.addUser()
  const file = draw(
    {
      start: trigger([{ name: 'quote', type: 'file', label: 'Quote' }]),
      address: mapper('callbacks.reply'),
      sign: approval([approver.email]),
      reply: callback(),
      done: end('steps.reply.body'),
    },
    ['start -> address -> sign:approved -> reply -> done'],
  )
  await studio.admin.publish(file)

  await test.step('an invitation leads there, and signs in with a Secure cookie', async () => {
    await studio.admin.post(`/users/${requester.id}/invite`)
    await page.goto((await smtp.mailTo(requester.email)).links[0])
    await page.getByLabel('Password', { exact: true }).fill(PASSWORD)
    await page.getByRole('button', { name: 'Set password and sign in' }).click()
    await page.waitForURL(({ pathname }) => !['/set-password', '/'].includes(pathname))
    expect(await page.context().cookies()).toMatchObject([{ domain: 'localhost', secure: true, httpOnly: true }])
  })

  const request =
    await test.step('a password signs in, and a form takes a file past the limit that nginx has', async () => {
      await signOut(page)
      await page.goto(`${url}/start/${file.key}`)
      await page.getByLabel('Email').fill(requester.email)
      await page.getByLabel('Password').fill(PASSWORD)
      await page.getByRole('button', { name: 'Sign in', exact: true }).click()
      const quote = { name: 'quote.txt', mimeType: 'text/plain', buffer: Buffer.alloc(3_000_000, 'q') }
      await page.locator('input[type=file]').setInputFiles(quote)
      await expect(page.getByRole('button', { name: /Remove quote.txt/ })).toBeVisible()
      await page.getByRole('button', { name: 'Submit request' }).click()
      await page.waitForURL(`${url}/requests/*`)
      return { id: page.url().split('/').at(-1) }
    })
  expect([...origins]).toEqual([url])

  await test.step('the link in a mail leads through single sign-on to the task', async () => {
    people.approver = { email: approver.email, email_verified: true }
    const [link] = (await smtp.mailTo(approver.email)).links
    expect(link).toContain(`${url}/inbox/`)
    await signOut(page)
    await page.goto(link)
    await page.getByRole('link', { name: 'Acme ID' }).click()
    await page.getByLabel('Subject').fill('approver')
    await page.keyboard.press('Enter')
    await page.waitForURL(link)
    await page.getByRole('button', { name: 'Approve' }).click()
  })

  await test.step('the callback is answered there', async () => {
    const [, address] = await studio.admin.steps(request)
    const { output: callbackUrl } = await studio.admin.get(`/requests/${request.id}/steps/${address.id}`)
    expect(callbackUrl).toContain(`${url}/api/v1/callbacks/`)
    await expect.poll(async () => (await studio.admin.steps(request)).at(-1).node).toBe('reply')
    await expect(await page.request.post(callbackUrl, { data: { shipped: true } })).toBeOK()
    expect(await studio.admin.settled(request)).toMatchObject({ status: 'completed', output: { shipped: true } })
  })

  await test.step('the addresses that authors hand out are there too', async () => {
    const open = draw({ start: trigger([{ name: 'topic', type: 'text' }]), done: end() }, ['start -> done'])
    await studio.admin.publish(open)
    const publicForm = await studio.admin.send('PATCH', `/workflows/${open.key}/public-form`, { isOn: true })
    expect(publicForm.body).toMatchObject({ url: expect.stringContaining(`${url}/f/`) })
    expect((await studio.admin.get('/openapi.json')).servers).toMatchObject([{ url: `${url}/api/v1` }])
  })
})
