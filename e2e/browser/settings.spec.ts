import { execSync } from 'node:child_process'
import { draw } from '../../lib/workflow/testing/draw'
import { ApiClient } from '../support/api-client'
import { expect, expectAccessible, PASSWORD, signIn, signInAsNew, test } from '../support/browser'

test('a key is shown once, and works in its scope, as the reference shows, until it is revoked', async ({
  page,
  studio,
}) => {
  const file = { ...draw({ done: { kind: 'end' } }, ['start -> done']), name: 'Order' }
  await studio.admin.publish(file)
  await signInAsNew(page, studio, 'member')
  await page.goto(`${studio.url}/settings?tab=keys`)
  await expect(page.getByText('First key')).toBeVisible()
  await page.getByRole('button', { name: 'New key' }).click()
  await page.getByLabel('Name').fill('Import')
  await page.getByRole('radio', { name: 'Start requests' }).check()
  await page.getByLabel('Workflows', { exact: true }).selectOption('chosen')
  await page.getByRole('checkbox', { name: 'Order' }).check()
  await page.getByRole('button', { name: 'Create key' }).click()

  const key = await page.getByRole('region', { name: 'Your new key' }).getByText(/^tl_/).textContent()
  await expect(page.getByText(`curl -H "Authorization: Bearer ${key}" ${studio.url}/api/v1/requests`)).toBeVisible()
  const script = new ApiClient(studio.url, key)
  expect((await script.send('GET', '/requests')).status).toBe(200)

  expect((await script.send('GET', '/tasks')).status).toBe(403)

  await page.getByRole('link', { name: 'API reference' }).click()
  await page.getByLabel('Search the API').fill('queue_full')
  await expect(page.getByRole('button', { name: /^GET/ })).toHaveCount(0)
  await page.getByRole('button', { name: 'Start a request' }).click()
  const curl = (await page.getByText(/^curl /).textContent()).replace('/KEY/', `/${file.key}/`)
  const reply = execSync(curl, { env: { PATH: process.env.PATH, KEY: key }, stdio: 'pipe' })
  expect(JSON.parse(String(reply)).input).toEqual({ item: 'Keyboard', amount: 80 })
  await expectAccessible(page)

  await page.goto(`${studio.url}/settings?tab=keys`)
  await expect(page.getByRole('listitem').filter({ hasText: 'Import' })).toContainText(/Only .*Last used.*Expires/)
  await page.getByRole('button', { name: 'Revoke Import' }).click()
  expect(await page.content()).not.toContain(key)
  await page.getByRole('button', { name: 'Revoke key' }).click()
  await expect(page.getByRole('list', { name: 'API keys' }).getByRole('listitem')).toHaveCount(1)
  expect((await script.send('GET', '/requests')).status).toBe(401)
})

test('an admin adds and changes a person, who then signs in with that role', async ({ page, studio }) => {
  const admin = await signInAsNew(page, studio, 'admin')
  await page.goto(`${studio.url}/settings?tab=people`)
  await expect(page.getByText(admin.email)).toBeVisible()
  const dialog = page.getByRole('dialog')

  await page.getByRole('button', { name: 'Add person' }).click()
  await dialog.getByLabel('Name').fill('Grace')
  await dialog.getByLabel('Email').fill(admin.email)
  await dialog.getByLabel('Groups').fill('Finance, legal,')
  await dialog.getByRole('button', { name: 'Add person' }).click()
  await expect(dialog.getByLabel('Email')).toHaveAccessibleDescription('There is already a user with this email')
  await dialog.getByLabel('Email').fill('grace@example.test')
  await dialog.getByRole('button', { name: 'Add person' }).click()
  await expect(page.getByRole('dialog', { name: 'Give this link to Grace' })).toBeVisible()
  await page.getByRole('button', { name: 'Done' }).click()

  await page.getByRole('button', { name: 'Edit Grace' }).click()
  await expect(dialog.getByLabel('Groups')).toHaveValue('finance, legal')
  await dialog.getByRole('radio', { name: 'Author' }).check()
  await dialog.getByLabel('New password').fill(PASSWORD)
  await dialog.getByRole('button', { name: 'Save changes' }).click()
  await expect(dialog).toBeHidden()

  await page.goto('about:blank')
  await page.context().clearCookies()
  await signIn(page, studio, { email: 'grace@example.test' })
  await page.getByRole('button', { name: 'New workflow' }).click()
  await dialog.getByLabel('Name').fill('Leave request')
  await dialog.getByRole('button', { name: 'Create workflow' }).click()
  await expect(page).toHaveURL(`${studio.url}/workflows/leave-request`)
})
