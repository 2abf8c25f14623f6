import { definitions, diagram, element, flows, gateway, process, start } from '../../lib/bpmn/testing/models'
import { expect, expectAccessible } from '../support/browser'
import { nodeOn, panel, savedDraft, selectNode, authorTest as test } from '../support/editor'
import { orderExport } from '../support/order-export'

const button = (within, name) => within.getByRole('button', { name, exact: true })

async function importFile(page, studio, name, content) {
  await page.goto(`${studio.url}/workflows`)
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Import').click()])
  await chooser.setFiles({ name, mimeType: '', buffer: Buffer.from(content) })
  return page.getByRole('dialog')
}

test('a BPMN file is previewed, and what it leaves open is marked on the canvas', async ({ page, studio }) => {
  const receiving = element('receiveTask', 'reply')
  const model = definitions(
    process('Complaint', start(), receiving, gateway('complex', 'odd'), flows('start reply odd')),
    diagram({ start: [100, 100], reply: [250, 100], odd: [400, 100] }),
  )
  const dialog = await importFile(page, studio, 'complaint.bpmn', model)
  await dialog.getByRole('tab', { name: 'No counterpart' }).click()
  await expect(dialog.getByRole('tabpanel')).toContainText('Complex gateway')
  await expectAccessible(page)
  await button(dialog, 'Import').click()

  await expect(nodeOn(page, 'odd')).toContainText('Placeholder')
  await selectNode(page, 'reply')
  await panel(page)
    .getByRole('button', { name: /^Done: Have an earlier node/ })
    .click()
  expect((await savedDraft(page, studio, 'complaint')).nodes.find(({ id }) => id === 'reply').todo).toBeUndefined()
})

test('an export brings its parts, and asks for its connection', async ({ page, studio }) => {
  const dialog = await importFile(page, studio, 'order.json', JSON.stringify(orderExport('https://crm.example')))
  await button(dialog, 'Create CRM').click()
  await page.getByLabel('Token', { exact: true }).fill('the-crm-token')
  await button(page, 'Create connection').click()
  await expect(dialog).toContainText('It gains one operation')
  await button(dialog, 'Import').click()
  await page.waitForURL('**/workflows/order')

  expect(await studio.admin.get('/connections/crm')).toMatchObject({ workflows: ['order'], operationCount: 1 })
  expect((await studio.admin.get('/workflows/tax')).name).toBe('Tax')
})
