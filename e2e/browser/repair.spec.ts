import { action, approval, draw, end, mapper, trigger } from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { expect, expectAccessible, signInAsNew, test } from '../support/browser'
import { NO_REPLY, outsideService } from '../support/outside-service'

const status = (page) => page.getByRole('status', { name: 'Status of the request' })
const step = (page, name) => page.getByRole('list', { name: 'Steps' }).getByRole('listitem', { name, exact: true })
const button = (page, name) => page.getByRole('button', { name, exact: true })
const region = (page, name) => page.getByRole('region', { name })
const dialog = (page) => page.getByRole('dialog').last()
const named = (name, node) => ({ ...node, name })

// Axe would otherwise measure the contrast of a dialog that is still fading in.
// On a busy machine, the many runs of axe add up.
test.describe.configure({ timeout: 240_000 })

test('a call cut off by a crash is never repeated, and an admin says that it happened', async ({ page, studio }) => {
  const bank = await outsideService(() => NO_REPLY)
  const pay = named('Pay', action({ url: bank.url, method: 'POST', body: '{ amount: input.amount }' }))
  const file = draw({ pay, done: end('steps.pay') }, ['start -> pay -> done'], { name: 'Payout' })
  const admin = await signInAsNew(page, studio, 'admin')
  await studio.admin.publish(file)
  await studio.admin.start(file, { amount: 250 })
  await eventually(() => bank.calls.length === 1)
  await studio.restart('SIGKILL')

  await page.goto(`${studio.url}/blocked`)
  await page.getByRole('button', { name: /^Pay.*outcome_unknown/ }).click({ timeout: 20_000 })
  await button(page, 'Retry all…').click()
  await expect(button(page, 'Retry 1 request')).toBeDisabled()
  await expectAccessible(page)
  await page.getByLabel('none of these calls happened').check()
  await expect(button(page, 'Retry 1 request')).toBeEnabled()
  await button(page, 'Not now').click()

  await page.getByRole('link', { name: 'Request #1' }).click()
  await expect(region(page, 'What “Pay” sent')).toContainText(bank.calls[0].headers['idempotency-key'])
  await expect(region(page, 'What “Pay” sent')).toContainText(/POST.*"amount": 250/s)
  await expect(page.getByText('Did it happen?')).toBeVisible()
  await expect(button(page, 'Retry')).toHaveCount(0)
  await expectAccessible(page)
  await button(page, 'Yes, it happened…').click()
  await page.getByLabel('Reply', { exact: true }).fill('{ "receipt": "R-7" }')
  await page.getByLabel('Reason').fill('It is on the statement')
  await button(page, 'Go on with this reply').click()

  await expect(region(page, 'Result')).toContainText('R-7')
  await expect(step(page, 'Pay')).toContainText(new RegExp(`${admin.name} skipped it.*It is on the statement`))
  expect(bank.calls).toHaveLength(1)
})

test('one request is corrected, the rest are retried at once, and one is forked', async ({ page, studio }) => {
  let isUp = false
  const shop = await outsideService(() => ({ status: isUp ? 200 : 400 }))
  const nodes = {
    start: trigger([{ name: 'account', type: 'number', required: true }]),
    order: named('Order', action({ url: shop.url, method: 'POST', body: '{ account: input.account }' })),
  }
  const file = draw(nodes, ['start -> order'], { name: 'Supplies' })
  const first = await studio.admin.run(file, { account: 1 })
  for (const account of [2, 3]) await studio.admin.start(file, { account }, 30)
  await signInAsNew(page, studio, 'admin')
  isUp = true

  await page.goto(`${studio.url}/requests/${first.id}`)
  await button(page, 'Correct data…').click()
  const input = dialog(page).getByLabel('account')
  await input.fill('none')
  await button(page, 'Retry step').click()
  await expect(input).toHaveAccessibleDescription(/number/)
  await expectAccessible(page)
  await input.fill('9007199254740993')
  await button(page, 'Retry step').click()
  await expect(status(page)).toHaveText('Completed')
  expect(shop.calls.at(-1).body).toBe('{"account":9007199254740993}')
  await expect(step(page, 'Order')).toContainText('input.account = 9007199254740993')
  await expect(region(page, 'Submitted values')).toContainText(/9.?007.?199.?254.?740.?993/)

  await button(page, 'Fork from a step…').hover()
  await expect(page.getByRole('tooltip')).toContainText('Earlier results are kept')
  await button(page, 'Fork from a step…').click()
  await expect(dialog(page)).toContainText(/Calls are made again.*Order/)
  await input.fill('4')
  await expectAccessible(page)
  await button(page, 'Start the fork').click()
  await expect(page.getByRole('heading', { name: 'Supplies #4' })).toBeVisible()
  await expect(status(page)).toHaveText('Completed')
  await expect(region(page, 'History of the request')).toContainText('started this request as a fork')
  expect(shop.calls.at(-1).body).toBe('{"account":4}')
  await expectAccessible(page)
  await page.getByRole('link', { name: 'Forked from request #1' }).click()
  await expect(page.getByRole('link', { name: 'Forked as request #4' })).toBeVisible()
  await button(page, 'Continue as new request…').click()
  await expect(input).toHaveValue(/9.?007.?199.?254.?740.?993/)
  await button(page, 'Start new request').click()
  await expect(page.getByRole('link', { name: 'Continues request #1' })).toBeVisible()

  await page.goto(`${studio.url}/blocked`)
  await page.getByRole('button', { name: /^Order.*2 requests/ }).click()
  await expect(page.getByRole('list', { name: 'Blocked steps' }).getByRole('listitem')).toHaveCount(2)
  await expectAccessible(page)
  await button(page, 'Retry all…').click()
  await button(page, 'Retry 2 requests').click()
  await expect(dialog(page)).toContainText('2 of 2 retried')
  await button(page, 'Done').click()
  await expect(page.getByText('Nothing is blocked')).toBeVisible()
  await eventually(async () => (await studio.admin.get('/requests?status=completed')).items.length === 5)
})

test('requests move to the version that has the fix, unless it would be unsafe', async ({ page, studio }) => {
  const boss = await studio.addUser('member')
  const check = (value) => named('Check', mapper(value))
  const sign = named('Sign', approval([boss.email]))
  const broken = check('input.amount * 2')
  const file = draw({ old: named('Old', mapper()), check: broken, sign }, ['start -> old -> check -> sign'])
  const first = await studio.admin.run(file)
  await studio.admin.start(file, {}, 30)
  await boss.api.taskOn(await studio.admin.start(file, { amount: 1 }))
  const admin = await signInAsNew(page, studio, 'admin')
  const nodes = {
    fresh: named('Fresh', mapper()),
    check: check('0'),
    sign: named('Sign', approval([boss.email, admin.email])),
  }
  await studio.admin.publish(draw(nodes, ['start -> fresh -> check -> sign'], { key: file.key }))

  await page.goto(`${studio.url}/requests/${first.id}`)
  await expect(page.getByText('Version 2 is live, but a retry runs version 1')).toBeVisible()
  await button(page, 'Move to version 2…').click()
  await expect(dialog(page)).toContainText(/Check.*Settings changed.*will not run: Fresh/)
  await page.getByLabel('Reason').fill('Version 2 has the fix')
  await expectAccessible(page)
  await button(page, 'Move request').click()
  await expect(region(page, 'History of the request')).toContainText(/from version 1 to version 2.*has the fix/)
  await expect(region(page, 'Why is this waiting?')).toContainText(/“Sign” waits for you and .*Since.*in your inbox/)
  await expect(region(page, 'Graph')).toContainText('Fresh')
  await expect(step(page, 'Old')).toContainText('Version 2 no longer has this step')
  await expectAccessible(page)

  await page.goto(`${studio.url}/workflows/${file.key}`)
  await button(page, 'Versions').click()
  await button(page.getByRole('listitem', { name: 'Version 1' }), 'Move open requests…').click()
  await expect(page.getByRole('list', { name: '1 request cannot move' })).toContainText(/#3.*People have been asked/)
  await expectAccessible(page)
  await button(page, 'Move 1 request').click()
  await expect(dialog(page)).toContainText('1 of 2 moved to version 2, 1 refused')
  await expectAccessible(page)
  const { items } = await studio.admin.get('/requests')
  expect(Object.fromEntries(items.map(({ number, version }) => [number, version]))).toEqual({ 1: 2, 2: 2, 3: 1 })
})
