import { action, draw } from '../../lib/workflow/testing/draw'
import { unusedPort } from '../../scripts/steps/ports.mjs'
import { expect, expectAccessible, PASSWORD, signIn, signInAsNew, test } from '../support/browser'
import { launchWithProvider } from '../support/identity-provider'

const links = (page) => page.getByRole('navigation', { name: 'Main' }).getByRole('link')

async function switchTo(page, studio, user) {
  await page.goto('about:blank')
  await page.context().clearCookies()
  await signIn(page, studio, user)
}

test('an admin grants rights, each holder is offered just those, and the log tells of it', async ({ page, studio }) => {
  const file = {
    ...draw({ call: action({ url: `http://127.0.0.1:${await unusedPort()}` }) }, ['start -> call']),
    name: 'Payroll',
  }
  const request = await studio.admin.run(file, { iban: 'DE89 3704' })
  const operator = await studio.addUser('member', { password: PASSWORD, groups: ['support'] })
  const editor = await studio.addUser('member', { password: PASSWORD, name: 'Edith Okafor' })
  await signInAsNew(page, studio, 'admin')

  await page.goto(`${studio.url}/workflows/${file.key}`)
  await page.getByRole('button', { name: 'More actions' }).click()
  await page.getByRole('menuitem', { name: 'Who has access' }).click()
  const dialog = page.getByRole('dialog', { name: 'Who has access' })
  await dialog.getByLabel('Add a group').fill('Support')
  await page.keyboard.press('Enter')
  await dialog.getByRole('checkbox', { name: 'Operate: support' }).click()
  await expect(dialog.getByRole('checkbox', { name: 'See status: support' })).toBeChecked()
  await dialog.getByLabel('Add a person').fill('Edith')
  await page.getByRole('option', { name: 'Edith Okafor' }).click()
  await dialog.getByRole('checkbox', { name: 'Edit: Edith Okafor' }).click()
  await expectAccessible(page)
  await dialog.getByRole('button', { name: 'Save' }).click()
  await expect(dialog).toBeHidden()

  await page.goto(`${studio.url}/settings?tab=audit`)
  const entries = page.getByRole('list', { name: 'Entries' }).getByRole('listitem')
  await expect(entries.first()).toContainText('Changed a grant')
  await page.getByLabel('Action').selectOption({ label: 'Changed a grant' })
  await expect(entries).toHaveText([/after: start, edit/, /group:support.*after: start, status, operate/])
  await expectAccessible(page)
  const download = page.waitForEvent('download')
  await page.getByRole('link', { name: 'Export CSV' }).click()
  expect((await (await (await download).createReadStream()).toArray()).join('').trim().split('\n')).toHaveLength(3)

  await switchTo(page, studio, operator)
  await expect(links(page)).toHaveText([/Inbox/, /Requests/, /New request/, /Blocked/, 'Reports', /Settings/])
  await page.goto(`${studio.url}/requests/${request.id}`)
  await expect(page.getByText('You see where this request stands')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Correct data' })).toBeHidden()
  expect(await page.content()).not.toContain('DE89')
  await page.getByRole('button', { name: /^Retry/ }).click()
  await expect.poll(async () => (await studio.admin.get('/audit?action=step_retried')).items).toHaveLength(1)

  await switchTo(page, studio, editor)
  await links(page).filter({ hasText: 'Workflows' }).click()
  await expect(page.getByRole('link', { name: 'Payroll', exact: true })).toBeVisible()
  await expect(page.getByRole('button', { name: 'New workflow' })).toBeHidden()
  await page.getByRole('link', { name: 'Payroll', exact: true }).click()
  await page.getByRole('button', { name: 'More actions' }).click()
  await expect(page.getByRole('menuitem')).toHaveText([
    'Compare versions',
    'Who has access',
    'Export the draft',
    'Import into the draft',
  ])
  await page.keyboard.press('Escape')
  await expect(page.getByRole('button', { name: 'Publish' })).toBeHidden()
})

test('single sign-on says why it refuses, and otherwise leads to the page that was asked for', async ({ page }) => {
  const { studio, people, remove } = await launchWithProvider()
  async function signOn() {
    await page.getByRole('link', { name: 'Continue with Acme ID' }).click()
    await page.getByLabel('Subject').fill('noor')
    await page.keyboard.press('Enter')
  }
  try {
    people.noor = { email: 'noor@acme.test', email_verified: true }
    await page.goto(`${studio.url}/settings`)
    await signOn()
    await expect(page.getByText('You have no account here yet')).toBeVisible()
    await expectAccessible(page)

    await studio.addUser('member', { email: 'noor@acme.test' })
    await page.context().clearCookies()
    await signOn()
    await expect(page.getByText('noor@acme.test').first()).toBeVisible()
    await expect(page).toHaveURL(`${studio.url}/settings`)
    await expect(page.getByLabel('Current password')).toBeHidden()
  } finally {
    await page.goto('about:blank')
    await remove()
  }
})
