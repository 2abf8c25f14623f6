import { EventEmitter, once } from 'node:events'
import { action, callback, draw, end, form, inside, script, sync, trigger } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible, signInAsNew, sharingTest as test } from '../support/browser'
import { outsideService } from '../support/outside-service'
import { purchaseFields } from '../support/purchase-form'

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

  await page.getByLabel('Amount').fill('1.000,5')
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
  await expect(values).toHaveText([/^9,?007,?199,?254,?740,?993$/, MARKUP, 'Mar 1, 2026', '—', 'L', 'Yes', 'Ops'])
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

const amount = [{ name: 'amount', type: 'number', label: 'Amount', required: true }]
const atMost100 = (source) => script(`if (${source}.amount > 100) throw new Error("At most <b>100</b>")`)

test('a start form that a sync block refuses keeps its values, and can be sent again at once', async ({
  page,
  studio,
}) => {
  const nodes = {
    start: trigger(amount),
    guard: sync(),
    ...inside('guard', { check: atMost100('input') }),
    done: end(),
  }
  const file = draw(nodes, ['start -> guard -> done', 'guard:body -> check'])
  await studio.admin.publish(file)
  await signInAsNew(page, studio, 'member')
  await page.goto(`${studio.url}/start/${file.key}`)

  await page.getByLabel('Amount').fill('250')
  await page.getByRole('button', { name: 'Submit request' }).click()
  await expect(page.getByRole('main').getByRole('alert')).toHaveText(/^At most <b>100<\/b>/)
  await expect(page.getByLabel('Amount')).toHaveValue('250')
  await expectAccessible(page)
  await page.getByLabel('Amount').fill('50')
  await page.getByRole('button', { name: 'Submit request' }).click()
  await expect(page.getByRole('status', { name: 'Status of the request' })).toHaveText('Completed')
})

for (const place of ['inbox', 'Progress Path']) {
  test(`an Input in the ${place} keeps its values while they are checked, and when they are refused`, async ({
    page,
    studio,
  }) => {
    const gate = new EventEmitter()
    const released = once(gate, 'open')
    const service = await outsideService(() => released.then(() => ({})))
    const me = await signInAsNew(page, studio, 'member')
    const nodes = {
      ask: form([me.email], { title: 'Name a price', fields: amount }),
      guard: sync(),
      ...inside('guard', { slow: action({ url: service.url }), check: atMost100('steps.ask') }),
      done: end('steps.ask.amount'),
    }
    const file = draw(nodes, ['start -> ask -> guard -> done', 'guard:body -> slow -> check'])
    await studio.admin.publish(file)
    const request = await studio.admin.start(file)
    if (place === 'inbox') await page.getByRole('button', { name: 'Name a price' }).click()
    else await page.goto(`${studio.url}/requests/${request.id}`)
    const submit = page.getByRole('button', { name: 'Submit', exact: true })

    await submit.click()
    await expect(page.getByLabel('Amount')).toHaveAccessibleDescription('This field is required')
    await page.getByLabel('Amount').fill('250')
    await submit.click()
    await expect(page.getByRole('button', { name: 'Checking…' })).toBeDisabled()
    await expect(page.getByRole('list', { name: 'Tasks' })).toHaveCount(0)
    gate.emit('open')
    await expect(page.getByRole('main').getByRole('alert')).toHaveText(/^At most <b>100<\/b>/)
    await expect(page.getByLabel('Amount')).toHaveValue('250')
    await expectAccessible(page)

    await page.getByLabel('Amount').fill('50')
    await submit.click()
    expect(await studio.admin.settled(request)).toMatchObject({ status: 'completed', output: 50 })
  })
}

test('a full queue keeps the values, and a queued request says where it stands', async ({ page, studio }) => {
  const settings = { admission: { limit: 1, queueLimit: 1 } }
  const file = draw({ start: trigger(amount), hold: callback() }, ['start -> hold'], { settings })
  await studio.admin.publish(file)
  await studio.admin.start(file, { amount: 1 })
  const queued = await studio.admin.start(file, { amount: 2 })
  await signInAsNew(page, studio, 'member')
  await page.goto(`${studio.url}/start/${file.key}`)

  await page.getByLabel('Amount').fill('3')
  await page.getByRole('button', { name: 'Submit request' }).click()
  await expect(page.getByText('Try again in 10 seconds')).toBeVisible()
  await studio.admin.post(`/requests/${queued.id}/cancel`, {})
  await page.getByRole('button', { name: 'Submit request' }).click()
  await expect(page.getByRole('status', { name: 'Status of the request' })).toHaveText('Queued')
  await expect(page.getByText('Next in the queue')).toBeVisible()
  await expect(page.getByRole('region', { name: 'Submitted values' })).toContainText('3')
  await expectAccessible(page)
  await page.goto(`${studio.url}/requests`)
  await expect(page.getByRole('list', { name: 'Requests' })).toContainText('Queued')
})

test.describe('in German', () => {
  test.use({ locale: 'de-DE', timezoneId: 'Europe/Berlin' })

  test('a purchase is read as it is meant, survives a reload, and arrives with its file', async ({ page, studio }) => {
    await studio.admin.publish(echo(purchaseFields))
    const owner = await studio.addUser('member', { name: 'Grace Hopper' })
    const user = await signInAsNew(page, studio, 'member')
    await page.goto(`${studio.url}/start/echo`)
    const cell = (row, label) => page.getByRole('group', { name: `Row ${row}` }).getByLabel(label)

    await page.getByLabel('Title').fill('Desks')
    await page.getByLabel('Budget owner').fill('hop')
    await page.getByRole('option', { name: /Grace Hopper/ }).click()
    await page.getByLabel('Needed by').fill('2030-07-01T09:30')
    await page.getByLabel('Events').check()
    await cell(1, 'What').fill('Desk')
    await cell(1, 'Price').fill('1,234.50')
    await cell(1, 'What').focus()
    await expect(cell(1, 'Price')).toHaveAccessibleDescription(/like 12\.345,50, with a comma/)
    await expect(page.getByLabel('Quote')).toHaveCount(0)
    await cell(1, 'Price').fill('1234,5')
    await page.getByRole('button', { name: 'Add row' }).click()
    await expect(cell(1, 'Price')).toHaveValue('1.234,50')
    await page.keyboard.type('Lamp')
    await expect(cell(2, 'Quantity')).toHaveValue('1')
    await cell(2, 'Quantity').fill('3')
    await cell(2, 'Price').fill('0,1')
    await expect(page.getByLabel('Total')).toHaveText(/^1\.234,80\s€$/)
    await page
      .getByLabel('Quote')
      .setInputFiles({ name: 'offer.pdf', mimeType: 'application/pdf', buffer: Buffer.from('%PDF') })
    await expect(page.getByRole('link', { name: 'offer.pdf' })).toBeVisible()

    await page.reload()
    await expect(page.getByText('What you entered earlier was restored')).toBeVisible()
    await expectAccessible(page)
    await page.getByRole('button', { name: 'Submit request' }).click()
    await expect(page.getByRole('status', { name: 'Status of the request' })).toHaveText('Completed')
    const [{ id }] = (await user.api.get('/requests')).items
    expect((await user.api.get(`/requests/${id}`)).input).toEqual({
      title: 'Desks',
      owner: owner.email,
      needed: '2030-07-01T09:30:00+02:00',
      tags: ['Events'],
      lines: [
        { what: 'Desk', count: 1, price: 1234.5 },
        { what: 'Lamp', count: 3, price: 0.1 },
      ],
      total: 1234.8,
      quote: { id: expect.any(String), name: 'offer.pdf', size: 4, type: 'application/pdf' },
    })

    await page.goto(`${studio.url}/start/echo`)
    await expect(page.getByLabel('Title')).toHaveValue('')
    await page.getByLabel('Title').fill('Chairs')
    await page.reload()
    await page.getByRole('button', { name: 'Discard' }).click()
    await expect(page.getByLabel('Title')).toHaveValue('')
    await page.getByLabel('Title').fill('Private')
    await page.getByRole('button', { name: user.name }).click()
    await page.getByRole('menuitem', { name: 'Sign out' }).click()
    await page.waitForURL(/sign-in/)
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('Private')
  })
})
