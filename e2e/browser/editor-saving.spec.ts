import { draw, end } from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { expect, signIn, signInAsNew } from '../support/browser'
import {
  expectSaved,
  openDraft,
  openEditor,
  publish,
  savedDraft,
  saveStatus,
  setting,
  authorTest as test,
} from '../support/editor'

const small = () => draw({ done: end() }, ['start -> done'])
const description = (page) => setting(page, 'Description')
const onServer = (studio, { key }) => studio.admin.get(`/workflows/${key}`)
const isSave = (request) => request.method() === 'POST' && 'next-action' in request.headers()

test('opening saves nothing, and an edit is there after a reload', async ({ page, studio }) => {
  const file = small()
  await openDraft(page, studio, file)
  await publish(page)
  expect((await onServer(studio, file)).revision).toBe(1)

  await description(page).pressSequentially('Kept')
  await expect(saveStatus(page)).toHaveText('Saving')
  await expectSaved(page)
  await page.reload()
  await expect(description(page)).toHaveValue('Kept')
})

test('a stale save keeps the work, and the author chooses', async ({ page, studio }) => {
  const file = small()
  await openDraft(page, studio, file)
  const other = await page.context().newPage()
  await openEditor(other, studio, file.key)

  await description(other).fill('Theirs')
  await expectSaved(other)
  await description(page).fill('Mine')
  await expect(saveStatus(page)).toHaveText('Not saved')
  await expect(description(page)).toHaveValue('Mine')
  expect((await onServer(studio, file)).description).toBe('Theirs')
  await page.getByRole('button', { name: 'Keep mine' }).click()
  expect((await savedDraft(page, studio, file.key)).description).toBe('Mine')

  await description(other).fill('Theirs again')
  await other.getByRole('button', { name: 'Load the other draft' }).click()
  await expect(description(other)).toHaveValue('Mine')
  await other.getByRole('button', { name: 'Undo' }).click()
  expect((await savedDraft(other, studio, file.key)).description).toBe('Theirs again')
})

test('edits land on their own workflow when the author switches during a save', async ({ page, studio }) => {
  const [first, second] = [small(), small()]
  await studio.admin.save(second)
  await openDraft(page, studio, first)
  let release = () => {}
  const held = new Promise((resolve) => {
    release = resolve
  })
  await page.route('**/workflows/*', async (route) => {
    if (isSave(route.request())) await held
    await route.continue()
  })

  const sent = page.waitForRequest(isSave)
  await description(page).fill('In flight')
  await sent
  await description(page).fill('For the first')
  await page.getByRole('main').getByRole('link', { name: 'Workflows' }).click()
  await page.getByRole('link', { name: second.name }).first().click()
  await expect(page.getByRole('heading', { name: second.name })).toBeVisible()
  await description(page).fill('For the second')
  release()

  expect((await savedDraft(page, studio, second.key)).description).toBe('For the second')
  await eventually(async () => (await onServer(studio, first)).description === 'For the first')
})

test('leaving saves at once, and Back shows the latest draft', async ({ page, studio }) => {
  const file = small()
  await openDraft(page, studio, file)
  await description(page).fill('Typed just before leaving')
  await page.getByRole('link', { name: 'Inbox' }).click()
  await expect(page).toHaveURL(/inbox/)
  await eventually(async () => (await onServer(studio, file)).description === 'Typed just before leaving')

  await studio.admin.save({ ...file, description: 'Changed meanwhile' })
  await page.goBack()
  await expect(description(page)).toHaveValue('Changed meanwhile')
  await description(page).fill('And again')
  expect((await savedDraft(page, studio, file.key)).description).toBe('And again')
})

test('edits made while the server is down are saved when it is back', async ({ page, studio }) => {
  const file = small()
  await openDraft(page, studio, file)
  await studio.stop()
  await description(page).fill('Offline')
  await expect(saveStatus(page)).toHaveText('Not saved')
  await description(page).fill('Offline, twice')
  await studio.start()
  expect((await savedDraft(page, studio, file.key)).description).toBe('Offline, twice')
})

test('reloading with unsaved edits warns, and brings them back', async ({ page, studio }) => {
  const file = small()
  await openDraft(page, studio, file)
  await page.route('**/workflows/*', (route) => (isSave(route.request()) ? route.abort() : route.continue()))
  await description(page).click()
  await description(page).fill('Unsaved')
  await expect(saveStatus(page)).toHaveText('Not saved')

  const dialogs = []
  page.on('dialog', (dialog) => dialogs.push(dialog.type()) && dialog.accept())
  await page.reload()
  expect(dialogs).toEqual(['beforeunload'])
  await expect(description(page)).toHaveValue('Unsaved')
  await page.unrouteAll()
  expect((await savedDraft(page, studio, file.key)).description).toBe('Unsaved')
})

test('unsaved edits outlast their tab, for their author alone, and an open tab keeps its own', async ({
  page,
  studio,
  author,
  browser,
}) => {
  const file = small()
  await studio.admin.save(file)
  // A browser of its own, since the shared one has to stay signed in.
  const context = await browser.newContext({ storageState: await page.context().storageState() })
  const [offline, other] = [await context.newPage(), await context.newPage()]
  await openEditor(offline, studio, file.key)
  // In the page itself: a route is lifted as the tab closes, and a last retry could slip through.
  await offline.evaluate(() => {
    const send = window.fetch
    window.fetch = (url, options) =>
      options?.method === 'POST' ? Promise.reject(new TypeError('Offline')) : send(url, options)
  })
  // As in a crash, the tab gets no word that it is closing.
  await offline.evaluate(() => {
    for (const type of ['pagehide', 'visibilitychange'])
      addEventListener(type, (event) => event.stopImmediatePropagation(), true)
  })
  await description(offline).fill('Written offline')
  await expect(saveStatus(offline)).toHaveText('Not saved')

  await openEditor(other, studio, file.key)
  await expect(description(other)).toHaveValue('')
  await offline.close()

  await context.clearCookies()
  await signInAsNew(other, studio, 'author')
  await openEditor(other, studio, file.key)
  await expect(description(other)).toHaveValue('')

  await context.clearCookies()
  await signIn(other, studio, author)
  await openEditor(other, studio, file.key)
  expect((await savedDraft(other, studio, file.key)).description).toBe('Written offline')
  expect(await other.evaluate(() => Object.keys(localStorage).filter((name) => name.includes(':draft:')))).toEqual([])
  await context.close()
})
