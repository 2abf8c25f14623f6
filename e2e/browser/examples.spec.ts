import { expect, expectAccessible, signInAsNew, test } from '../support/browser'
import { publish } from '../support/editor'

const navigate = (page, name) => page.getByRole('navigation').getByRole('link', { name }).first().click()

test('an admin copies an example, loads the demo company, looks around and removes it', async ({ page, studio }) => {
  test.slow()
  await page.emulateMedia({ reducedMotion: 'reduce' })
  await signInAsNew(page, studio, 'admin')
  await page.goto(`${studio.url}/workflows`)
  await page.getByRole('link', { name: 'See all examples' }).click()
  await expect(page.getByRole('list', { name: 'Examples' }).getByRole('listitem')).toHaveCount(7)
  await page.getByRole('button', { name: 'Use this example: Employee onboarding' }).click()
  await page.waitForURL('**/workflows/employee-onboarding')
  await publish(page, { leaveBy: 'Open form' })
  await expect(page.getByLabel('Job title')).toBeVisible()

  await navigate(page, 'Workflows')
  await page.getByRole('button', { name: 'New workflow' }).click()
  await page.getByRole('link', { name: 'start from an example' }).click()
  await page.getByRole('button', { name: 'Load demo company' }).click()
  const notice = page.getByRole('complementary', { name: 'Demo company' })
  await expect(notice).toContainText('is loaded', { timeout: 90_000 })
  await expectAccessible(page)

  await navigate(page, 'Inbox')
  await expect(page.getByText('Buy Two laptops for the trainees for 3120')).toBeVisible()
  await navigate(page, 'Blocked')
  await expect(page.getByText('Place the order').first()).toBeVisible()
  await navigate(page, 'Reports')
  await expect(page.getByRole('link', { name: 'Invoice matching (demo)' }).first()).toBeVisible()

  await navigate(page, 'Settings')
  await page.getByText('People', { exact: true }).click()
  const demoPeople = page.getByRole('listitem').filter({ hasText: '@demo.invalid' })
  await expect(demoPeople).toHaveCount(12)
  await expect(demoPeople.getByRole('button')).toHaveCount(0)

  await notice.getByRole('button', { name: 'Remove…' }).click()
  await expect(page.getByRole('alertdialog')).toContainText('12 people, 8 workflows')
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Remove demo company' }).click()
  await expect(notice).toBeHidden({ timeout: 60_000 })
  await navigate(page, 'Workflows')
  await expect(page.getByRole('list', { name: 'Workflows' }).getByRole('listitem')).toHaveCount(2)
})
