import { draw, end, trigger } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible } from '../support/browser'
import { addRow, nodeOn, openDraft, panel, publish, selectNode, setting, authorTest as test } from '../support/editor'

const asking = (fields) => draw({ start: trigger(fields), done: end('input') }, ['start -> done'])
const region = (page, name) => panel(page).getByRole('region', { name, exact: true })

test('an author sets up a schedule and a webhook, and sees what came of each delivery', async ({ page, studio }) => {
  const file = asking([{ name: 'day', type: 'date', required: true }])
  await openDraft(page, studio, file)
  await selectNode(page, 'start')

  await panel(page).getByRole('button', { name: 'Add schedule' }).click()
  await setting(page, 'When').fill('every 7 minutes')
  await expect(region(page, 'Schedules')).toContainText('This must divide an hour evenly')
  await setting(page, 'When').fill('on the last day of every month at 18:00')
  await setting(page, 'Time zone').fill('Asia/Tokyo')
  await expect(region(page, 'Schedules')).toContainText('At 18:00, on the last day of the month')
  await expect(panel(page).getByRole('list', { name: 'Next runs' }).getByRole('listitem')).toHaveText(
    Array(5).fill(/18:00/),
  )
  await expect(region(page, 'Schedules')).toContainText('does not fit the form: day is required')
  await addRow(page, 'Input', 'day', 'tick.date')
  await publish(page)

  await setting(page, 'Start by a webhook').click()
  const [url, secret] = [await setting(page, 'URL').inputValue(), await setting(page, 'Secret').inputValue()]
  await expect(region(page, 'Example')).toContainText(secret)
  await region(page, 'Webhook').getByRole('button', { name: 'Settings' }).click()
  await page.getByRole('dialog').getByLabel('Header', { exact: true }).fill('X-Token')
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click()
  await expect(region(page, 'Example')).toContainText('X-Token')
  await expect(nodeOn(page, 'start')).toContainText('Webhook · On the last day')
  for (const token of ['wrong', secret]) {
    await fetch(url, { method: 'POST', headers: { 'x-token': token }, body: '{"day":"2030-01-31"}' })
  }

  await page.reload()
  await selectNode(page, 'start')
  await expect(region(page, 'Recent deliveries').getByRole('listitem')).toHaveText([
    /Started.*Completed/,
    /X-Token does not hold/,
  ])
  await expect(panel(page)).not.toContainText(secret)
  await page.goto(`${studio.url}/workflows?q=${file.key}`)
  await expect(page.getByRole('listitem').filter({ hasText: 'Webhook' })).toContainText('Schedule')
})

test('a stranger fills in the public form on a phone', async ({ page, browser, studio }) => {
  const file = asking([{ name: 'topic', label: 'Topic', type: 'text', required: true }])
  await openDraft(page, studio, file)
  await selectNode(page, 'start')
  await setting(page, 'Start by a public form').click()
  await expect(region(page, 'Public form')).toContainText('Publish the workflow first')
  await publish(page)
  await setting(page, 'Start by a public form').click()
  const link = await setting(page, 'Link').inputValue()
  await studio.admin.send('PATCH', `/workflows/${file.key}/public-form`, { perAddressAndHour: 1 })

  const context = await browser.newContext({ storageState: undefined, viewport: { width: 375, height: 667 } })
  const phone = await context.newPage()
  await phone.goto(link)
  await expectAccessible(phone)
  async function submit(topic) {
    await phone.getByLabel('Topic').fill(topic)
    await phone.getByRole('button', { name: 'Submit' }).click()
  }
  await submit('A broken lamp')
  await expect(phone.getByRole('main')).toContainText('Your answers have been received')
  await phone.getByRole('button', { name: 'Fill it in again' }).click()
  await submit('Another lamp')
  await expect(phone.getByRole('main')).toContainText('sent too often')
  await expect(phone.getByLabel('Topic')).toHaveValue('Another lamp')
  await context.close()

  const { items } = await studio.admin.get(`/requests?workflow=${file.key}`)
  expect(items).toHaveLength(1)
  expect((await studio.admin.settled(items[0])).output).toEqual({ topic: 'A broken lamp' })
})
