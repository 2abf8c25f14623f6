// The gestures of an author in the editor. Nodes are named by their ids, and kinds by their titles in the palette.
import { expect, signInAsNew, test } from './browser'
import { Installation } from './installation'

/** Tests that start signed in as `author`. They share one installation, since starting it takes longer than most do. */
export const authorTest = test.extend({
  shared: [
    async ({ browser }, use) => {
      const studio = await Installation.launch()
      const page = await browser.newPage()
      const author = await signInAsNew(page, studio, 'author')
      const storageState = await page.context().storageState()
      await page.close()
      await use({ studio, author, storageState })
      await studio.remove()
    },
    { scope: 'worker' },
  ],
  studio: ({ shared }, use) => use(shared.studio),
  author: ({ shared }, use) => use(shared.author),
  storageState: ({ shared }, use) => use(shared.storageState),
})

export const canvas = (page) => page.getByRole('region', { name: 'Canvas' })
export const panel = (page) => page.getByRole('complementary', { name: 'Settings' })
export const nodeOn = (page, id) => page.locator(`.react-flow__node[data-id="${id}"]`)
export const edgeOn = (page, from, port, to) => page.locator(`.react-flow__edge[data-id="${from}:${port}:${to}"]`)
export const saveStatus = (page) => page.getByRole('status', { name: 'Draft' })

/** A control of the panel, or of one of its cards such as 'Rule 1'. */
export function setting(page, label, card = undefined) {
  const within = card ? panel(page).getByRole('group', { name: card, exact: true }) : panel(page)
  return within.getByLabel(label, { exact: true })
}

/** Writes a setting that has a builder as an expression. */
export async function writeExpression(page, label, source, card = undefined) {
  const control = setting(page, label, card).and(page.locator('textarea:not([data-part])'))
  const builder = setting(page, `${label} builder`, card)
  await expect(control.or(builder)).toBeVisible()
  if (await builder.isVisible()) await builder.locator('..').getByRole('button', { name: 'Use an expression' }).click()
  await control.fill(source)
}

/** Fills in the first row of a condition. `operator` is as the list shows it, such as 'is more than'. */
export async function compare(page, field, operator, value, card = undefined) {
  const row = setting(page, 'Comparison 1', card)
  await row.getByLabel('Field', { exact: true }).fill(field)
  await row.getByLabel('Field', { exact: true }).blur()
  await row.getByLabel('Operator').selectOption({ label: operator })
  await row.getByLabel('Value', { exact: true }).fill(value)
}

/** Adds a name and an expression to a setting that is built of rows, such as 'Body'. */
export async function addRow(page, label, name, source) {
  const builder = setting(page, `${label} builder`)
  await builder.getByRole('button', { name: 'Add row' }).click()
  const row = builder.getByRole('group').last()
  await row.getByLabel('Name').fill(name)
  await row.getByLabel('Value', { exact: true }).fill(source)
  await row.getByLabel('Value', { exact: true }).blur()
}

export async function openEditor(page, studio, key) {
  await page.goto(`${studio.url}/workflows/${key}`)
  await expect(page.getByRole('button', { name: 'Fit to view' })).toBeVisible()
  // The view is put in place just after the nodes are first drawn. Only an empty draft opens at the origin.
  await expect(page.locator('.react-flow__viewport[style*="(0px, 0px) scale(1)"] .react-flow__node')).toHaveCount(0)
}

export function expectSaved(page) {
  return expect(saveStatus(page)).toHaveText('Saved')
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox()
  return { x: x + width / 2, y: y + height / 2 }
}

/** `whileHeld` runs before the button is let go. */
export async function drag(page, from, to, whileHeld = undefined) {
  await page.mouse.move(from.x, from.y)
  await page.mouse.down()
  // A drag takes hold at its first move, so a long one would leave the node trailing the pointer.
  await page.mouse.move(from.x + 3, from.y)
  await page.mouse.move(to.x, to.y, { steps: 4 })
  await whileHeld?.()
  await page.mouse.up()
}

export const paletteItem = (page, title) => page.getByRole('button', { name: `Add ${title}`, exact: true })

/** Drops a kind with its middle at `x`, `y` pixels from the canvas's corner. The node is then selected. Gives its id. */
export async function dragFromPalette(page, title, { x, y }) {
  const nodes = page.locator('.react-flow__node')
  await paletteItem(page, title).scrollIntoViewIfNeeded()
  const item = await middleOf(paletteItem(page, title))
  const corner = await canvas(page).boundingBox()
  const before = await nodes.count()
  await drag(page, item, { x: corner.x + x, y: corner.y + y })
  await expect(nodes).toHaveCount(before + 1)
  return setting(page, 'Id').inputValue()
}

/** A point on a container's ground, under its content. */
export async function groundOf(page, id) {
  const { x, y, width, height } = await nodeOn(page, id).boundingBox()
  return { x: x + width / 2, y: y + height - 16 }
}

/** Drops a kind into a container, under what it holds. Gives the node's id. */
export async function dropInto(page, title, container) {
  const [ground, corner] = [await groundOf(page, container), await canvas(page).boundingBox()]
  return dragFromPalette(page, title, { x: ground.x - corner.x, y: ground.y - corner.y })
}

/** The part of a node to point at: all of a card, or the header of a container. */
export const gripOf = (page, id) => nodeOn(page, id).locator('[data-header]').or(nodeOn(page, id)).last()

export async function dragFromPort(page, from, port, point) {
  await drag(page, await middleOf(nodeOn(page, from).locator(`[data-port="${port}"]`)), point)
}

export async function connect(page, from, port, to) {
  await dragFromPort(page, from, port, await middleOf(gripOf(page, to)))
  await expect(edgeOn(page, from, port, to)).toBeAttached()
}

export async function selectNode(page, id) {
  await gripOf(page, id).click()
  await expect(setting(page, 'Id')).toHaveValue(id)
}

/** Opens a searchable list by its button, and takes the option that `search` finds. */
export async function pick(page, button, search) {
  await button.click()
  const list = page.getByRole('dialog')
  await list.getByRole('combobox').fill(search)
  await list.getByRole('option').first().click()
  await expect(list).toBeHidden()
}

export async function addAssignee(page, assignee) {
  const rows = panel(page).getByRole('region', { name: 'Assignees' }).getByRole('textbox')
  const before = await rows.count()
  await pick(page, panel(page).getByRole('button', { name: 'Add assignee' }), assignee)
  await expect(rows).toHaveCount(before + 1)
}

/** Adds a field to the selected Trigger's form. `type` is as the list shows it, such as 'Number'. */
export async function addField(page, { label, name = undefined, type = 'Text', required = false }) {
  const cards = panel(page).getByRole('group', { name: /^Field \d+$/ })
  await expect(panel(page).getByRole('button', { name: 'Add field' })).toBeVisible()
  const card = cards.nth(await cards.count())
  await panel(page).getByRole('button', { name: 'Add field' }).click()
  await page.getByRole('menuitem', { name: type, exact: true }).click()
  await card.getByLabel('Label').fill(label)
  if (name) await card.getByLabel('Name').fill(name)
  await card.getByLabel('Type').focus()
  if (required) await card.getByLabel('Required').check()
}

/** Replaces the selected Function's script. It is pasted, since Monaco closes brackets that are typed. */
export async function typeCode(page, code) {
  await panel(page).locator('.monaco-editor .view-lines').click()
  await page.keyboard.press('ControlOrMeta+a')
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer()
    clipboardData.setData('text/plain', text)
    document.activeElement.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
    )
  }, code)
  await expect(panel(page).locator('.view-lines')).toContainText(code.trim().split('\n').at(-1).trim())
}

/** Gives the version's number. The dialog is closed, unless `leaveBy` is 'Open form'. */
export async function publish(page, { note = undefined, leaveBy = 'Done' } = {}) {
  await page.getByRole('button', { name: 'Publish', exact: true }).click()
  const dialog = page.getByRole('dialog')
  if (note) await dialog.getByLabel('Note').fill(note)
  await dialog.getByRole('button', { name: 'Publish' }).click()
  const title = await dialog.getByRole('heading', { name: /^Version \d+ is live$/ }).textContent()
  await dialog.getByText(leaveBy, { exact: true }).click()
  await expect(dialog).toBeHidden()
  return Number(/\d+/.exec(title)[0])
}

export async function rollBack(page, version) {
  await page.getByRole('button', { name: 'Versions' }).click()
  const row = page.getByRole('listitem', { name: `Version ${version}`, exact: true })
  await row.getByRole('button', { name: 'Roll back' }).click()
  await expect(page.getByRole('alertdialog')).toContainText('Requests under way stay on their version')
  await page.getByRole('alertdialog').getByRole('button', { name: 'Roll back' }).click()
  await expect(row.getByText('Live', { exact: true })).toBeVisible()
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click()
  await expect(page.getByText(`Live: v${version}`)).toBeVisible()
}

/** Saves a file as a draft, and opens it. */
export async function openDraft(page, studio, file) {
  await studio.admin.save(file)
  await openEditor(page, studio, file.key)
}

/** The draft as the server has it, once the editor has saved. */
export async function savedDraft(page, studio, key) {
  await expectSaved(page)
  return (await studio.admin.get(`/workflows/${key}`)).draft
}
