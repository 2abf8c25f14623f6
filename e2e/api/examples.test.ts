// Every example, as somebody gets it from the gallery: one admin, default settings, no network and no mail server.
import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { action, draw, end } from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { Installation, onPostgres } from '../support/installation'
import { outsideService } from '../support/outside-service'

const files = readdirSync('examples').map((name) => JSON.parse(readFileSync(`examples/${name}`, 'utf8')))

let studio
let api
let offered

beforeAll(async () => {
  // Nothing listens at that address, so a callback arrives only if it stays in the process.
  studio = await Installation.launch({ THROUGHLINE_ALLOW_HOSTS: '', THROUGHLINE_URL: 'https://flows.invalid' })
  api = studio.admin
  const { paths } = await api.get('/openapi.json')
  offered = paths['/drafts'].post.requestBody.content['application/json'].schema.properties.example.enum
  for (const example of offered) {
    const { key } = await api.post('/drafts', { name: example, example })
    await api.post(`/workflows/${key}/publish`)
  }
})
afterAll(() => studio.remove())

const start = (key, input) => api.start({ key }, input)
const reference = (prefix) => expect.stringMatching(new RegExp(`^${prefix}-\\w{8}$`))
const stepAt = async (request, node) => (await api.steps(request)).findLast((step) => step.node === node)

async function outputOf(request) {
  const closed = await api.settled(await request)
  expect(closed).toMatchObject({ status: 'completed', override: null })
  return closed.output
}

async function fillIn(request, node, values) {
  const tasks = async () => (await api.get(`/tasks?request=${request.id}`)).items
  const task = await eventually(async () => (await tasks()).find((open) => open.node === node))
  return api.send('POST', `/tasks/${task.id}/answer`, { values })
}

async function retry(request, node, through = api) {
  await through.post(`/requests/${request.id}/steps/${(await stepAt(request, node)).id}/retry`)
}

describe.concurrent('side by side,', () => {
  test.each([
    ['Confirms', 'completed'],
    ['Declines', 'failed'],
  ])('a vendor order ends by its callback, where the vendor %s', async (vendor, status) => {
    const request = await start('vendor-order', { article: 'Paper', vendor })
    const output = vendor === 'Confirms' ? { orderNumber: reference('VO'), deliveryDate: expect.any(String) } : null
    expect(await api.settled(request)).toMatchObject({ status, output })
    expect(await stepAt(request, 'reply')).toMatchObject({ port: 'out' })
  })

  test('a vendor order times out, and is confirmed by phone', async () => {
    const request = await start('vendor-order', { article: 'Toner', vendor: 'Stays silent' })
    await fillIn(request, 'phone', { confirmed: true, deliveryDate: '2030-03-04' })
    expect(await outputOf(request)).toEqual({ orderNumber: reference('VO'), deliveryDate: '2030-03-04' })
    expect(await stepAt(request, 'reply')).toMatchObject({ port: 'timeout' })
  })

  test('a purchase is approved at the level that the table of authority names', async () => {
    expect(await outputOf(start('purchase-request', { item: 'Keyboard', amount: 80 }))).toEqual({
      orderNumber: reference('PO'),
      total: 96,
      authority: 'None needed',
    })
    for (const [amount, category, authority] of [
      [2500, 'Equipment', 'Team lead'],
      [2500, 'Software', 'IT'],
      [12_000, 'Software', 'Finance'],
      [50_000, 'Services', 'Managing director'],
    ]) {
      const request = await start('purchase-request', { item: 'Thing', amount, category })
      await api.answer(request)
      expect(await outputOf(request)).toMatchObject({ total: amount * 1.2, authority })
    }
    const declined = await start('purchase-request', { item: 'Boat', amount: 9000 })
    await api.answer(declined, 'reject', 'No')
    expect((await api.settled(declined)).status).toBe('rejected')
  })

  test('a leave request is counted and due on the working calendar', async () => {
    // 1 May 2030 is a Wednesday.
    const fortnight = { firstDay: '2030-04-29', lastDay: '2030-05-12' }
    const request = await start('leave-request', fortnight)
    const { dueAt, createdAt } = await api.taskOn(request)
    expect([0, 6]).not.toContain(new Date(dueAt).getUTCDay())
    expect(Date.parse(dueAt) - Date.parse(createdAt)).toBeGreaterThan(4 * 86_400_000)
    await api.answer(request, 'send_back', 'One week only')
    await fillIn(request, 'start', { ...fortnight, lastDay: '2030-05-05' })
    await api.answer(request)
    expect(await outputOf(request)).toEqual({ reference: reference('ABS'), workingDays: 4 })

    const overNewYear = { kind: 'Sick leave', firstDay: '2030-12-23', lastDay: '2031-01-03' }
    expect(await outputOf(start('leave-request', overNewYear))).toMatchObject({ workingDays: 7 })
    const declined = await start('leave-request', fortnight)
    await api.answer(declined, 'reject', 'No')
    expect((await api.settled(declined)).status).toBe('rejected')
    await expect(start('leave-request', { firstDay: '2030-05-04', lastDay: '2030-05-05' })).rejects.toThrow(
      'no working day',
    )
  })

  test('an onboarding has its three tasks open at once', async () => {
    const request = await start('employee-onboarding', {
      name: 'Noor Rahman',
      jobTitle: 'Designer',
      homeAddress: '1 Elm Row',
    })
    const tasks = await eventually(async () => {
      const { items } = await api.get(`/tasks?request=${request.id}`)
      return items.length === 3 && items
    })
    const shownAt = async (node) => JSON.stringify(await api.get(`/tasks/${tasks.find((t) => t.node === node).id}`))
    expect(await shownAt('contract')).toContain('"homeAddress"')
    expect(await shownAt('welcome')).not.toContain('"homeAddress"')
    await fillIn(request, 'laptop', { assetTag: 'LT-1' })
    await fillIn(request, 'welcome', { buddy: 'Amara' })
    await fillIn(request, 'contract', { staffNumber: '1042' })
    expect(await outputOf(request)).toEqual({
      staffNumber: '1042',
      buddy: 'Amara',
      account: reference('ACC'),
      assetTag: 'LT-1',
    })
  })

  test('an invoice is booked, approved or handed back, by how it matches its order', async () => {
    const invoice = (more) => start('invoice-matching', { invoiceNumber: 'A-1', ...more })
    expect(await outputOf(invoice())).toEqual({ reference: reference('INV'), total: 2400, differences: [] })

    const lines = [
      { article: 'DESK', quantity: 4, price: 428.4 },
      { article: 'CHAIR', quantity: 5, price: 180 },
    ]
    const [accepted, disputed] = [await invoice({ lines }), await invoice({ lines })]
    await api.answer(accepted)
    expect(await outputOf(accepted)).toMatchObject({ total: 2613.6, differences: ['CHAIR'] })
    await api.answer(disputed, 'reject', 'Four were ordered')
    expect((await api.settled(disputed)).status).toBe('rejected')

    await expect(invoice({ orderNumber: 'PO-9999' })).rejects.toThrow('There is no order PO-9999.')
    await expect(invoice({ orderNumber: 'PO-1002' })).rejects.toThrow('DESK is not on order PO-1002.')
  })

  test('the nightly sync reads all pages', async () => {
    expect(await outputOf(start('nightly-sync', {}))).toEqual({ pages: 3, read: 24, written: 20 })
    expect(await outputOf(start('nightly-sync', { includeClosed: true }))).toMatchObject({ written: 24 })
    expect((await api.get('/workflows/nightly-sync/schedules')).items).toMatchObject([{ when: 'every day at 2:00' }])
  })

  test('the tour is stopped by loop protection', async () => {
    expect(await api.settled(await start('safeguards-tour', { stop: 'Loop protection' }))).toMatchObject({
      status: 'completed',
      override: { reason: 'loop_protection', node: 'add' },
    })
  })

  test('the tour blocks a payment whose outcome is unknown', async () => {
    const request = await start('safeguards-tour', { stop: 'Stall registry: blocked' })
    expect(await api.settled(request)).toMatchObject({ status: 'blocked', error: { code: 'outcome_unknown' } })
    await retry(request, 'pay')
    expect(await outputOf(request)).toEqual({ reference: reference('PAY') })
  })

  test('the tour’s sync block leaves nothing of a failed try behind', async () => {
    const request = await start('safeguards-tour', { stop: 'Sync block clean-up' })
    expect((await fillIn(request, 'ask', { seats: 12 })).body.error).toMatchObject({
      code: 'sync_failed',
      explanation: 'That is 2 too many.',
    })
    await fillIn(request, 'ask', { seats: 4 })
    expect(await outputOf(request)).toEqual({ seatsLeft: 6 })
  })

  test('the practice vendor calls no address that it is given, and answers only the very URL that was handed out', async () => {
    const service = await outsideService()
    const order = (callbackUrl) =>
      action({
        method: 'POST',
        url: 'http://practice.throughline.invalid/vendor/orders',
        body: `{ callbackUrl: ${callbackUrl} }`,
      })
    const file = draw(
      {
        moved: order(`callbacks.reply.replace("https://flows.invalid", "${service.url}")`),
        genuine: order('callbacks.reply'),
        reply: { kind: 'callback' },
        done: end('[steps.moved.body.message, steps.reply.body.confirmed]'),
      },
      ['start -> moved -> genuine -> reply -> done'],
    )
    expect((await api.run(file)).output).toEqual([expect.stringContaining('No answer will come'), true])
    expect(service.calls).toEqual([])
  })

  test('`throughline check` finds nothing in examples/', async () => {
    const { stdout } = await promisify(execFile)(process.execPath, ['dist/throughline.js', 'check', 'examples'])
    expect(stdout.trim()).toBe(`Checked ${files.length} files: 0 problems, 0 warnings.`)
  })
})

test('the tour recovers a call whose server was killed under it, and its outage outlasts that too', async () => {
  const purchase = await api.settled(await start('purchase-request', { item: 'Pen', amount: 2, simulateOutage: true }))
  expect(purchase.status).toBe('blocked')
  const request = await start('safeguards-tour', { stop: 'Stall registry: recovery', seconds: 120 })
  await eventually(() => studio.askDatabase(`SELECT count(*) FROM "Tally" WHERE "name" LIKE '%${request.id}%'`))
  await studio.restart('SIGKILL')

  expect(await outputOf(request)).toEqual({ callsReceived: 2 })
  expect((await api.get(`/requests/${request.id}/progress`)).notes).toMatchObject([{ kind: 'recovered' }])
  await retry(purchase, 'order')
  expect(await outputOf(purchase)).toMatchObject({ total: 2.4 })
})

test.runIf(onPostgres)('an outage that one process simulated is over for another', async () => {
  const other = await studio.addProcess('start')
  const request = await api.settled(await start('purchase-request', { item: 'Pen', amount: 2, simulateOutage: true }))
  await retry(request, 'order', other.api)
  expect(await outputOf(request)).toMatchObject({ total: 2.4 })
})

test('a second copy overwrites nothing, and calls a sub-workflow of its own that members are not offered', async () => {
  const before = await api.get('/workflows/it-setup')
  const { key } = await api.post('/drafts', { name: 'Employee onboarding', example: 'employee-onboarding' })
  expect(key).toBe('employee-onboarding-2')
  await api.post(`/workflows/${key}/publish`)
  expect((await api.get(`/workflows/${key}/dependencies`)).uses).toMatchObject([{ name: 'it-setup-2' }])
  expect(await api.get('/workflows/it-setup')).toEqual(before)
  const { items } = await (await studio.addUser()).api.get('/forms')
  expect(items.filter((form) => form.key.startsWith('it-setup'))).toEqual([])
})

test('with real assignees, an onboarding shows the home address to HR alone', async () => {
  const [hr, team, it] = [await studio.addUser(), await studio.addUser(), await studio.addUser()]
  const asked = { contract: hr, welcome: team, laptop: it }
  for (const key of ['it-setup', 'employee-onboarding']) {
    const { draft } = await api.get(`/workflows/${key}`)
    for (const { id, config } of draft.nodes) if (asked[id]) config.assignees = [asked[id].email]
    await api.publish(draft)
  }
  const request = await start('employee-onboarding', { name: 'Noor', jobTitle: 'Designer', homeAddress: '1 Elm Row' })
  const addressSeenBy = async (person) => {
    await person.api.taskOn(request)
    return (await person.api.get(`/requests/${request.id}`)).input.homeAddress
  }
  expect(await Promise.all([hr, team, it].map(addressSeenBy))).toEqual(['1 Elm Row', undefined, undefined])
})

test('every file in examples/ comes from the gallery, and has been run to its end above', async () => {
  const completed = new Set()
  for (const key of offered) {
    const { items } = await api.get(`/requests?workflow=${key}&status=completed`)
    if (items.length === 0) continue
    completed.add(key)
    for (const { name } of (await api.get(`/workflows/${key}/dependencies`)).uses) completed.add(name)
  }
  expect([...completed].sort()).toEqual(files.map(({ key }) => key).sort())
})
