import { action, approval, decision, draw, end, mapper, script } from '../../lib/workflow/testing/draw'
import { expect, sharingTest, signInAsNew, test } from '../support/browser'
import { NO_REPLY, outsideService } from '../support/outside-service'

const status = (page) => page.getByRole('status', { name: 'Status of the request' })
const step = (page, name) => page.getByRole('list', { name: 'Steps' }).getByRole('listitem', { name, exact: true })
const button = (page, name) => page.getByRole('button', { name, exact: true })
const named = (name, node) => ({ ...node, name })

test('the Progress Path follows a request through a restart, and stops asking at its end', async ({ page, studio }) => {
  const viewer = await signInAsNew(page, studio, 'author')
  const boss = await studio.addUser('member')
  const nodes = {
    sum: named('Sum', script('console.log("adding up"); return { total: 42 }')),
    first: named('First', approval([boss.email])),
    second: named('Second', approval([viewer.email], { allowRequester: true })),
    done: end('steps.sum'),
  }
  const file = draw(nodes, ['start -> sum -> first:approved -> second:approved -> done'])
  await studio.admin.publish(file)
  const request = await viewer.api.start(file)
  await page.clock.install()
  await page.goto(`${studio.url}/requests/${request.id}`)
  await expect(step(page, 'First')).toContainText(`Waiting for ${boss.name}`)
  await expect(page.getByRole('region', { name: 'Why is this waiting?' })).toContainText('in their inbox')

  const node = (name) => page.getByRole('region', { name: 'Graph' }).getByLabel(new RegExp(`^${name}: `))
  await node('Sum').click()
  await expect(step(page, 'Sum')).toHaveAttribute('aria-current', 'true')
  await expect(step(page, 'Sum')).toContainText(/total.*42.*adding up/)
  await step(page, 'First').getByRole('button').first().click()
  await expect(node('First')).toHaveClass(/selected/)

  await studio.stop()
  await expect(page.getByText('Reconnecting…')).toBeVisible()
  await studio.start()
  await boss.api.answer(request, 'approve', '<b>Fine</b> by me')
  await expect(step(page, 'First')).toContainText(`${boss.name} approved`)
  await expect(step(page, 'First').getByRole('blockquote')).toHaveText('<b>Fine</b> by me')
  await expect(page.getByText('Reconnecting…')).toBeHidden()

  await expect(page.getByRole('link', { name: 'Inbox 1' })).toBeVisible()
  await button(step(page, 'Second'), 'Approve').click()
  await expect(page.getByRole('link', { name: 'Inbox', exact: true })).toBeVisible()
  await expect(status(page)).toHaveText('Completed')
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('42')

  const asked = []
  page.on('request', (call) => asked.push(call.url()))
  await Promise.all([page.waitForResponse(/\/counts/), page.clock.runFor(10_000)])
  expect(asked.filter((url) => url.includes('/progress'))).toEqual([])
})

test('an admin retries and skips blocked steps, and is warned of a call that may have happened', async ({
  page,
  studio,
}) => {
  const replies = [{ status: 400, json: { why: 'out of stock' } }, { status: 404 }, {}, NO_REPLY, { status: 400 }]
  const service = await outsideService((_call, count) => replies[count - 1])
  const nodes = {
    order: named('Order', action({ url: service.url })),
    pay: named('Pay', action({ url: service.url, method: 'POST', timeout: 'PT0.5S' })),
    done: end('steps.pay'),
  }
  const request = await studio.admin.run(draw(nodes, ['start -> order -> pay -> done']))
  const admin = await signInAsNew(page, studio, 'admin')

  await page.getByRole('link', { name: 'Blocked 1' }).click()
  await page.getByRole('button', { name: /^Order.*400/ }).click()
  const row = page.getByRole('list', { name: 'Blocked steps' }).getByRole('listitem')
  await button(row, 'Retry').click()
  const cause = page.getByRole('button', { name: /^Order.*404/ })
  if ((await cause.getAttribute('aria-expanded')) === 'false') await cause.click()
  await expect(row).toContainText('404')
  await row.getByRole('link').click()
  await expect(status(page)).toHaveText('Blocked')
  await expect(page.getByRole('main')).toContainText('http_status')
  await button(page, 'Retry').click()

  await expect(page.getByText('“Pay” is blocked')).toBeVisible()
  await expect(step(page, 'Order')).toContainText(`${admin.name} retried it`)
  await button(page, 'No, send it again…').click()
  await expect(page.getByRole('dialog')).toContainText('may already have happened')
  expect(service.calls).toHaveLength(4)
  await page.getByLabel('Reason').fill('The bank has no record')
  await button(page, 'Send it again').click()
  await expect(step(page, 'Pay')).toContainText(/The bank has no record.*400/)

  await button(page, 'Skip…').click()
  await page.getByLabel('Output').fill('{ receipt')
  await page.getByLabel('Reason').fill('Paid by hand')
  await button(page, 'Skip step').click()
  await expect(page.getByRole('dialog')).toContainText('not valid JSON')
  await page.getByLabel('Output').fill('{ "receipt": "R-7" }')
  await button(page, 'Skip step').click()
  await expect(status(page)).toHaveText('Completed')
  await expect(step(page, 'Pay')).toContainText(/skipped it.*Paid by hand/)
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('R-7')

  await button(page, 'Erase…').click()
  await button(page, 'Erase request').click()
  await expect(page.getByText('No requests yet')).toBeVisible()
  expect((await studio.admin.send('GET', `/requests/${request.id}`)).status).toBe(404)
})

sharingTest(
  'a member sees why a request is blocked but not its detail, and can only withdraw',
  async ({ page, studio }) => {
    const member = await signInAsNew(page, studio, 'member')
    const file = draw({ check: named('Check', script('throw new Error("inner workings")')) }, ['start -> check'])
    await studio.admin.publish(file)
    const request = await member.api.start(file, {}, 30)
    expect(request.status).toBe('blocked')
    const { error } = (await studio.admin.steps(request))[1]
    expect(error.detail).toContain('inner workings')

    await page.goto(`${studio.url}/requests/${request.id}`)
    await expect(page.getByText('An operator can retry or skip this step')).toBeVisible()
    expect(await page.content()).not.toContain('inner workings')
    await expect(page.getByRole('main')).not.toContainText(error.code)
    await expect(page.getByRole('button', { name: /Retry|Skip|Cancel|Erase/ })).toHaveCount(0)
    await button(page, 'Withdraw my request…').click()
    await page.getByLabel('Reason').fill('No longer needed')
    await button(page, 'Withdraw request').click()
    await expect(step(page, 'End of the request')).toContainText(/withdrew the request.*No longer needed/)
  },
)

sharingTest('the inbox is live, takes an answer, and tells a latecomer who decided', async ({ page, studio }) => {
  const me = await signInAsNew(page, studio, 'member')
  const other = await studio.addUser('member')
  const ask = approval([me.email, other.email], { title: 'Buy {{ input.item }}' })
  const file = draw({ ask, done: end() }, ['start -> ask:approved -> done'])
  await studio.admin.publish(file)
  await expect(page.getByText('Nothing is waiting for you')).toBeVisible()
  const desk = await studio.admin.start(file, { item: '<i>a desk</i>' })
  const lamp = await studio.admin.start(file, { item: 'a lamp' })
  await other.api.taskOn(lamp)
  const task = page.getByRole('region', { name: 'Task' })

  await button(page, 'Buy <i>a desk</i>').click()
  await expect(task.getByRole('definition')).toHaveText('<i>a desk</i>')
  await expect(button(task, 'Send back')).toHaveCount(0)
  await task.getByLabel('Comment').fill('We have one')
  await button(task, 'Reject').click()
  expect((await studio.admin.settled(desk)).status).toBe('rejected')
  const { tasks } = await studio.admin.get(`/requests/${desk.id}/progress`)
  expect(tasks.find(({ decision }) => decision)).toMatchObject({ assignee: { id: me.id }, comment: 'We have one' })

  await button(page, 'Buy a lamp').click()
  // The other answer arrives while this one is on its way.
  await page.route('**/inbox?task=*', (route) => other.api.answer(lamp).then(() => route.continue()), { times: 1 })
  await button(task, 'Reject').click()
  await expect(page.getByText(`This task is closed. ${other.name} decided it.`)).toBeVisible()
  await expect(task).toContainText(`${other.name} decided it`)
  expect((await studio.admin.settled(lamp)).status).toBe('completed')

  await page.goto(`${studio.url}/requests/${desk.id}`)
  await expect(step(page, 'ask').locator('[data-status]')).toHaveText('Rejected')
  await button(page, 'Show graph').click()
  await expect(page.getByRole('region', { name: 'Graph' }).getByLabel('ask: Rejected')).toBeVisible()
})

test('loop protection never passes for success, and long lists come in pages', async ({ page, studio }) => {
  const plain = draw({ done: end() }, ['start -> done'], { name: 'Plain' })
  await studio.admin.publish(plain)
  for (let count = 0; count < 50; count++) await studio.admin.start(plain)
  const nodes = { again: mapper(), check: decision({ more: 'true' }), done: end() }
  const routes = ['start -> again -> check:more -> again', 'check:default -> done']
  await studio.admin.run(draw(nodes, routes, { name: 'Runaway' }))
  await signInAsNew(page, studio, 'admin')

  await page.goto(`${studio.url}/requests`)
  const rows = page.getByRole('list', { name: 'Requests' }).getByRole('listitem')
  await expect(rows).toHaveCount(50)
  await button(page, 'Show more').click()
  await expect(rows).toHaveCount(51)

  await page.getByLabel('Status').selectOption('failed')
  await button(page, 'Clear filters').click()
  await page.getByLabel('Search requests').fill('runaway')
  await expect(page).toHaveURL(`${studio.url}/requests?q=runaway`)
  await page.reload()
  await expect(rows).toHaveText([/Completed: stopped by loop protection/])

  await rows.getByRole('link').click()
  await expect(status(page)).toHaveText('Completed: stopped by loop protection')
  await expect(step(page, 'End of the request')).toContainText('stopped by loop protection')
  await expect(page.getByText('The latest 40 of 1001 steps')).toBeVisible()
  await button(page, 'List all steps').click()
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(50)
})
