import { draw, end, trigger } from '../../lib/workflow/testing/draw'
import { expect, signInAsNew, test } from '../support/browser'

test.use({ timezoneId: 'Pacific/Honolulu' })

const MARKUP = '<img src=x> "{{ 1 + 1 }}"\n<b>second line</b>'

const fields = [
  { name: 'amount', type: 'number', label: 'Amount', required: true },
  { name: 'note', type: 'long_text', label: 'Note', required: true },
  { name: 'day', type: 'date', label: 'Day' },
  { name: 'contact', type: 'email', label: 'Contact' },
  { name: 'elements', type: 'choice', label: 'Size', options: ['S', 'L'] },
  { name: 'urgent', type: 'boolean', label: 'Urgent' },
]
const echo = (formFields) =>
  draw({ start: trigger(formFields), done: end('input') }, ['start -> done'], { key: 'echo' })

test('a form keeps its values through every refusal, and delivers them exactly', async ({ page, studio }) => {
  await studio.admin.publish(echo(fields))
  const user = await signInAsNew(page, studio, 'member')
  await page.goto(`${studio.url}/start`)
  await page.getByRole('list', { name: 'Forms' }).getByRole('link').click()
  const submit = page.getByRole('button', { name: 'Submit request' })

  await page.getByLabel('Amount').fill('1,000')
  await page.getByLabel('Day').pressSequentially('03')
  await submit.click()
  await expect(page.getByLabel('Amount')).toBeFocused()
  await expect(page.getByLabel('Amount')).toHaveAccessibleDescription(/must be a number like/)
  await expect(page.getByLabel('Note')).toHaveAccessibleDescription('This field is required')
  await expect(page.getByLabel('Day')).toHaveAccessibleDescription('This field is not a whole date')

  await page.getByLabel('Amount').fill('9007199254740993')
  await page.getByLabel('Note').fill(MARKUP)
  await page.getByLabel('Day').fill('2026-03-01')
  await page.getByLabel('Size').selectOption('L')
  await page.getByLabel('Urgent').check()
  await studio.admin.publish(echo([...fields, { name: 'team', type: 'text', label: 'Team', required: true }]))
  await submit.click()
  await expect(page.getByLabel('Team')).toHaveAccessibleDescription('This field is required')
  await page.getByLabel('Team').fill('Ops')

  // The server gets this one, and its reply is lost on the way back.
  await page.route('**/start/echo', (route) => route.fetch().then(() => route.abort()), { times: 1 })
  await submit.click()
  await expect(page.getByText('The server cannot be reached')).toBeVisible()
  await submit.click()

  const values = page.getByRole('region', { name: 'Submitted values' }).getByRole('definition')
  await expect(values).toHaveText(['9007199254740993', MARKUP, 'Mar 1, 2026', '—', 'L', 'Yes', 'Ops'])
  const { items } = await user.api.get('/requests')
  expect(items).toHaveLength(1)
  expect((await user.api.send('GET', `/requests/${items[0].id}`)).text).toContain(
    `"input":{"amount":9007199254740993,"note":${JSON.stringify(MARKUP)},"day":"2026-03-01","elements":"L","urgent":true,"team":"Ops"}`,
  )
})

test('a workflow with no fields takes JSON, and says what is wrong with it', async ({ page, studio }) => {
  await studio.admin.publish(echo(undefined))
  await signInAsNew(page, studio, 'member')
  await page.goto(`${studio.url}/start/echo`)
  await page.getByLabel('Input').fill('{"id": ')
  await page.getByRole('button', { name: 'Start' }).click()
  await expect(page.getByLabel('Input')).toHaveAccessibleDescription(/not valid JSON/)
  await page.getByLabel('Input').fill('{"id": 9007199254740993}')
  await page.getByRole('button', { name: 'Start' }).click()
  await expect(page.getByRole('region', { name: 'Result' }).getByRole('definition')).toHaveText('9007199254740993')
})
