// docs/tutorial.md, step by step. With UPDATE_SCREENSHOTS=1 it renews the pictures there.
import { expect, expectAccessible, signInAsNew, test } from '../support/browser'
import {
  addAssignee,
  addField,
  addRow,
  compare,
  nodeOn,
  paletteItem,
  panel,
  pick,
  publish,
  rollBack,
  selectNode,
  setting,
  typeCode,
} from '../support/editor'
import { expectTestTo, needCard, outputPane, runTest, saveScenario, testPanel, trialBadge } from '../support/trial'

const SCRIPT = `export function execute({ input }: Data) {
  const people = input.people.split(',').map((name) => name.trim())
  console.log(people.length, 'people')
  return { people, total: people.length * input.price }
}`

async function picture(page, name) {
  if (!process.env.UPDATE_SCREENSHOTS) return
  await page.mouse.move(0, 0)
  await page.screenshot({
    path: `docs/images/tutorial-${name}.png`,
    animations: 'disabled',
    style: '[data-sonner-toaster] { display: none }',
  })
}

async function add(page, title, name) {
  await paletteItem(page, title).click()
  await setting(page, 'Node name').fill(name)
}

const leadOn = (page, port, to) =>
  pick(page, panel(page).getByRole('button', { name: new RegExp(`^Connect ${port}`) }), to)

test('a workflow is built without JSON, tested, published, changed, compared, replayed and rolled back', async ({
  page,
  studio,
}) => {
  test.slow()
  const author = await signInAsNew(page, studio, 'author', { name: 'Alex Author' })

  await test.step('draw it', async () => {
    await page.goto(`${studio.url}/workflows`)
    await page.getByRole('button', { name: 'New workflow' }).first().click()
    await page.getByRole('dialog').getByLabel('Name').fill('Headset order')
    await page.getByRole('dialog').getByRole('button', { name: 'Create' }).click()
    await page.getByRole('button', { name: 'Add a Trigger' }).click()
    await addField(page, { label: 'People', required: true })
    await addField(page, { label: 'Price', type: 'Number', required: true })

    await add(page, 'Function', 'Add up')
    await typeCode(page, SCRIPT)
    await outputPane(page).getByRole('button', { name: 'Run step' }).click()
    await expect(outputPane(page).getByRole('region', { name: 'Console' })).toContainText('1 people')

    await add(page, 'Decision', 'Large order?')
    await compare(page, 'steps.function.total', 'is more than', '1000')
    await add(page, 'Approval', 'Admin approves')
    await addAssignee(page, 'role:admin')
    await add(page, 'For Each', 'For each person')
    await setting(page, 'Items').fill('steps.function.people')
    await add(page, 'Action', 'Order')
    await setting(page, 'Method').selectOption('POST')
    await setting(page, 'URL').fill('http://practice.throughline.invalid/orders')
    await addRow(page, 'Body', 'for', 'item')
    await addRow(page, 'Body', 'price', 'input.price')
    await page.keyboard.press('Alt+Enter')
    await outputPane(page).getByRole('button', { name: 'Run step' }).click()
    await outputPane(page).getByRole('button', { name: 'Send for real' }).click()
    await expect(outputPane(page)).toContainText('orderNumber')
    await picture(page, 'panel')
    await page.keyboard.press('Escape')

    await page.getByRole('button', { name: 'Tidy up' }).click()
    await selectNode(page, 'for_each')
    await setting(page, 'Collect').fill('steps.action.body.orderNumber')
    await add(page, 'End', 'Done')
    await addRow(page, 'Output', 'orders', 'steps.for_each.results')
    await page.getByRole('button', { name: '1 problem' }).click()
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /default/ })
      .click()
    await leadOn(page, 'default', 'For each person')
    await page.getByRole('button', { name: 'Tidy up' }).click()
    await expect(page.getByRole('button', { name: /^\d+ problems?$/ })).toBeHidden()
  })

  await test.step('test it', async () => {
    await runTest(page, { People: 'Ada, Bo, Cy', Price: '400' })
    await expect(nodeOn(page, 'function')).toContainText('total: 1200')
    const fit = page.getByRole('button', { name: 'Fit to view' })
    await fit.click()
    await expect(async () => {
      const lowest = await nodeOn(page, 'end').boundingBox()
      expect((await fit.boundingBox()).y - (lowest.y + lowest.height)).toBeGreaterThan(12)
    }).toPass({ timeout: 15_000 })
    await needCard(page, 'Admin approves').waitFor()
    await picture(page, 'test')
    await needCard(page, 'Admin approves').getByRole('button', { name: 'Approve' }).click()
    await testPanel(page).getByRole('button', { name: 'Send for every iteration' }).first().click()
    await expectTestTo(page, 'Completed')
    await expect(trialBadge(page, 'action')).toHaveText('Completed ×3')
    await expectAccessible(page)
    await saveScenario(page, 'A large order needs approval')
    await testPanel(page).getByRole('button', { name: 'Close the test' }).click()
  })

  const file = { key: 'headset-order' }
  await test.step('publish it, and use it', async () => {
    expect(await publish(page, { note: 'First version' })).toBe(1)
    for (const price of [100, 200, 300]) {
      const { status, output } = await author.api.start(file, { people: 'Ada, Bo', price }, 30)
      expect([status, output.orders]).toEqual([
        'completed',
        [expect.stringMatching(/^PO-/), expect.stringMatching(/^PO-/)],
      ])
    }
  })

  await test.step('change it, and see what that does', async () => {
    await selectNode(page, 'decision')
    await setting(page, 'Value', 'Comparison 1').fill('500')
    await page.getByRole('button', { name: 'Publish', exact: true }).click()
    const dialog = page.getByRole('dialog', { name: 'Publish this draft' })
    await expect(dialog).toContainText('The scenario passes')
    await expect(dialog).toContainText('1 of 3 would take another path')
    await expect(dialog).toContainText('"Large order?" leaves by yes, where it left by default')
    await picture(page, 'replay')
    await expectAccessible(page)

    await dialog.getByRole('button', { name: 'Compare' }).click()
    const comparison = page.getByRole('dialog', { name: 'Compare versions' })
    await expect(comparison.locator('del')).toHaveText(['1000'])
    await expect(comparison.locator('ins')).toHaveText(['500'])
    await picture(page, 'diff')
    await comparison.getByRole('button', { name: 'Close' }).click()

    await dialog.getByRole('button', { name: 'Show request 3 on the graph' }).click()
    await expect(trialBadge(page, 'approval')).toHaveText('Waiting')
    await expect(setting(page, 'Id')).toHaveValue('decision')
    expect(await publish(page, { note: 'Approval from 500' })).toBe(2)
  })

  await test.step('roll it back', async () => {
    await rollBack(page, 1)
    expect(await author.api.start(file, { people: 'Ada, Bo', price: 300 }, 30)).toMatchObject({
      version: 1,
      status: 'completed',
    })
  })
})
