import {
  approval,
  callback,
  decision,
  delay,
  draw,
  end,
  forEach,
  form,
  inside,
  mapper,
  merge,
  script,
  subworkflow,
} from '../../lib/workflow/testing/draw'
import { expect, expectAccessible, sharingTest, signInAsNew, test } from '../support/browser'

const step = (page, name) => page.getByRole('listitem', { name, exact: true })
const button = (page, name) => page.getByRole('button', { name, exact: true })
const graph = (page) => page.getByRole('region', { name: 'Graph' })
const node = (page, name) => graph(page).getByLabel(new RegExp(`^${name}: `))
const named = (name, drawn) => ({ ...drawn, name })
const numbers = (length) => Array.from({ length }, (_, index) => index + 1)
const open = (page, studio, request) => page.goto(`${studio.url}/requests/${request.id}`)

const runaway = (name) =>
  draw(
    {
      first: named('First', mapper()),
      again: named('Again', mapper()),
      check: decision({ more: 'true' }),
      done: end(),
    },
    ['start -> first -> again -> check:more -> again', 'check:default -> done'],
    { name },
  )

sharingTest(
  'a loop opens on its failed item, and leads to the next one however many there are',
  async ({ page, studio }) => {
    const body = {
      price: named('Price', mapper('item > 3 && item != 150 ? item.missing : item')),
      note: named('Note', mapper()),
    }
    const nodes = { lines: named('Check lines', forEach('input.lines')), ...inside('lines', body) }
    const file = draw(nodes, ['start -> lines:body -> price:failure -> note'])
    const request = await studio.admin.run(file, { lines: numbers(200) })
    await signInAsNew(page, studio, 'admin')
    await open(page, studio, request)
    const number = page.getByLabel('Number of the item')

    await expect(step(page, 'Check lines')).toContainText('200 of 200 done')
    await expect(number).toHaveValue('4')
    await expect(node(page, 'Price')).toHaveAccessibleName(/Failed/)
    await expectAccessible(page)
    await button(page, 'Previous item').click()
    await expect(step(page, 'Price')).toContainText('Completed')
    await expect(node(page, 'Note')).toHaveAccessibleName(/Not reached/)

    const shownBefore = await step(page, 'Price').getAttribute('id')
    await number.fill('150')
    await number.press('Enter')
    await expect(step(page, 'Price')).not.toHaveAttribute('id', shownBefore)
    await step(page, 'Price').getByRole('button').click()
    await expect(step(page, 'Price')).toContainText(/Output.*150/)
    await button(page, 'Next failed').click()
    await expect(number).toHaveValue('151')
    await expect(step(page, 'Price')).toContainText('Failed')
  },
)

sharingTest('blocked steps and tasks are found inside loops and sub-workflows', async ({ page, studio }) => {
  const me = await signInAsNew(page, studio, 'admin')
  const fields = [{ name: 'code', type: 'text', label: 'Code' }]
  const childNodes = {
    lines: named('Look up', script('if (input.line === 2) throw new Error("No such part")')),
    ask: named('Confirm', form([me.email], { fields })),
  }
  const child = draw(childNodes, ['start -> lines -> ask'], { name: 'Stock check' })
  await studio.admin.publish(child)
  const nodes = {
    lines: named('Check lines', forEach('[1, 2]')),
    ...inside('lines', { call: named('Stock', subworkflow(child, '{ line: item }')) }),
  }
  await open(page, studio, await studio.admin.run(draw(nodes, ['start -> lines:body -> call'], { name: 'Order' })))

  await expect(page.getByText('In Check lines › item 2 › Stock')).toBeVisible()
  await button(page, 'Go to task').click()
  await expect(page.getByLabel('Number of the item')).toHaveValue('1')
  await expect(node(page, 'Confirm')).toHaveAccessibleName(/Waiting/)
  await expect(step(page, 'Check lines')).not.toHaveAttribute('aria-current')
  await expectAccessible(page)
  await button(step(page, 'Confirm'), 'Submit').click()
  await expect(step(page, 'Check lines')).toContainText('1 of 2 done')

  await button(page, 'Go to step').click()
  await expect(node(page, 'Look up')).toHaveAccessibleName(/Blocked/)
  await button(page, 'Back to Order').click()
  await expect(node(page, 'Check lines')).toBeVisible()
  await button(page, 'Skip…').click()
  await button(page, 'Skip step').click()
  await expect(step(page, 'Look up')).toContainText('Skipped')
})

sharingTest(
  'a retried sub-workflow keeps its failed try, and a blocked loop is never skipped into its body',
  async ({ page, studio }) => {
    const child = draw({ boom: named('Boom', mapper('input.missing')) }, ['start -> boom'], {
      settings: { onError: 'fail' },
    })
    await studio.admin.publish(child)
    const nodes = {
      call: named('Call', subworkflow(child)),
      each: named('Each', forEach('input.missing')),
      ...inside('each', { one: mapper() }),
    }
    const request = await studio.admin.run(draw(nodes, ['start -> call -> each:body -> one']))
    await signInAsNew(page, studio, 'admin')
    await open(page, studio, request)

    await button(page, 'Retry').click()
    await expect(step(page, 'Call')).toContainText(/Try 1.*Boom.*Try 2.*Boom/)
    await button(page, 'Skip…').click()
    await button(page, 'Skip step').click()
    await expect(page.getByText('“Each” is blocked')).toBeVisible()
    await button(page, 'Skip…').click()
    await expect(page.getByLabel('Port').getByRole('option')).toHaveText(['out'])
  },
)

sharingTest('waits say what they wait for, and a lost race says who won', async ({ page, studio }) => {
  const nodes = {
    pause: named('Pause', delay({ duration: 'P1D' })),
    render: named('Render', callback('PT1H')),
    first: named('Either', merge('first')),
  }
  const file = draw(nodes, ['start -> pause -> first', 'start -> render -> first'])
  await studio.admin.publish(file)
  await signInAsNew(page, studio, 'admin')
  await open(page, studio, await studio.admin.start(file))

  await expect(step(page, 'Pause')).toContainText(/waits until .*\d/)
  await expect(step(page, 'Render')).toContainText(/times out .*\d/)
  const url = await page.getByLabel('Callback URL').inputValue()
  await page.request.post(`${url}/progress`, { data: { percent: 40, message: '<b>Page</b> 4', queue: 'fast' } })
  await expect(page.getByRole('progressbar')).toHaveAttribute('aria-valuenow', '40')
  await expect(step(page, 'Render')).toContainText(/<b>Page<\/b> 4.*queue.*fast/)
  await expectAccessible(page)
  await page.request.post(url, { data: {} })
  await expect(step(page, 'Pause')).toContainText('Another path reached Either first')
})

sharingTest('a send-back starts a pass, and a refusal keeps a join from running', async ({ page, studio }) => {
  const legal = await studio.addUser('member')
  const nodes = {
    draft: mapper(),
    legal: named('Legal', approval([legal.email])),
    other: mapper(),
    pay: named('Pay', mapper()),
    no: mapper(),
  }
  const routes = [
    'start -> draft -> legal:approved -> pay',
    'legal:sent_back -> draft',
    'legal:rejected -> no',
    'start -> other -> pay',
  ]
  const file = draw(nodes, routes)
  await studio.admin.publish(file)
  const request = await studio.admin.start(file)
  await legal.api.answer(request, 'send_back')
  await legal.api.answer(request, 'reject')
  await signInAsNew(page, studio, 'admin')
  await open(page, studio, request)

  await expect(page.getByText('Pass 2 · sent back by Legal')).toBeVisible()
  await expect(step(page, 'Pay')).toContainText(/Did not run.*Legal was rejected/)
  await expectAccessible(page)
})

test('admins are told of loop protection, and the graph counts every visit', async ({ page, studio }) => {
  await studio.admin.run(runaway('Runaway'))
  await signInAsNew(page, studio, 'admin')
  await page.getByRole('link', { name: 'Blocked 1' }).click()
  const alerts = page.getByRole('region', { name: 'Alerts' })
  await expect(alerts).toContainText('Came back too many times to “Again”')
  await expectAccessible(page)

  await alerts.getByRole('link').click()
  await expect(node(page, 'First')).toHaveAccessibleName(/Completed/)
  await expect(node(page, 'Again')).toContainText('500 visits')
  await page.goBack()
  await button(alerts, 'Dismiss').click()
  await expect(page.getByRole('link', { name: 'Blocked', exact: true })).toBeVisible()
})

test.describe('with a budget of 50 steps', () => {
  test.use({ studioEnv: { THROUGHLINE_MAX_STEPS: '50' } })

  test('a stopped request names the node of the sub-workflow, not its namesake', async ({ page, studio }) => {
    const child = runaway('Child')
    await studio.admin.publish(child)
    const request = await studio.admin.run(draw({ again: named('Namesake', subworkflow(child)) }, ['start -> again']))
    await signInAsNew(page, studio, 'admin')
    await open(page, studio, request)
    await expect(page.getByText('It had used up all its steps on reaching “Child › Again”')).toBeVisible()
  })
})
