import { approval, decision, draw, end, mapper, trigger } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible, PASSWORD, signIn, sharingTest as test } from '../support/browser'

const button = (page, name) => page.getByRole('button', { name, exact: true })
const region = (page, name) => page.getByRole('region', { name, exact: true })
const dialog = (page) => page.getByRole('dialog')

/** A purchase that its approver may shorten or send back, and of which they do not see the budget. */
async function purchases(studio) {
  const person = (name) => studio.addUser('member', { name, password: PASSWORD })
  const [requester, approver, chief] = await Promise.all(['Rita Moreno', 'Arun Patel', 'Chloe Dubois'].map(person))
  const terms = { title: 'Buy {{ input.item }}', timeout: 'PT20H', access: { budget: 'hidden', count: 'edit' } }
  const nodes = {
    start: {
      name: 'Request',
      ...trigger([
        { name: 'item', label: 'Item', type: 'text', required: true },
        { name: 'price', label: 'Price', type: 'money', currency: 'EUR' },
        { name: 'count', label: 'How many', type: 'number' },
        { name: 'budget', label: 'Budget', type: 'text' },
        { name: 'why', label: 'What for', type: 'long_text' },
      ]),
    },
    lookup: { ...mapper(), name: 'Look up the ledger', hidden: true },
    manager: { ...approval([approver.email], terms), name: 'Manager approves' },
    size: { ...decision({ large: 'input.price > 500' }), name: 'Over 500?' },
    chief: { ...approval([chief.email]), name: 'Finance signs off' },
    done: end(),
  }
  const routes = [
    'start -> lookup -> manager:approved -> size:large -> chief:approved -> done',
    'size:default -> done',
    'manager:sent_back -> start',
  ]
  const file = draw(nodes, routes, { name: 'Purchase', description: 'Equipment and furniture for your desk.' })
  await studio.admin.publish(file)
  async function buy(item, more = {}) {
    const request = await requester.api.start(file, { item, price: 900, count: 2, budget: 'secret-fund', ...more })
    return { ...request, task: await approver.api.taskOn(request) }
  }
  return { requester, approver, chief, buy }
}

const correct = (studio, { id }, values) => studio.admin.post(`/requests/${id}/correct`, { values, reason: 'A typo' })

test('the inbox is worked by keyboard and in bulk, and nothing is approved unseen', async ({ page, studio }) => {
  const { approver, buy } = await purchases(studio)
  const [desk, lamp, chair] = [await buy('a desk'), await buy('a lamp'), await buy('a chair')]
  await signIn(page, studio, approver)
  const rows = page.getByRole('list', { name: 'Tasks' }).getByRole('listitem')
  await expect(rows).toHaveText([/Buy a desk.*€900\.00.*Due in \d+ hours/, /a lamp/, /a chair/])

  await page.getByLabel('Kind of task').selectOption('form')
  await page.reload()
  await button(page, 'Clear filters').click()
  await expect(rows).toHaveCount(3)

  for (const key of ['j', 'x', 'ArrowDown', 'x']) await page.keyboard.press(key)
  await expect(page.getByText('2 selected')).toBeVisible()
  await correct(studio, lamp, { price: 9000 })
  await page.keyboard.press('a')
  await dialog(page).getByLabel('Comment').fill('Within budget')
  await expectAccessible(page)
  await button(page, 'Approve 2 tasks').click()
  await expect(dialog(page)).toContainText(/1 of 2 tasks approved.*a lamp.*was changed/)
  await button(dialog(page), 'Done').click()
  await expect(rows).toHaveText([/a lamp.*€9,000\.00/, /a chair/])
  expect(await approver.api.get(`/tasks/${desk.task.id}`)).toMatchObject({ comment: 'Within budget' })

  await button(page, 'Buy a chair').press('Enter')
  const task = region(page, 'Task')
  await task.getByLabel('How many').fill('1')
  await task.getByLabel('Comment').fill('One will do')
  await correct(studio, chair, { price: 1200 })
  await button(task, 'Approve').click()
  await expect(task).toContainText(/These are the new values.*€1,200\.00/)
  await expect(task.getByLabel('Comment')).toHaveValue('One will do')
  await expectAccessible(page)
  expect(await page.content()).not.toContain('secret-fund')

  await task.getByRole('heading').press('a')
  await expect(button(task, 'Approve')).toBeFocused()
  expect((await approver.api.get(`/tasks/${chair.task.id}`)).status).toBe('open')
  await page.keyboard.press('Enter')
  await expect(rows).toHaveText([/a lamp/])
  expect((await studio.admin.get(`/requests/${chair.id}`)).input).toMatchObject({ price: 1200, count: 1 })

  await page.clock.install({ time: Date.now() + 24 * 3_600_000 })
  await page.reload()
  await expect(rows).toHaveText([/Overdue/])
  const served = await page.request.get(`${studio.url}/requests/${lamp.id}`)
  expect(await served.text()).not.toMatch(/secret-fund|ledger/)
})

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true, colorScheme: 'dark' })

  test('a link leads to the task, which is sent back, filled in again and followed', async ({ page, studio }) => {
    const { requester, approver, buy } = await purchases(studio)
    const request = await buy('a desk', { why: 'The old one wobbles. '.repeat(20) })
    const link = `${studio.url}/inbox/${request.task.id}`
    await page.goto(link)
    await page.getByLabel('Email').fill(approver.email)
    await page.getByLabel('Password').fill(PASSWORD)
    await button(page, 'Sign in').click()
    await expect(page).toHaveURL(link)

    await expect(button(page, 'Send back')).toBeInViewport()
    await button(page, 'Send back').click()
    await expect(page.getByLabel('Comment')).toHaveAccessibleDescription('Say what should be changed')
    await expectAccessible(page)
    await page.getByLabel('Comment').fill('Which model?')
    await button(page, 'Send back').click()
    await expect(region(page, 'Task')).toContainText(/You sent back.*Which model\?/)
    const approversCookies = await page.context().cookies()

    await page.context().clearCookies()
    await signIn(page, studio, requester)
    await page.goto(link)
    await expect(page).toHaveURL(`${studio.url}/requests/${request.id}`)
    await page.goto(`${studio.url}/requests`)
    await page.getByRole('link', { name: 'Waits for you' }).click()
    await expect(region(page, 'Task')).toContainText(/Arun Patel sent this back.*Which model\?/)
    await expect(page.getByLabel('Item')).toHaveValue('a desk')
    await page.getByLabel('Item').fill('the oak desk')
    await page.reload()
    await expect(page.getByLabel('Item')).toHaveValue('the oak desk')
    await button(page, 'Submit').click()
    await expect(region(page, 'Task')).toContainText('You filled it in')

    await page.getByRole('link', { name: 'Progress and comments' }).click()
    await expect(page.getByRole('list', { name: 'Who has it' })).toContainText('Waiting for Arun Patel')
    const visits = page.getByRole('list', { name: 'Steps' }).getByRole('listitem', { name: 'Manager approves' })
    await expect(visits.locator('[data-status]')).toHaveText(['Sent back', 'Waiting'])
    await expect(region(page, 'Likely next')).toContainText(/Finance signs off.*Chloe Dubois.*completed/)
    await expect(region(page, 'Graph')).toHaveCount(0)
    await button(page, 'Nudge').click()
    await expect(page.getByRole('list', { name: 'Who has it' })).toContainText('reminded')
    await page.getByLabel('Write to everybody').fill('<b>Oak</b>, please')
    await button(page, 'Post').click()
    await expect(region(page, 'Discussion').getByRole('listitem')).toContainText('<b>Oak</b>, please')
    await expectAccessible(page)
    await button(page, 'Show graph').click()
    await expect(region(page, 'Graph')).toContainText('Manager approves')
    await expect(page.getByRole('main')).not.toContainText('ledger')

    await page.context().addCookies(approversCookies)
    await page.goto(link)
    await page.getByRole('link', { name: 'Go to your present task' }).click()
    await expect(page.getByRole('heading', { name: 'Buy the oak desk' })).toBeVisible()
  })
})

test('an admin corrects a value on the record, and gives an orphaned task to somebody else', async ({
  page,
  studio,
}) => {
  const { approver, buy } = await purchases(studio)
  const request = await buy('a desk')
  const deputy = await studio.addUser('member', { name: 'Dana Deputy' })
  await studio.admin.send('PATCH', `/users/${approver.id}`, { active: false })
  await signIn(page, studio, await studio.addUser('admin', { name: 'Ada Admin', password: PASSWORD }))

  await page.goto(`${studio.url}/blocked`)
  await page.getByRole('button', { name: /^Manager approves/ }).click()
  await button(page, 'Reassign the task of Arun Patel…').click()
  await dialog(page).getByRole('combobox').fill('Dana')
  await page.getByRole('option', { name: /Dana Deputy/ }).click()
  await button(page, 'Reassign task').click()
  await deputy.api.answer(request)

  await page.goto(`${studio.url}/requests/${request.id}`)
  await button(page, 'Correct…').click()
  await dialog(page).getByLabel('Reason').fill('The quote was wrong')
  await dialog(page).getByLabel('Price').fill('lots')
  await button(page, 'Correct values').click()
  await expect(dialog(page).getByLabel('Price')).toHaveAttribute('aria-invalid', 'true')
  await dialog(page).getByLabel('Price').fill('950')
  await button(page, 'Correct values').click()
  await expect(region(page, 'History of the request')).toContainText(/Ada Admin.*€900\.00.*€950\.00.*quote was wrong/)
  await expect(region(page, 'Submitted values')).toContainText('€950.00')
  await button(page, 'on these values').click()
  await expect(dialog(page)).toContainText(/Dana Deputy approved for Arun Patel.*€900\.00/)
})
