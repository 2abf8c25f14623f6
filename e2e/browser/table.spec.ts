import { readFileSync } from 'node:fs'
import { draw, end, trigger } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible } from '../support/browser'
import { expectSaved, openEditor, panel, selectNode, authorTest as test } from '../support/editor'

test('a table is typed, pasted, imported and exported, and then decides', async ({ page, studio, author }) => {
  const config = {
    inputs: [
      { label: 'Amount', type: 'number', value: 'input.amount' },
      { label: 'Department', type: 'text', value: 'input.department' },
    ],
    outputs: [{ name: 'approver', type: 'person' }],
    rows: [['lots', '', 'manager']],
  }
  const start = trigger([
    { name: 'amount', type: 'number', required: true },
    { name: 'department', type: 'choice', options: ['Sales', 'Legal'], required: true },
  ])
  const file = draw({ start, authority: { kind: 'table', config }, done: end('steps.authority') }, [
    'start -> authority -> done',
  ])
  await author.api.save(file)
  await openEditor(page, studio, file.key)
  await selectNode(page, 'authority')
  await panel(page).getByRole('button', { name: '"lots" is not a number' }).click()

  const grid = page.getByRole('grid', { name: 'Rows' })
  const cell = (row, column) => grid.locator(`[data-row="${row - 1}"][data-column="${column - 1}"]`)
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  const paste = (text) =>
    grid.evaluate((element, text) => {
      const clipboardData = new DataTransfer()
      clipboardData.setData('text/plain', text)
      element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }))
    }, text)

  await expect(grid).toBeFocused()
  await page.keyboard.type('up to 1000')
  await press('Tab', 'x', 'Escape')
  await expect(cell(1, 1)).toHaveText('<= 1000')
  await expect(cell(1, 2)).toHaveText('any')

  await press('Control+Enter')
  await paste('over 1.000,00\tSales\tgroup:sales\n500 - 2000\tsales\tcfo@example.test\nmuch\t\tmanager:2\n')
  await expect(grid.getByRole('rowheader', { name: /Row 3 can never match: rows 1 and 2/ })).toBeVisible()
  await expect(grid.getByRole('rowheader', { name: /Matches the sample/ })).toHaveCount(1)
  await expect(cell(4, 1)).toHaveAttribute('aria-invalid', 'true')
  await expectAccessible(page)
  await cell(3, 2).click()
  await press('Alt+ArrowUp')
  await expect(cell(2, 1)).toHaveText('500 to 2000')
  await press('Control+z', 'Control+z', 'Control+z')
  await expect(grid.getByRole('rowheader')).toHaveCount(1)

  await page.getByRole('button', { name: 'Import' }).click()
  const importing = page.getByRole('dialog', { name: 'Import rows' })
  const teams = Array.from({ length: 3000 }, (_, team) => `Team ${team};0;1.000;lead${team}@example.test`)
  const csv = ['Limits 2026', 'Department;Amount from;Amount to;Approver', ...teams, '=Sales;;;group:board'].join(
    '\r\n',
  )
  await importing
    .getByLabel('File')
    .setInputFiles({ name: 'limits.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) })
  await expect(importing.getByRole('listitem').filter({ hasText: 'can mean 1000 or 1' }).first()).toContainText('Row 3')
  await importing.getByLabel('Numbers are written').selectOption({ label: '1.234,50' })
  await importing.getByRole('button', { name: 'Replace with 3,001 rows' }).click()

  await cell(1, 1).click()
  await press('Control+End')
  await expect(cell(3001, 3)).toBeInViewport()
  expect(await grid.getByRole('row').count()).toBeLessThan(60)
  const downloading = page.waitForEvent('download')
  await page.getByRole('button', { name: 'Export' }).click()
  expect(readFileSync(await (await downloading).path(), 'utf8')).toContain("\r\n,'=Sales,group:board\r\n")

  await page.getByRole('button', { name: 'Done' }).click()
  await expectSaved(page)
  await author.api.post(`/workflows/${file.key}/publish`)
  const request = await author.api.start(file, { amount: 5, department: 'Sales' }, 30)
  expect(request.output).toEqual({ approver: 'group:board', row: 3001 })
})
