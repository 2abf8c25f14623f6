import { afterAll, beforeAll, expect, test } from 'vitest'
import { folderWith } from '../../lib/cli/testing/folder'
import { envFor, throughline } from '../support/command'
import { Installation } from '../support/installation'
import { orderExport, rate, taxAdding } from '../support/order-export'
import { outsideService } from '../support/outside-service'

const TOKEN = 'token-of-the-crm'
let here
let there
let file
let settings
let published

const connect = (api, name) =>
  api.send('PUT', `/connections/${name}`, { title: name, settings, secrets: { token: TOKEN } })
const statuses = ({ parts }) => Object.fromEntries(parts.map(({ id, status, outcome }) => [id, status ?? outcome]))

// "Order" calls version 2 of "Tax" and, through "Invoice", version 1, which froze other code of the module.
beforeAll(async () => {
  ;[here, there] = await Promise.all([Installation.launch(), Installation.launch()])
  file = orderExport((await outsideService(() => ({ json: 'Ada' }))).url)
  settings = file.parts.connections.crm.settings
  await connect(here.admin, 'crm')
  await here.admin.post('/imports', { file, connections: { crm: 'crm' }, publish: true })
  await here.admin.send('PUT', '/modules/rates', { code: rate(25) })
  await here.admin.publish(taxAdding(1))
  published = await here.admin.post('/workflows/order/publish')
})
afterAll(() => Promise.all([here.remove(), there.remove()]))

test('an export gives the same version in another installation, and holds no secret', async () => {
  const webhook = await here.admin.send('PATCH', '/workflows/order/webhook', { isOn: true })
  const { text } = await here.admin.send('GET', '/workflows/order/file?version=live')
  expect(webhook.body.secret).toBeTruthy()
  for (const secret of [TOKEN, webhook.body.secret]) expect(text).not.toContain(secret)
  expect(Object.keys(JSON.parse(text).parts.workflows)).toEqual(['clean-up', 'invoice', 'tax', 'tax@2'])
  expect((await here.admin.send('GET', '/workflows/order/file')).text).toBe(text)

  const run = (...args) => throughline(args, { cwd: folder.path, env: envFor(there.admin) })
  const folder = folderWith({ 'order.json': text })
  const dry = await run('import', 'order.json', '--dry-run')
  expect(dry.out).toMatch(/new +workflow\/tax\n.*needed +connection\/crm .* --create crm/s)
  expect((await there.admin.get('/workflows')).items).toEqual([])

  expect(await run('import', 'order.json', '--create', 'crm', '--publish')).toMatchObject({ exit: 0, err: '' })
  expect(await there.admin.get('/connections/crm')).toMatchObject({ lacks: 'credentials', workflows: ['order'] })
  expect((await there.admin.post('/workflows/order/publish')).hash).toBe(published.hash)
  await connect(there.admin, 'crm')
  expect((await there.admin.start(file, {}, 30)).output).toEqual(['Ada', 20, 26])
  expect((await there.admin.send('GET', '/workflows/order/file?version=live')).text).toBe(text)

  expect(await run('import', 'order.json')).toMatchObject({ exit: 4, err: expect.stringContaining('--into order') })
  expect((await run('import', 'order.json', '--dry-run')).out).toContain('give --connection crm=crm.')
  expect(await run('import', 'order.json', '--as-new', '--create', 'crm')).toMatchObject({
    exit: 4,
    err: expect.stringContaining('Use it with --connection crm'),
  })
  const again = await run('import', 'order.json', '--into', 'order', '--publish', '--json')
  expect(new Set(Object.values(statuses(again.json)))).toEqual(new Set(['same']))
})

test('what differs is kept unless it is named, and a stale preview is refused', async () => {
  const api = here.admin
  const preview = await api.post('/imports/preview', { file })
  expect(statuses(preview)).toEqual({
    'workflow/tax': 'different',
    'workflow/invoice': 'same',
    'workflow/clean-up': 'same',
    'module/rates': 'different',
  })
  expect(statuses(await api.post('/imports', { file, publish: true }))).toMatchObject({ 'workflow/tax': 'kept' })
  expect(await api.get('/workflows/tax')).toMatchObject({ liveVersion: 2, draft: taxAdding(1) })
  expect((await api.get('/modules/rates')).code).toBe(rate(25))

  const replace = ['workflow/tax', 'module/rates']
  await api.save(taxAdding(2))
  expect((await api.send('POST', '/imports', { file, replace, seen: preview.seen })).status).toBe(412)
  await api.post('/imports', { file, replace, publish: true })
  expect(await api.get('/workflows/tax')).toMatchObject({ liveVersion: 1, draft: taxAdding(0) })
})

test('a connection is granted only when it is chosen, and only by somebody who may manage it', async () => {
  const { api } = await here.addUser('author')
  const mine = { ...file, key: 'mine' }
  const refused = await api.send('POST', '/imports', { file: mine, connections: { crm: 'crm' } })
  expect([refused.status, (await api.send('GET', '/workflows/mine')).status]).toEqual([403, 404])
  await here.admin.post('/imports', { file: { ...file, key: 'unasked' } })
  expect((await api.get('/connections/crm')).workflows).toEqual(['order'])

  await connect(api, 'my-crm')
  expect((await api.post('/imports/preview', { file: mine })).connections).toMatchObject([
    { choices: [{ name: 'my-crm' }] },
  ])
  await api.post('/imports', { file: mine, connections: { crm: 'my-crm' } })
  await api.post('/workflows/mine/publish')
  expect((await api.start(mine, {}, 30)).output[0]).toBe('Ada')
})

test('a sub-workflow that cannot be published holds up its callers, and says why', async () => {
  const broken = JSON.parse(
    JSON.stringify(file)
      .replaceAll(/"(tax|invoice|order)"/g, '"$1_b"')
      .replace('rate + 0', 'rate +'),
  )
  const { parts } = await here.admin.post('/imports', { file: broken, publish: true })
  expect(parts.slice(0, 2)).toMatchObject([
    { key: 'tax_b', version: null, problems: [{ code: 'syntax' }] },
    { key: 'invoice_b', version: null, problems: [{ message: expect.stringContaining('"tax_b"') }] },
  ])
})

test('an export is refused where its parts would be lost, and one with a broken module changes nothing', async () => {
  expect((await here.admin.send('PUT', '/workflows/order', file)).text).toContain('POST /imports')
  const parts = { modules: { fine: rate(1), broken: 'export const' } }
  const { body } = await here.admin.send('POST', '/imports', { file: { ...file, parts } })
  expect(body.error.message).toContain('"broken" does not parse')
  expect((await here.admin.send('GET', '/modules/fine')).status).toBe(404)
})
