// The product's main job, from a fresh installation to a restart, done in the browser alone.
import { expect, PASSWORD, test } from '../support/browser'
import {
  addAssignee,
  addField,
  connect,
  dragFromPalette,
  expectSaved,
  nodeOn,
  publish,
  rollBack,
  selectNode,
  setting,
  typeCode,
  writeExpression,
} from '../support/editor'
import { outsideService } from '../support/outside-service'

const EMAIL = 'maya@example.test'

const navigate = (page, name) => page.getByRole('navigation').getByRole('link', { name }).first().click()
const expectStatus = (page, status) =>
  expect(page.getByRole('status', { name: 'Status of the request' })).toHaveText(status)
const step = (page, name) => page.getByRole('list', { name: 'Steps' }).getByRole('listitem', { name })
const result = (page) => page.getByRole('region', { name: 'Result' })

async function setUp(page, studio) {
  await expect.poll(() => studio.setupLink).toBeDefined()
  await page.goto(studio.setupLink)
  await page.getByLabel('Name').fill('Maya Okafor')
  await page.getByLabel('Email').fill(EMAIL)
  await page.getByLabel('Password').fill(PASSWORD)
  await page.getByRole('button', { name: 'Create admin account' }).click()
  await page.waitForURL('**/workflows')
}

/** Gives the address of the request's Progress Path. */
async function submit(page) {
  await page.getByRole('button', { name: 'Submit request' }).click()
  await page.waitForURL('**/requests/*')
  return page.url()
}

async function approveInInbox(page, title) {
  await navigate(page, /Inbox/)
  await page.getByRole('list', { name: 'Tasks' }).getByRole('button', { name: title }).click()
  const task = page.getByRole('region', { name: 'Task' })
  await task.getByLabel('Comment').fill('Within budget.')
  await task.getByRole('button', { name: 'Approve' }).click()
  await expect(page.getByRole('list', { name: 'Tasks' }).getByRole('button', { name: title })).toBeHidden()
}

test.describe('with a service of their own', () => {
  test.use({ studioEnv: { THROUGHLINE_ADMIN_KEY: '' } })

  test('someone draws a workflow, publishes it, follows a request, unblocks it, rolls back and restarts', async ({
    page,
    context,
    studio,
  }) => {
    test.slow()
    let isBankUp = false
    const bank = await outsideService(() => (isBankUp ? { json: { reference: 'TX-42' } } : { status: 500 }))
    const claim = async (amount) => {
      await page.goto(`${studio.url}/start/expense-claim`)
      await page.getByLabel('Amount').fill(String(amount))
      return submit(page)
    }

    await test.step('make the admin account, and draw on an empty canvas', async () => {
      await setUp(page, studio)
      await page.getByRole('button', { name: 'Start from scratch' }).click()
      await page.waitForURL('**/workflows/*')
      await navigate(page, 'Workflows')
      await page.getByRole('button', { name: 'New workflow' }).click()
      await page.getByRole('dialog').getByLabel('Name').fill('Expense claim')
      await page.getByRole('button', { name: 'Create workflow' }).click()
      await page.waitForURL('**/workflows/expense-claim')

      await dragFromPalette(page, 'Trigger', { x: 400, y: 70 })
      await addField(page, { label: 'Amount', type: 'Number', required: true })
      await dragFromPalette(page, 'Function', { x: 400, y: 185 })
      await typeCode(page, 'export function execute({ input }) {\n  return { cents: input.amount * 100 }\n}')
      await dragFromPalette(page, 'Decision', { x: 400, y: 305 })
      await writeExpression(page, 'Condition', 'input.amount > 500')
      await dragFromPalette(page, 'Approval', { x: 220, y: 440 })
      await addAssignee(page, EMAIL)
      await setting(page, 'Title').fill('Claim of {{ input.amount }}')
      await page.getByLabel(/requester/i).check()
      await dragFromPalette(page, 'Action', { x: 480, y: 575 })
      await setting(page, 'Method').selectOption('POST')
      await setting(page, 'URL').fill(`${bank.url}/payments`)
      await writeExpression(page, 'Body', 'steps.function')
      await dragFromPalette(page, 'End', { x: 480, y: 700 })
      await writeExpression(page, 'Output', '"first edition " + steps.action.body.reference')

      await connect(page, 'start', 'out', 'function')
      await connect(page, 'function', 'out', 'decision')
      await connect(page, 'decision', 'yes', 'approval')
      await connect(page, 'decision', 'default', 'action')
      await connect(page, 'approval', 'approved', 'action')
      await connect(page, 'action', 'out', 'end')
      expect(await publish(page)).toBe(1)
    })

    await test.step('a large claim waits for approval, and its Progress Path follows without a reload', async () => {
      await claim(900)
      await expect(step(page, 'Approval')).toContainText('Waiting')
      await expect(nodeOn(page, 'approval')).toContainText('Waiting')

      const otherTab = await context.newPage()
      await otherTab.goto(studio.url)
      await approveInInbox(otherTab, /Claim of 900/)
      await otherTab.close()

      await expectStatus(page, 'Blocked')
      await expect(step(page, 'Approval')).toContainText('Within budget.')
      await expect(step(page, 'Action')).toContainText('The service answered 500')
      await expect(nodeOn(page, 'action')).toContainText('Blocked')
    })

    await test.step('the admin retries the call, and the request completes', async () => {
      isBankUp = true
      await page.getByRole('button', { name: 'Retry' }).click()
      await expectStatus(page, 'Completed')
      await expect(result(page)).toContainText('first edition TX-42')
      await expect(nodeOn(page, 'end')).toContainText('Completed')
      expect(bank.calls.map(({ body }) => body)).toEqual(['{"cents":90000}', '{"cents":90000}'])
    })

    const onSecondVersion =
      await test.step('a request starts on a second version, which is then rolled back', async () => {
        await page.goto(`${studio.url}/workflows/expense-claim`)
        await selectNode(page, 'end')
        await writeExpression(page, 'Output', '"second edition"')
        await expectSaved(page)
        expect(await publish(page)).toBe(2)
        const address = await claim(700)
        await page.goto(`${studio.url}/workflows/expense-claim`)
        await rollBack(page, 1)
        return address
      })

    await test.step('after a power cut it is all there, and each request is on its own version', async () => {
      await studio.restart('SIGKILL')
      expect(studio.setupLink).toBeUndefined()
      await claim(20)
      await expect(result(page)).toContainText('first edition')
      await expect(step(page, 'Approval')).toBeHidden()

      await approveInInbox(page, /Claim of 700/)
      await page.goto(onSecondVersion)
      await expect(result(page)).toContainText('second edition')
      await navigate(page, 'Requests')
      await expect(page.getByRole('main').getByRole('link', { name: /Expense claim/ })).toHaveCount(3)
    })
  })
})

test.describe('with every setting at its default', () => {
  test.use({ studioEnv: { THROUGHLINE_ADMIN_KEY: '', THROUGHLINE_ALLOW_HOSTS: '' } })

  test("one person walks through the example, as the README's first five minutes say", async ({ page, studio }) => {
    await setUp(page, studio)
    await page.getByRole('button', { name: 'Open the example' }).click()
    await page.waitForURL('**/workflows/purchase-request')
    await publish(page, { leaveBy: 'Open form' })
    await page.getByLabel('What do you need?').fill('Two standing desks')
    await page.getByLabel('Amount').fill('2500')
    await page.getByLabel('Simulate a supplier outage').check()
    const progressPath = await submit(page)

    await approveInInbox(page, /Buy Two standing desks for 3000/)
    await page.goto(progressPath)
    await expectStatus(page, 'Blocked')
    await expect(nodeOn(page, 'order')).toContainText('Blocked')
    if (process.env.UPDATE_SCREENSHOTS)
      await page.screenshot({ path: 'docs/images/progress-path.png', animations: 'disabled' })

    await page.getByRole('button', { name: 'Retry' }).click()
    await expectStatus(page, 'Completed')
    await expect(result(page)).toContainText('PO-')
  })
})
