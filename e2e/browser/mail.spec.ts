import { draw, email } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible, PASSWORD, signInAsNew, test } from '../support/browser'
import { openDraft, panel, selectNode, setting } from '../support/editor'
import { smtpServer } from '../support/smtp'
import { expectTestTo, needCard, runTest } from '../support/trial'

const mailRow = (page, text) =>
  page.getByRole('list', { name: 'Mails' }).getByRole('listitem').filter({ hasText: text })

async function choosePassword(page, link) {
  await page.goto(link)
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD)
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Set password and sign in' }).click()
  await page.waitForURL((url) => !['/set-password', '/'].includes(url.pathname))
  await expect(page).not.toHaveURL(/sign-in/)
}

test('with no mail server, screens say so, mail is kept, and an invitation is a link', async ({ page, studio }) => {
  await page.goto(`${studio.url}/forgot-password`)
  await expect(page.getByText('No mail server is set up')).toBeVisible()
  await signInAsNew(page, studio, 'admin')

  const file = draw({ tell: email(['out@example.test'], { subject: 'Your order' }) }, ['start -> tell'])
  await openDraft(page, studio, file)
  await selectNode(page, 'tell')
  await expect(panel(page)).toContainText('No mail server is set up')
  await setting(page, 'Body').pressSequentially('Dear all,\n<b>done</b>')
  await runTest(page)
  const card = needCard(page, 'tell would send this mail')
  await expect(card).toContainText('<b>done</b>')
  await card.getByRole('button', { name: 'Go on without sending' }).click()
  await expectTestTo(page, 'Completed')
  expect((await studio.admin.get('/mails')).items).toEqual([])
  await page.getByRole('button', { name: 'Stop here again' }).first().click()
  await card.getByRole('button', { name: 'Send for real' }).first().click()
  await expectTestTo(page, 'Completed')

  await page.goto(`${studio.url}/settings?tab=mail`)
  await expect(page.getByText('so no mail is sent')).toBeVisible()
  await expect(mailRow(page, 'Your order')).toContainText('Not sent')
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Your order' }).click()
  await expect(page.getByRole('dialog').getByText('<b>done</b>')).toHaveJSProperty(
    'textContent',
    'Dear all,\n<b>done</b>',
  )

  const { id } = await studio.addUser()
  const { link } = await studio.admin.post(`/users/${id}/invite`)
  await page.context().clearCookies()
  await choosePassword(page, link)
  await page.goto(link)
  await expect(page.getByRole('heading')).toHaveText('This link no longer works')
})

test.describe('with a mail server', () => {
  let smtp
  test.beforeAll(async () => {
    smtp = await smtpServer()
  })
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  test.use({ studioEnv: ({}, use) => use(smtp.env) })

  test('a lost password is reset, and an admin sees why a mail failed and retries it', async ({ page, studio }) => {
    const admin = await studio.addUser('admin', { password: 'the forgotten one' })
    await page.goto(`${studio.url}/sign-in`)
    await page.getByRole('link', { name: 'Forgot your password?' }).click()
    await page.waitForURL('**/forgot-password')
    await page.getByLabel('Email').fill(admin.email)
    await page.getByRole('button', { name: 'Send the link' }).click()
    await expect(page.getByText('Check your mail')).toBeVisible()
    await choosePassword(page, (await smtp.mailTo(admin.email, /^Reset/)).links[0])

    smtp.refuse = () => 550
    await page.goto(`${studio.url}/settings?tab=mail`)
    await page.getByRole('button', { name: 'Send a test mail' }).click()
    await page.getByRole('button', { name: 'Send', exact: true }).click()
    const dialog = page.getByRole('dialog', { name: 'A test mail from Throughline' })
    await expect(dialog.getByRole('alert')).toContainText('550 Not for this mailbox')
    await expectAccessible(page)
    smtp.refuse = () => undefined
    await dialog.getByRole('button', { name: 'Retry' }).click()
    await smtp.mailTo(admin.email, /^A test mail/)
    await page.keyboard.press('Escape')
    await expect(mailRow(page, 'A test mail')).toContainText('Sent')
  })
})
