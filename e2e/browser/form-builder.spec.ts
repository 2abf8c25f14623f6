import { draw, end, trigger } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible } from '../support/browser'
import {
  addField,
  drag,
  expectSaved,
  middleOf,
  openEditor,
  panel,
  selectNode,
  setting,
  authorTest as test,
} from '../support/editor'
import { purchaseFields } from '../support/purchase-form'

test('a form is built, rearranged and tried out, and its expressions follow a rename', async ({ page, studio }) => {
  const file = draw({ start: trigger(purchaseFields), done: end() }, ['start -> done'])
  await studio.admin.save(file)
  await openEditor(page, studio, file.key)
  await selectNode(page, 'start')
  const row = (name) => panel(page).getByRole('group', { name, exact: true })
  const grip = (name) => row(name).getByRole('button', { name: /^Drag/ }).first()

  const target = await middleOf(grip('Field 1'))
  await drag(page, await middleOf(grip('Field 3')), { ...target, y: target.y - 8 })
  await page.keyboard.press('ArrowDown')
  await expect(grip('Field 2')).toBeFocused()

  await row('Field 5').getByRole('button', { name: /Items/ }).click()
  await row('Column 3').getByRole('button', { name: /Price/ }).click()
  await setting(page, 'Name', 'Column 3').fill('cost')
  await page.keyboard.press('Enter')

  await addField(page, { label: 'Tax', type: 'Money' })
  await row('Field 9').getByRole('button', { name: 'Compute' }).click()
  await page.keyboard.type('form.tot')
  await expect(page.getByRole('option', { name: /total/ })).toBeVisible()
  await page.keyboard.type('\n / 5')
  await expect(row('Field 9').locator('[data-result]')).toContainText('2000')
  await row('Field 9').getByRole('button', { name: 'Duplicate' }).click()
  await expect(setting(page, 'Name', 'Field 10')).toHaveValue('tax2')
  await expectAccessible(page)
  await row('Field 10').getByRole('button', { name: 'Remove' }).click()

  await panel(page).getByRole('button', { name: 'Preview' }).click()
  const preview = page.getByRole('region', { name: 'Preview' })
  await preview.getByLabel('Price').fill('2,000')
  await expect(preview.getByLabel('Tax')).toHaveText('€400.00')
  await page.getByRole('dialog').getByRole('button', { name: /^Tax/ }).click()
  await page.getByRole('dialog').getByLabel('Label').fill('VAT')
  await expect(preview.getByLabel('VAT')).toHaveText('€400.00')
  await page.keyboard.press('Escape')

  await expectSaved(page)
  const { fields } = (await studio.admin.get(`/workflows/${file.key}`)).draft.nodes.find(
    ({ id }) => id === 'start',
  ).config
  expect(fields.map(({ name }) => name).join(' ')).toBe('title needed owner tags lines total large quote tax')
  expect(fields[5].compute).toBe('sum(form.lines, line => line.count * line.cost)')
})
