import { approval, draw } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible, signInAsNew, test } from '../support/browser'

test.use({ timezoneId: 'Asia/Tokyo' })

test('an admin imports people, keeps groups, and covers for those who are away or leave', async ({ page, studio }) => {
  const admin = await signInAsNew(page, studio, 'admin')
  await page.goto(`${studio.url}/settings?tab=people`)
  const dialog = page.getByRole('dialog')
  const question = page.getByRole('alertdialog')
  const click = (name) => page.getByRole('button', { name, exact: true }).click()
  const choose = (...rows) => {
    const buffer = Buffer.from(['E-mail;Name;Role;Groups;Manager', ...rows].join('\r\n'))
    return dialog.getByLabel('File').setInputFiles({ name: 'staff.csv', mimeType: 'text/csv', buffer })
  }
  const pick = async (label, name) => {
    await dialog.getByLabel(label, { exact: true }).fill(name.slice(0, 4))
    await page.getByRole('option', { name }).click()
  }

  await click('Import')
  const ada = 'ada@example.test;Ada Lovelace;author;Finance, Legal;grace@example.test'
  await choose(ada)
  await expect(dialog.getByRole('list', { name: 'Errors' })).toContainText(
    'Row 2Manager: grace@example.test is neither',
  )
  await choose(ada, 'grace@example.test;Grace Hopper;;finance;', `${admin.email};Alan Turing;;;Grace Hopper`)
  await expect(dialog.getByRole('list', { name: 'To check' })).toContainText('Ada Lovelace')
  await expect(dialog.getByRole('button', { name: 'Import 3 people' })).toBeDisabled()
  await expectAccessible(page)
  await dialog.getByLabel('Yes, give 1 person more rights').check()
  await click('Import 3 people')
  await expect(dialog.getByRole('button', { name: 'Invite Ada Lovelace' })).toBeVisible()
  await click('Done')

  await page.getByRole('tab', { name: 'Account' }).click()
  await click('Set absence')
  await dialog.getByLabel('Last day').fill('2099-01-08')
  await pick('Substitute', 'Grace Hopper')
  await click('Save absence')
  await expect(page.getByRole('button', { name: 'End now' })).toBeVisible()
  expect((await admin.api.get('/me')).absence.until).toBe('2099-01-08T15:00:00.000Z')

  const file = draw({ ask: approval(['group:legal']) }, ['start -> ask'])
  await studio.admin.publish(file)
  await studio.admin.start(file, {}, 1)
  await page.getByRole('tab', { name: 'People' }).click()
  const people = page.getByRole('list', { name: 'People' }).getByRole('listitem')
  await expect(people.filter({ hasText: 'Alan Turing' })).toContainText('Away until')
  await expectAccessible(page)
  await page.getByLabel('Search people').fill('lovel')
  await expect(people).toHaveCount(1)
  await click('More for Ada Lovelace')
  await page.getByRole('menuitem', { name: 'Deactivate' }).click()
  await expect(question).toContainText('Their open task will go to their manager, Grace Hopper.')
  await click('Deactivate')
  await expect(people).toContainText('Deactivated')

  await page.getByRole('tab', { name: 'Groups' }).click()
  await click('Members of legal')
  await pick('Add a member', 'Grace Hopper')
  await expect(dialog.getByRole('listitem')).toHaveCount(2)
  await click('Done')
  await click('Delete legal')
  await expect(question.getByRole('link', { name: file.name })).toBeVisible()
  await click('Delete group')
  await expect(page.getByRole('list', { name: 'Groups' }).getByRole('listitem')).toHaveText([/finance/])
})
