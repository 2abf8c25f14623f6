import { readFileSync } from 'node:fs'
import { blankWorkflow } from '../../lib/workflow/file'
import { draw, mapper } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible, signInAsNew } from '../support/browser'
import {
  addField,
  canvas,
  connect,
  drag,
  dragFromPalette,
  dragFromPort,
  edgeOn,
  middleOf,
  nodeOn,
  openDraft,
  panel,
  pick,
  publish,
  rollBack,
  savedDraft,
  selectNode,
  setting,
  authorTest as test,
  typeCode,
  writeExpression,
} from '../support/editor'

const example = JSON.parse(readFileSync('examples/purchase-request.json', 'utf8'))

test('a workflow drawn on an empty canvas is published, runs, and can be rolled back', async ({ page, studio }) => {
  const file = blankWorkflow('claim', 'Claim')
  await openDraft(page, studio, file)
  await expect(page.getByText('Start with a Trigger')).toBeVisible()

  await dragFromPalette(page, 'Trigger', { x: 400, y: 80 })
  await addField(page, { label: 'Net amount', type: 'Number', required: true })
  await dragFromPalette(page, 'Function', { x: 400, y: 210 })
  await typeCode(
    page,
    'export function execute({ input }) {\n  const gross: number = input.netAmount * 2\n  return { gross }\n}',
  )
  await dragFromPalette(page, 'Decision', { x: 400, y: 350 })
  await writeExpression(page, 'Condition', 'steps.function.gross > 100')
  await dragFromPalette(page, 'End', { x: 240, y: 520 })
  await writeExpression(page, 'Output', 'steps.function')
  await connect(page, 'start', 'out', 'function')
  await connect(page, 'function', 'out', 'decision')
  await connect(page, 'decision', 'yes', 'end')

  await page.getByRole('button', { name: 'Publish' }).click()
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Publish' })).toBeDisabled()
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /Connect its default port/ })
    .click()
  await expect(setting(page, 'Id')).toHaveValue('decision')

  const corner = await canvas(page).boundingBox()
  await dragFromPort(page, 'decision', 'default', { x: corner.x + 560, y: corner.y + 490 })
  await page.getByRole('option', { name: 'New End' }).click()
  await setting(page, 'Status').selectOption('rejected')
  expect(await publish(page, { note: 'First go' })).toBe(1)
  expect(await studio.admin.start(file, { netAmount: 60 }, 30)).toMatchObject({
    status: 'completed',
    output: { gross: 120 },
  })
  expect(await studio.admin.start(file, { netAmount: 5 }, 30)).toMatchObject({ status: 'rejected' })

  await setting(page, 'Status').selectOption('failed')
  await expect(page.getByText('Unpublished changes')).toBeVisible()
  expect(await publish(page)).toBe(2)
  await expect(page.getByText('Unpublished changes')).toBeHidden()
  await rollBack(page, 1)
  await expect(page.getByText('Unpublished changes')).toBeVisible()
  expect(await studio.admin.start(file, { netAmount: 5 }, 30)).toMatchObject({ status: 'rejected', version: 1 })

  expect(await publish(page, { leaveBy: 'Open form' })).toBe(2)
  await expect(page).toHaveURL(/\/start\/claim$/)
})

test('nodes are added, connected and deleted without a mouse', async ({ page, studio }) => {
  await openDraft(page, studio, blankWorkflow('keys', 'Keys'))
  for (const title of ['Trigger', 'Approval', 'End'])
    await page.getByRole('button', { name: `Add ${title}` }).press('Enter')
  await nodeOn(page, 'approval').press('Enter')
  await page.getByRole('button', { name: 'Connect timeout' }).press('Enter')
  await page.keyboard.press('Enter')
  await expect(edgeOn(page, 'approval', 'timeout', 'end')).toBeAttached()
  await edgeOn(page, 'approval', 'approved', 'end').press('Enter')
  await page.keyboard.press('Delete')

  expect((await savedDraft(page, studio, 'keys')).edges).toEqual([
    { from: 'start', port: 'out', to: 'approval' },
    { from: 'approval', port: 'timeout', to: 'end' },
  ])
})

test('a bad connection is refused with the reason, and a send-back is drawn as one', async ({ page, studio }) => {
  await openDraft(page, studio, example)
  await dragFromPort(page, 'price', 'out', await middleOf(nodeOn(page, 'size')))
  await expect(page.getByText('This port already leads to "Over 1,000?"')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled()

  await connect(page, 'approval', 'sent_back', 'price')
  await expect(page.locator('[data-send-back]')).toHaveCount(1)
  await connect(page, 'order', 'failure', 'declined')
})

test('one undo takes back a deletion with its edges, a burst of typing, or a move', async ({ page, studio }) => {
  await openDraft(page, studio, example)
  const edges = page.locator('.react-flow__edge')
  await selectNode(page, 'approval')
  await page.keyboard.press('Delete')
  await expect(edges).toHaveCount(5)
  await page.keyboard.press('ControlOrMeta+z')
  await expect(edges).toHaveCount(8)

  await setting(page, 'Node name').press('End')
  await page.keyboard.type(' by finance')
  await page.keyboard.press('ControlOrMeta+z')
  await expect(setting(page, 'Node name')).toHaveValue('Budget approval')
  await page.keyboard.press('ControlOrMeta+Shift+z')
  await expect(nodeOn(page, 'approval')).toContainText('Budget approval by finance')

  const node = nodeOn(page, 'ordered')
  const home = await middleOf(node)
  const away = { x: home.x + 200, y: home.y - 30 }
  await drag(page, home, away)
  expect((await middleOf(node)).x).toBeGreaterThan(home.x + 100)
  await page.getByRole('button', { name: 'Undo' }).click()
  expect(await middleOf(node)).toEqual(home)
  await drag(page, home, away)
  await page.getByRole('button', { name: 'Tidy up' }).click()
  await expect.poll(async () => (await middleOf(node)).x - (await middleOf(nodeOn(page, 'order'))).x).toBeCloseTo(0)
})

test('a problem shows on its node, and the list leads to its setting', async ({ page, studio }) => {
  await openDraft(page, studio, example)
  await selectNode(page, 'size')
  const condition = setting(page, 'Condition')
  await writeExpression(page, 'Condition', 'input.amount >')
  await expect(condition).toHaveAttribute('aria-invalid', 'true')
  await condition.fill('input.amuont > 1')
  await expect(condition).toHaveAccessibleDescription(/the form has no field "amuont"/)
  await expect(nodeOn(page, 'size').getByRole('img', { name: '1 problem' })).toBeVisible()

  await page.keyboard.press('Escape')
  await page.getByRole('button', { name: '1 problem' }).click()
  await page.getByRole('button', { name: /amuont/ }).click()
  await expect(setting(page, 'Field')).toBeFocused()

  await writeExpression(page, 'Condition', '')
  await panel(page).getByRole('button', { name: 'Insert data' }).click()
  await expect(page.getByRole('option', { name: /^steps\./ })).toContainText([/^steps\.price/])
  await page.getByRole('option', { name: /input\.amount/ }).click()
  await expect(condition).toBeFocused()
  await page.keyboard.type(' > 5')
  await expect(condition).toHaveValue('input.amount > 5')
  await expect(page.getByRole('button', { name: 'No problems' })).toBeVisible()
})

test('a broken draft opens, loses nothing, and can be repaired', async ({ page, studio }) => {
  const at = (x, y) => ({ position: { x, y } })
  const file = {
    ...blankWorkflow('broken', 'Broken'),
    settings: { onEror: 'fail' },
    nodes: [
      { id: 'start', kind: 'trigger', config: { fields: [7] }, ...at(0, 0) },
      { id: 'odd "one"', kind: 'mappr', config: { value: '1' }, ...at(0, 120) },
      {
        id: 'call',
        kind: 'action',
        config: { url: 'https://a.example', retries: 'two', verb: 'GET' },
        parent: 'loop',
        ...at(0, 240),
      },
      { id: 'done', kind: 'end', config: {}, ...at(0, 400) },
      { id: 'done', kind: 'end', config: {}, ...at(320, 400) },
    ],
    edges: [
      { from: 'start', port: 'out', to: 'odd "one"' },
      { from: 'odd "one"', port: 'out', to: 'call' },
      { from: 'call', port: 'out', to: 'done' },
      { from: 'call', port: 'gone', to: 'done' },
      { from: 'nobody', port: 'out', to: 'nothing' },
    ],
  }
  await openDraft(page, studio, file)
  await setting(page, 'Description').fill('Touched')
  expect(await savedDraft(page, studio, 'broken')).toEqual({ ...file, description: 'Touched' })

  const press = (name) => panel(page).getByRole('button', { name, exact: true }).click()
  await press('Remove settings.onEror')
  await press('Remove nobody → nothing')
  await selectNode(page, 'start')
  await press('Remove fields.0')
  await canvas(page).getByText('Unknown kind "mappr"').click()
  await setting(page, 'Kind').selectOption('mapper')
  await setting(page, 'Id').fill('shape')
  await selectNode(page, 'call')
  await press('Remove verb')
  await setting(page, 'Retries').fill('2')
  await setting(page, 'Inside').selectOption('No container')
  await press('Disconnect gone from done')
  await nodeOn(page, 'done~2').click()
  await setting(page, 'Id').fill('failed')
  await page.keyboard.press('Enter')
  await connect(page, 'call', 'failure', 'failed')
  expect(await publish(page)).toBe(1)
})

test('Monaco is fetched only when a script is opened, and only from our origin', async ({ page, studio }) => {
  const urls = []
  page.context().on('request', (request) => urls.push(request.url()))
  await openDraft(page, studio, example)
  await selectNode(page, 'size')
  expect(urls.filter((url) => url.includes('monaco'))).toEqual([])

  await selectNode(page, 'price')
  await page.keyboard.press('Alt+Enter')
  await panel(page).locator('.view-lines').click()
  await page.keyboard.press('ControlOrMeta+End')
  await page.keyboard.type('const wrong: string = 1 //x')
  await page.keyboard.press('Backspace')
  // Only the TypeScript worker can find this.
  await expect(panel(page).locator('.squiggly-error')).toHaveCount(1)
  expect((await savedDraft(page, studio, example.key)).nodes[1].config.code).toBe(
    `${example.nodes[1].config.code}const wrong: string = 1 //`,
  )
  await panel(page).getByRole('button', { name: 'Back to the canvas' }).click()
  await page.getByRole('button', { name: 'Undo' }).click()
  await expect(panel(page).locator('.view-lines')).not.toHaveText(/\/\/$/)
  await pick(page, panel(page).getByRole('button', { name: 'Insert data' }), 'input.item')
  await expect(panel(page).locator('.view-lines')).toContainText('input.item')

  expect(urls).toContain(`${studio.url}/monaco/ts.worker.js`)
  expect(urls.filter((url) => !url.startsWith(studio.url) && !url.startsWith('blob:'))).toEqual([])
})

test('a large workflow draws only the nodes in view, and a problem leads to a far one', async ({ page, studio }) => {
  const ids = Array.from({ length: 500 }, (_, index) => `n${index}`)
  const nodes = Object.fromEntries(ids.map((id) => [id, mapper(id === 'n450' ? '1 +' : '1')]))
  await openDraft(page, studio, draw(nodes, [['start', ...ids].join(' -> ')]))
  await expect(nodeOn(page, 'start')).toBeInViewport()
  expect(await page.locator('.react-flow__node').count()).toBeLessThan(30)
  await page.getByRole('button', { name: '1 problem' }).click()
  await page.getByRole('button', { name: /n450/ }).click()
  await expect(nodeOn(page, 'n450')).toBeInViewport()
})

test('members and unknown keys get a 404', async ({ page, studio }) => {
  await studio.admin.save(example)
  expect((await page.goto(`${studio.url}/workflows/nothing`)).status()).toBe(404)
  await page.context().clearCookies()
  await signInAsNew(page, studio, 'member')
  expect((await page.goto(`${studio.url}/workflows/${example.key}`)).status()).toBe(404)
})

for (const colorScheme of ['light', 'dark']) {
  test(`the editor passes axe in the ${colorScheme} theme`, async ({ page, studio }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
    await studio.admin.publish(example)
    await openDraft(page, studio, example)
    await selectNode(page, 'price')
    await expect(
      panel(page).locator(colorScheme === 'dark' ? '.monaco-editor.vs-dark' : '.monaco-editor.vs'),
    ).toBeVisible()
    await expectAccessible(page)
    await selectNode(page, 'approval')
    await setting(page, 'Title').fill('{{ input. }}')
    await panel(page).getByRole('button', { name: 'Add assignee' }).click()
    await expect(page.getByRole('button', { name: '1 problem' })).toBeVisible()
    await expectAccessible(page)
    await page.keyboard.press('Escape')
    await page.getByRole('button', { name: 'Versions' }).click()
    await expect(page.getByRole('listitem', { name: 'Version 1' })).toBeVisible()
    await expectAccessible(page)
  })
}
