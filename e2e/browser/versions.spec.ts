import { readFileSync } from 'node:fs'
import { decision, draw, end, mapper, script, trigger } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible } from '../support/browser'
import { nodeOn, openDraft, savedDraft, authorTest as test } from '../support/editor'

const button = (within, name) => within.getByRole('button', { name, exact: true })

async function choose(page, menu, item) {
  await button(page, menu).click()
  await page.getByRole('menuitem', { name: item }).click()
}

async function pickFile(page, open, content) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), open()])
  await chooser.setFiles({ name: 'picked.json', mimeType: 'application/json', buffer: Buffer.from(content) })
}

test('an author reads the diff on the graph and by setting, then restores a version and undoes that', async ({
  page,
  studio,
}) => {
  const edition = (limit, step, id) =>
    draw(
      { size: decision({ large: `input.amount > ${limit}` }), tax: script(`return ${limit}`), [id]: step, done: end() },
      ['start -> size:large -> tax -> done', `size:default -> ${id} -> done`],
      { key: 'compared', name: 'Compared' },
    )
  await studio.admin.publish(edition(500, mapper(), 'old'))
  await openDraft(page, studio, edition(900, script('return 1'), 'fresh'))

  await button(page, 'Unpublished changes').click()
  const dialog = page.getByRole('dialog', { name: 'Compare versions' })
  const card = (name) => dialog.locator(`.react-flow__node[aria-label="${name}"]`)
  await expect(dialog).toContainText('1 node added, 2 changed, 1 removed; 2 edges added, 2 removed')
  await expect(dialog.locator('del')).toHaveText(['500'])
  await expect(dialog.locator('ins')).toHaveText(['900'])
  await expect(dialog.locator('[data-line=removed]')).toContainText(['return 500'])
  await expect(dialog.locator('[data-change=removed]')).toHaveCount(2)
  await card('old: Removed').click()
  await expect(button(dialog, 'old Removed')).toHaveAttribute('aria-current', 'true')
  await button(dialog, 'size Changed').click()
  await expect(card('size: Changed')).toHaveClass(/selected/)
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
    await expect(page.locator('html')).toHaveClass(new RegExp(colorScheme))
    await expectAccessible(page)
  }
  await dialog.getByLabel('After').selectOption('1')
  await expect(dialog).toContainText('These two work alike')
  await button(dialog, 'Close').click()

  await button(page, 'Versions').click()
  await choose(page, 'More for version 1', 'Restore into the draft')
  await button(page, 'Restore').click()
  await expect(nodeOn(page, 'old')).toBeVisible()
  await expect(page.getByText('Unpublished changes')).toBeHidden()
  await page.keyboard.press('ControlOrMeta+z')
  await expect(nodeOn(page, 'fresh')).toBeVisible()
  expect((await savedDraft(page, studio, 'compared')).nodes.map(({ id }) => id)).toContain('fresh')
})

test('a pause refuses a form and keeps what was typed, and an archived draft cannot be edited', async ({
  page,
  studio,
}) => {
  const file = draw({ start: trigger([{ name: 'item', type: 'text', label: 'Item' }]) }, [], { name: 'Seasonal' })
  await studio.admin.publish(file)
  await page.goto(`${studio.url}/start/${file.key}`)
  await page.getByLabel('Item').fill('Sledge')
  await studio.admin.post(`/workflows/${file.key}/pause`)
  await button(page, 'Submit request').click()
  await expect(page.getByText('This workflow is paused')).toBeVisible()
  await expect(page.getByLabel('Item')).toHaveValue('Sledge')

  await page.getByRole('link', { name: 'Workflows' }).click()
  await choose(page, 'Actions for Seasonal', 'Archive workflow')
  await button(page, 'Archive').click()
  await expect(button(page, 'Actions for Seasonal')).toBeHidden()
  await page.getByRole('radio', { name: 'Archived' }).click()
  await page.getByRole('link', { name: 'Seasonal', exact: true }).click()
  await expect(page.getByText('This workflow is archived')).toBeVisible()
  await expect(button(page, 'Publish')).toBeHidden()
  await button(page, 'Unarchive').click()
  await expect(page.getByText('Paused: v1')).toBeVisible()
  await choose(page, 'More actions', 'Resume workflow')
  await expect(page.getByText('Live: v1')).toBeVisible()
})

test('an exported file is imported only after asking: as a new workflow, or into the editor as one edit', async ({
  page,
  studio,
}) => {
  const file = draw({ done: end() }, ['start -> done'], { key: 'carried', name: 'Carried' })
  await studio.admin.save(file)
  await page.goto(`${studio.url}/workflows?q=carried`)
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    choose(page, 'Actions for Carried', 'Export the draft'),
  ])
  const text = readFileSync(await download.path(), 'utf8')
  const dialog = page.getByRole('dialog')

  await pickFile(page, () => button(page, 'Import').click(), Buffer.from(`\uFEFF${text}`, 'utf16le'))
  await expect(dialog).toContainText('It is not UTF-8')
  await pickFile(page, () => button(dialog, 'Choose another file').click(), text.replaceAll('done', 'last'))
  await expect(dialog).toContainText('1 node added, 1 removed')
  await button(dialog, 'Import').click()
  await page.waitForURL('**/carried-2')
  expect((await studio.admin.get('/workflows/carried')).draft).toEqual(file)

  await pickFile(page, () => choose(page, 'More actions', 'Import into the draft'), text)
  await button(dialog, 'Replace the draft').click()
  await expect(nodeOn(page, 'done')).toBeVisible()
  await page.keyboard.press('ControlOrMeta+z')
  await expect(nodeOn(page, 'last')).toBeVisible()

  await choose(page, 'More actions', 'Duplicate workflow')
  await button(dialog, 'Duplicate').click()
  await page.waitForURL('**/carried-copy')
  await expect(nodeOn(page, 'last')).toBeVisible()
})
