// From a service's description to a workflow that a signed webhook starts, in the browser alone.
import { createHmac } from 'node:crypto'
import { stringify } from 'yaml'
import { json, objectOf, openApi, replying, text, whole } from '../../lib/openapi/testing/descriptions'
import { action, draw, end, trigger } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible } from '../support/browser'
import { openDraft, panel, pick, publish, savedDraft, selectNode, setting, authorTest as test } from '../support/editor'
import { outsideService } from '../support/outside-service'

const button = (within, name) => within.getByRole('button', { name, exact: true })

const billingAt = (url) =>
  openApi(
    {
      '/customers/{email}': {
        get: {
          operationId: 'findCustomer',
          summary: 'Find a customer',
          parameters: [{ name: 'email', in: 'path', required: true, schema: text }],
          ...replying(objectOf({ accountNumber: whole, name: text })),
        },
      },
      '/invoices': {
        post: {
          operationId: 'createInvoice',
          summary: 'Create an invoice',
          requestBody: json(
            objectOf({ account: whole, currency: { enum: ['EUR', 'USD'] } }, { required: ['account', 'currency'] }),
          ),
          ...replying(objectOf({ reference: text })),
        },
      },
    },
    {
      info: { title: 'Billing', version: '1' },
      servers: [{ url }],
      security: [{ key: [] }],
      components: { securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } } },
    },
  )

test("an author imports a description, and a signed webhook starts two of its operations, one on the other's reply", async ({
  page,
  studio,
}) => {
  const service = await outsideService(({ method }) =>
    method === 'GET' ? { bytes: '{"accountNumber":9007199254740993,"name":"Ada"}' } : { json: { reference: 'INV-7' } },
  )
  const dialog = page.getByRole('dialog')

  await test.step('import the description', async () => {
    await page.goto(`${studio.url}/connections`)
    await button(page, 'Import OpenAPI').click()
    const choose = (content) =>
      dialog.getByLabel('File').setInputFiles({ name: 'billing.yaml', mimeType: '', buffer: Buffer.from(content) })
    await choose('openapi: 3.1.0\npaths:\n\t/a: {}')
    await expect(dialog).toContainText('not valid YAML at line 3')
    await choose(stringify(billingAt(service.url)))
    await expect(dialog.getByRole('list', { name: 'Operations' }).getByRole('listitem')).toHaveCount(2)
    await button(dialog, 'Set up the connection').click()
    await expect(dialog.getByLabel('Base URL')).toHaveValue(service.url)
    await dialog.getByLabel('Key', { exact: true }).fill('the-billing-key')
    await button(dialog, 'Create connection').click()
    await expect(page.getByRole('main').getByRole('list', { name: 'Operations' })).toContainText('Create an invoice')
  })

  await test.step('choose the operations, and fill in their forms', async () => {
    const blank = () => action({ url: '' })
    const start = trigger([{ name: 'email', type: 'email', required: true }])
    const nodes = { start, find: blank(), bill: blank(), done: end('steps.bill.body.reference') }
    await openDraft(page, studio, draw(nodes, ['start -> find -> bill -> done']))

    await selectNode(page, 'find')
    await setting(page, 'Connection').selectOption('billing')
    await button(page, 'Grant it to this workflow').click()
    await pick(page, setting(page, 'Operation'), 'customer')
    await panel(page).getByRole('textbox', { name: 'email' }).fill('{{ input.email }}')

    await selectNode(page, 'bill')
    await setting(page, 'Connection').selectOption('billing')
    await pick(page, setting(page, 'Operation'), 'invoice')
    await panel(page).getByRole('textbox', { name: 'account' }).click()
    await page.keyboard.type('{{ steps.find.body.acc')
    await page.getByRole('option', { name: /^accountNumber/ }).click()
    await panel(page).getByRole('combobox', { name: 'currency' }).selectOption('EUR')
    await expectAccessible(page)
    await publish(page)
  })

  await selectNode(page, 'start')
  await setting(page, 'Start by a webhook').click()
  const firstSecret = await setting(page, 'Secret').inputValue()
  await button(panel(page).getByRole('region', { name: 'Webhook', exact: true }), 'Settings').click()
  await dialog.getByLabel('The sender proves itself by').selectOption('hmac')
  await dialog.getByLabel('Seconds to wait for the output').fill('20')
  await button(dialog, 'Save').click()
  await expect(setting(page, 'Secret')).not.toHaveValue(firstSecret)
  const [url, secret] = [await setting(page, 'URL').inputValue(), await setting(page, 'Secret').inputValue()]

  const body = '{"email": "ada+1@example.test"}'
  const deliver = (key) =>
    fetch(url, {
      method: 'POST',
      body,
      headers: { 'x-signature': createHmac('sha256', key).update(body).digest('hex') },
    })
  expect((await deliver(firstSecret)).status).toBe(401)
  expect(await (await deliver(secret)).json()).toBe('INV-7')
  const headers = { 'x-key': 'the-billing-key' }
  expect(service.calls).toMatchObject([
    { url: '/customers/ada%2B1%40example.test', headers },
    { url: '/invoices', body: '{"account":9007199254740993,"currency":"EUR"}', headers },
  ])
})

test('the credential in a pasted curl command goes into a connection, and not into the draft', async ({
  page,
  studio,
}) => {
  const file = draw({ call: action({ url: '' }), done: end() }, ['start -> call -> done'])
  const service = await outsideService()
  await openDraft(page, studio, file)
  await selectNode(page, 'call')
  await button(page, 'Paste curl').click()
  await page
    .getByLabel('Command', { exact: true })
    .fill(`curl ${service.url}/orders -H 'Authorization: Bearer the-token' --json '{"n": 1}'`)
  await button(page, 'Create a connection').click()
  await button(page, 'Create connection').click()
  await expect(setting(page, 'URL')).toHaveValue('/orders')
  expect(JSON.stringify(await savedDraft(page, studio, file.key))).not.toContain('the-token')

  await publish(page)
  await studio.admin.settled(await studio.admin.start(file))
  expect(service.calls).toMatchObject([
    { method: 'POST', body: '{"n":1}', headers: { authorization: 'Bearer the-token' } },
  ])
})
