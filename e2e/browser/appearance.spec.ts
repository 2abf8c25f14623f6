import { expect, PASSWORD, signIn, test } from '../support/browser'
import { addLongNames } from '../support/long-names'
import { expectPresentable } from '../support/looks'
import { everyPage } from '../support/routes'

test.describe.configure({ mode: 'parallel', timeout: 300_000 })

// `/` only leads to another page.
const pages = everyPage().filter(({ route }) => route !== '/')
const hasParameter = ({ route }) => route.includes('[')

/** Opens a page and each of its tabs. The fixture fails the test on a console error, and this on a refused call too. */
function visit(page, studio, path, status = 200) {
  return test.step(path, async () => {
    const url = studio.url + path
    const refused = []
    const note = (response) => response.status() >= 400 && response.url() !== url && refused.push(response.url())
    page.on('response', note)

    expect((await page.goto(url)).status()).toBe(status)
    await expect(page).toHaveURL(url)
    await expect(page).toHaveTitle(/\S/)
    await expectPresentable(page)
    for (const tab of (await page.getByRole('tab').all()).slice(1)) {
      await tab.click()
      await expect(tab).toHaveAttribute('aria-selected', 'true')
      await test.step(await tab.innerText(), () => expectPresentable(page))
    }
    page.off('response', note)
    expect(refused).toEqual([])
  })
}

test.describe('in a new installation', () => {
  test.use({ studioEnv: { THROUGHLINE_ADMIN_KEY: '' } })

  test('every page is accessible and fits, in both themes, wide and on a phone', async ({ page, studio }) => {
    const plain = pages.filter((each) => !hasParameter(each))
    for (const { route } of plain.filter(({ needsSignIn }) => !needsSignIn)) await visit(page, studio, route)
    await visit(page, studio, '/nothing-here', 404)

    await visit(page, studio, studio.setupLink.slice(studio.url.length))
    await page.getByLabel('Name').fill('Ada Lovelace')
    await page.getByLabel('Email').fill('ada@example.test')
    await page.getByLabel('Password', { exact: true }).fill(PASSWORD)
    await page.getByRole('button', { name: 'Create admin account' }).click()
    await page.waitForURL('**/workflows')

    for (const { route } of plain.filter(({ needsSignIn }) => needsSignIn)) await visit(page, studio, route)
    await visit(page, studio, '/requests/nothing-here', 404)

    // On a page of its own, since a crash is rightly logged.
    const crashed = await page.context().newPage()
    await studio.changeDatabase('ALTER TABLE "Connection" RENAME TO "Missing"')
    await visit(crashed, studio, '/connections/any', 500)
    await expect(crashed.getByRole('heading', { name: 'This page could not be shown' })).toBeVisible()
    await expect(crashed.getByRole('navigation', { name: 'Main' })).toBeVisible()
  })
})

test('with the longest names, every page is accessible and fits', async ({ page, studio }) => {
  const { admin, member, key, request, task, formToken } = await addLongNames(studio)
  const samples = {
    '/connections/[name]': key,
    '/f/[token]': formToken,
    '/inbox/[id]': task.id,
    '/modules/[name]': key,
    '/requests/[id]': request.id,
    '/start/[key]': key,
    '/workflows/[key]': key,
  }
  const withSample = (start) => {
    expect(samples, 'A page with a parameter needs a sample').toHaveProperty([start])
    return start.replace(/\[.*\]/, samples[start])
  }
  // The others show nothing that anybody has named.
  const named = pages.filter((each) => (each.needsSignIn || hasParameter(each)) && each.route !== '/api-reference')

  await signIn(page, studio, admin)
  for (const { route } of named) await visit(page, studio, route.replace(/^.*\]/, withSample))
  await visit(page, studio, `/reports?workflow=${key}`)

  await page.goto(`${studio.url}/inbox`)
  await page.getByRole('list', { name: 'Tasks' }).getByRole('button').first().click()
  await expect(page.getByRole('link', { name: 'Progress and comments' })).toBeVisible()
  await expectPresentable(page)

  await page.context().clearCookies()
  await signIn(page, studio, member)
  await visit(page, studio, `/requests/${request.id}`)
})
