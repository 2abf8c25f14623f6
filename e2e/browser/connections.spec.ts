import { expect, expectAccessible } from '../support/browser'
import { callingThrough } from '../support/connections'
import { pick, authorTest as test } from '../support/editor'
import { startProvider } from '../support/oidc'
import { outsideService } from '../support/outside-service'

const SECRET = 'the-client-secret'

test('a connection is made, signed in to, tested, granted, moved and deleted', async ({ page, studio }) => {
  const button = (name) => page.getByRole('button', { name, exact: true })
  const field = (label) => page.getByLabel(label, { exact: true })
  const redirectUri = `${studio.url}/connections/cafe-orders/callback`
  const provider = await startProvider([
    {
      client_id: 'studio',
      client_secret: SECRET,
      redirect_uris: [redirectUri],
      grant_types: ['authorization_code', 'refresh_token'],
    },
  ])
  const service = await outsideService(async ({ headers }) => ({
    status: (await provider.holderOf(headers.authorization.slice('Bearer '.length))) ? 200 : 401,
  }))
  const file = { ...callingThrough('cafe-orders'), name: 'Order coffee' }
  await studio.admin.save(file)

  await page.goto(`${studio.url}/workflows`)
  await page.getByRole('link', { name: 'Connections' }).click()
  await button('New connection').click()
  await field('Title').fill('Café orders')
  await field('Base URL').fill('orders.example')
  await field('Authentication').selectOption('oauth_code')
  await expect(field('Redirect URI')).toHaveValue(redirectUri)
  await field('Authorization URL').fill(provider.authorizeUrl)
  await field('Token URL').fill(provider.tokenUrl)
  await field('Client ID').fill('studio')
  await field('Client secret').fill(SECRET)
  await field('Scope').fill('openid offline_access')
  await field('Extra parameters').fill('prompt = consent')
  await button('Create connection').click()
  await expect(field('Base URL')).toHaveAccessibleDescription(/^Must be a whole address/)
  await expectAccessible(page)
  await field('Base URL').fill(service.url)
  await button('Create connection').click()

  await button('Connect').click()
  await button('Deny').click()
  await expect(page.getByText('Access was denied at the provider')).toBeVisible()
  await page.getByRole('link', { name: 'Back to the connection' }).click()
  await button('Connect').click()
  await field('Account').fill('ada@provider.test')
  await button('Allow').click()
  await expect(page.getByText('Connected', { exact: true })).toBeVisible()
  await button('Test').click()
  await expect(page.getByText('The service answered 200')).toBeVisible()
  await expect(field('Client secret')).toHaveAttribute('placeholder', /^Stored/)
  expect(await page.content()).not.toContain(SECRET)

  await pick(page, button('Grant'), 'Order coffee')
  await expect(page.getByRole('list', { name: 'Workflows' })).toContainText('Order coffee')
  expect((await studio.admin.run(file)).status).toBe('completed')
  await field('Calls at most').fill('5')
  await button('Save').click()
  await expect(page.getByRole('list', { name: 'Workflows' })).toContainText('In use')
  await expect(page.getByText('Connected', { exact: true })).toBeVisible()

  await field('Base URL').fill((await outsideService()).url)
  await expect(page.getByText('Saving drops the stored credentials')).toBeVisible()
  await expectAccessible(page)
  await button('Save').click()
  await expect(page.getByText('Not connected')).toBeVisible()
  expect(await studio.admin.get('/connections/cafe-orders')).toMatchObject({
    secretsSet: [],
    settings: { rateLimit: { count: 5, per: 'PT1M' } },
  })

  await button('Delete').click()
  await button('Delete connection').click()
  await expect(page.getByRole('alertdialog')).toContainText('It is used by Order coffee')
  await studio.admin.post(`/workflows/${file.key}/archive`)
  await button('Delete connection').click()
  await expect(page).toHaveURL(`${studio.url}/connections`)
})
