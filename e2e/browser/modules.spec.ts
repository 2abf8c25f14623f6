import { draw, forEach, inside, script } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible, signInAsNew } from '../support/browser'
import { openDraft, panel, pick, savedDraft, selectNode, authorTest as test, typeCode } from '../support/editor'

const rate = (value) => `export const rate = ${value}`
const importing = (name) => ({
  kind: 'function',
  config: { code: `import { rate } from '${name}'\nexport function execute() { return rate }` },
})
const editorOf = (page) => page.locator('.monaco-editor .view-lines')
const button = (page, name) => page.getByRole('button', { name, exact: true })
const store = (studio, name, code) => studio.admin.send('PUT', `/modules/${name}`, { code })
const stored = async (studio, name) => (await studio.admin.get(`/modules/${name}`)).code

async function write(page, code) {
  await editorOf(page).click()
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.insertText(code)
  await expect(editorOf(page)).toHaveText(code)
}

async function save(page, name = 'Save') {
  await button(page, name).click()
  await expect(page.getByText('Unsaved changes')).toBeHidden()
}

test('a module is made, saved and deleted, and a refused save keeps the text', async ({ page, studio }) => {
  await page.goto(`${studio.url}/workflows`)
  await page.getByRole('link', { name: 'Modules' }).click()
  await button(page, 'New module').click()
  await page.getByLabel('Name').fill('Tax Rates')
  await button(page, 'Create module').click()
  await expect(page.getByLabel('Name')).toHaveAccessibleDescription(/must be 1 to 64 small letters/i)
  await page.getByLabel('Name').fill('tax')
  await button(page, 'Create module').click()

  await write(page, rate('*'))
  await button(page, 'Save').click()
  await expect(page.getByText(/does not parse.*line 1/)).toBeVisible()
  await expect(editorOf(page)).toHaveText(rate('*'))
  await write(page, rate(1))
  await save(page)
  await expect(page.getByText("import { rate } from 'tax'")).toBeVisible()

  await write(page, rate(2))
  await store(studio, 'tax', rate(3))
  await button(page, 'Save').click()
  await expect(page.getByRole('alert').filter({ hasText: 'changed somewhere else' })).toContainText(rate(3))
  await expect(editorOf(page)).toHaveText(rate(2))
  expect(await stored(studio, 'tax')).toBe(rate(3))
  await expectAccessible(page)
  await save(page, 'Save mine anyway')
  expect(await stored(studio, 'tax')).toBe(rate(2))

  await button(page, 'Delete').click()
  await button(page, 'Delete module').click()
  await page.waitForURL('**/modules')
  expect((await studio.admin.send('GET', '/modules/tax')).status).toBe(404)
})

test('unsaved code is not lost to a link, the Back button or a reload', async ({ page, studio }) => {
  await store(studio, 'kept', rate(1))
  await page.goto(`${studio.url}/modules`)
  await page.getByRole('link', { name: 'kept' }).click()
  await write(page, rate(2))
  await page.getByRole('link', { name: 'Workflows' }).click()
  await button(page, 'Keep editing').click()

  const asked = page.waitForEvent('dialog')
  await page.evaluate(() => void setTimeout(() => location.reload()))
  await (await asked).dismiss()
  await page.goBack()
  await expect(page.getByText('"kept" is not saved')).toBeVisible()
  await page.getByRole('link', { name: 'kept' }).click()
  await expect(editorOf(page)).toHaveText(rate(2))

  await page.getByRole('link', { name: 'Workflows' }).click()
  await button(page, 'Discard and leave').click()
  await page.waitForURL('**/workflows')
  expect(await stored(studio, 'kept')).toBe(rate(1))
})

test('a module shows who is on older code, and cannot be deleted from under them', async ({ page, studio }) => {
  await store(studio, 'fees', rate(1))
  await studio.admin.publish(draw({ run: importing('fees') }, ['start -> run'], { name: 'Invoice' }))
  await store(studio, 'fees', rate(2))
  await page.goto(`${studio.url}/modules`)
  await expect(page.getByRole('listitem').filter({ hasText: 'fees' })).toContainText('1 on older code')
  await expectAccessible(page)
  await page.getByRole('link', { name: 'fees' }).click()
  await button(page, 'Delete').click()
  await button(page, 'Delete module').click()
  await expect(page.getByRole('alertdialog')).toContainText('It is imported by Invoice')
  await button(page, 'Cancel').click()

  await expect(page.getByRole('list', { name: 'Used by' })).toHaveText('InvoiceOn older code')
  await page.getByRole('link', { name: 'Invoice' }).click()
  await button(page, 'Publish').click()
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText('feesNewer code')
})

test("a Function's editor knows the shared modules, and a loop's item", async ({ page, studio }) => {
  await store(studio, 'price-list', 'export const rate: number = 1\nexport function withTax() {}')
  const file = draw({ each: forEach('[1]'), ...inside('each', { run: script('') }) }, ['start -> each:body -> run'])
  await openDraft(page, studio, file)
  await selectNode(page, 'run')
  const errors = panel(page).locator('.squiggly-error')

  // The one error, `nope`, shows that the script has been looked at.
  await typeCode(
    page,
    "import * as prices from 'price-list'\nexport function execute({ index }) {\nnope\nreturn [prices.rate, index, ]}",
  )
  await page.keyboard.press('ArrowLeft')
  await page.keyboard.press('ArrowLeft')
  await pick(page, panel(page).getByRole('button', { name: 'Insert data' }), 'item')
  await expect(editorOf(page)).toContainText('index, item]')
  expect((await savedDraft(page, studio, file.key)).nodes.at(-1).config.code).toContain('execute({ index, item })')
  await expect(errors).toHaveCount(1)

  await page.keyboard.type(', prices.')
  await expect(page.locator('.suggest-widget')).toContainText('withTax')
})

test('a member has no Modules', async ({ page, studio }) => {
  await store(studio, 'private', rate(1))
  await page.context().clearCookies()
  await signInAsNew(page, studio, 'member')
  await expect(page.getByRole('link', { name: 'Modules' })).toBeHidden()
  for (const path of ['modules', 'modules/private']) {
    expect((await page.goto(`${studio.url}/${path}`)).status()).toBe(404)
  }
})
