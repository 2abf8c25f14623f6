import { draw, end } from '../../lib/workflow/testing/draw'
import { expect, signInAsNew, test } from '../support/browser'

const numbers = (count) => Array.from({ length: count }, (_, index) => index + 1)

test('a long list is drawn in parts, and no search or choice leaves its end out', async ({ page, studio }) => {
  // More groups than one page of the API holds.
  const people = ['email,name,groups', ...numbers(510).map((n) => `p${n}@example.test,Person ${n},team ${n}`)].join(
    '\n',
  )
  const { confirm } = await studio.admin.post('/users/import', people)
  await studio.admin.post(`/users/import?confirm=${confirm}`, people)
  for (const n of numbers(52))
    await studio.admin.publish(draw({ done: end() }, ['start -> done'], { key: `site-${n}`, name: `Site ${n}` }))
  await signInAsNew(page, studio, 'admin')
  const rows = (name) => page.getByRole('list', { name, exact: true }).getByRole('listitem')

  await page.goto(`${studio.url}/start`)
  await expect(rows('Forms')).toHaveText(numbers(50).map((n) => `Site ${n}`))
  await page.getByRole('button', { name: 'Show more of 52' }).click()
  await expect(rows('Forms')).toHaveCount(52)

  await page.goto(`${studio.url}/settings?tab=people`)
  await expect(page.getByRole('option', { name: /^team / })).toHaveCount(510)
  await page.getByRole('tab', { name: 'Groups' }).click()
  await expect(rows('Groups')).toHaveCount(50)
  await page.getByRole('tab', { name: 'Retention' }).click()
  await expect(rows('Workflows')).toHaveCount(50)
  await page.getByLabel('Search workflows').fill('site 52')
  await expect(rows('Workflows')).toHaveText([/Site 52/])

  await test.step('a page that is slow to come shows that it is on its way', async () => {
    await page.goto(`${studio.url}/start`)
    await page.getByLabel('Search forms').fill('site 52')
    await expect(rows('Forms')).toHaveCount(1)
    let release
    const released = new Promise((resolve) => {
      release = resolve
    })
    await page.route('**/start/site-52*', (route) => released.then(() => route.continue()))
    await page.getByRole('link', { name: 'Site 52' }).click()
    await expect(page.locator('[data-link-progress]')).toBeVisible()
    release()
    await expect(page.getByRole('heading', { name: 'Site 52' })).toBeVisible()
  })
})
