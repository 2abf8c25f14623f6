import { draw } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible, signInAsNew, test } from '../support/browser'

const fields = [
  { name: 'item', label: 'Item', type: 'text', required: true },
  { name: 'due', label: 'Needed by', type: 'date' },
  { name: 'quote', label: 'Quote', type: 'file' },
]

test('a file is mended, started, interrupted by a reload, finished, and known when it comes again', async ({
  page,
  studio,
}) => {
  const file = draw({ start: { kind: 'trigger', config: { fields } }, done: { kind: 'end' } }, ['start -> done'])
  await studio.admin.publish(file)
  await signInAsNew(page, studio, 'member')
  await page.goto(`${studio.url}/start/${file.key}`)
  await page.getByRole('link', { name: 'Many from a file' }).click()
  await expect(page.getByText('Quote takes a file')).toBeVisible()
  const choose = (csv) =>
    page
      .getByLabel('File', { exact: true })
      .setInputFiles({ name: 'orders.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) })

  await choose('Item,Needed by\n,2030-01-01')
  await expect(page.getByRole('list', { name: 'Errors' })).toHaveText('Row 2Item is required.')
  await expect(page.getByRole('button', { name: 'Start requests' })).toBeDisabled()

  const orders = `Item,Needed by\n${Array.from({ length: 60 }, (_, index) => `Pen ${index},01/02/2030`).join('\n')}`
  await choose(orders)
  await page.getByLabel('Dates are written').selectOption('day')
  await expect(page.getByRole('row').nth(1)).toContainText('Feb 1, 2030')
  await expectAccessible(page)

  // The first batch reaches the server, and its reply is lost.
  await page.route('**/continue', (route) => route.fetch().then(() => route.abort()))
  const lost = page.waitForEvent('requestfailed', (request) => request.url().endsWith('/continue'))
  await page.getByRole('button', { name: 'Start 60 requests' }).click()
  await lost
  await page.reload()
  await page.unrouteAll({ behavior: 'ignoreErrors' })
  await expect(page.getByText(/rows not started yet/)).toBeVisible()
  await page.getByRole('button', { name: 'Go on' }).click()
  await expect(page.getByText('60 of 60 rows started')).toBeVisible()
  await page.getByRole('link', { name: 'See the requests' }).click()
  await expect(page.getByRole('list', { name: 'Requests' }).getByRole('listitem').first()).toContainText('#60')

  await page.goto(`${studio.url}/start/${file.key}/many`)
  await expect(page.getByRole('list', { name: 'Earlier files' })).toContainText('orders.csv')
  await choose(orders.replaceAll('01/02/2030', '2030-02-01'))
  await expect(page.getByText('You have sent all of these rows before')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Start requests' })).toBeDisabled()
  await page.getByLabel('Start them again').check()
  await expect(page.getByRole('button', { name: 'Start 60 requests' })).toBeEnabled()
})
