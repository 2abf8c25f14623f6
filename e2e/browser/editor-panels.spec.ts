import { blankWorkflow } from '../../lib/workflow/file'
import {
  callback,
  decision,
  delay,
  draw,
  end,
  forEach,
  form,
  inside,
  mapper,
  repeatWhile,
  subworkflow,
  sync,
  trigger,
} from '../../lib/workflow/testing/draw'
import { expect, expectAccessible } from '../support/browser'
import {
  addAssignee,
  addField,
  edgeOn,
  nodeOn,
  openDraft,
  openEditor,
  panel,
  pick,
  publish,
  savedDraft,
  selectNode,
  setting,
  authorTest as test,
  writeExpression,
} from '../support/editor'

test('every setting of every kind is set through its form', async ({ page, studio, author }) => {
  await openDraft(page, studio, blankWorkflow('all', 'All'))
  const press = (name) => page.getByRole('button', { name, exact: true }).click()
  const fill = (label, text, card) => setting(page, label, card).fill(text)
  const choose = (label, value, card) => setting(page, label, card).selectOption(value)

  await fill('Workflow name', 'Everything')
  await press('Add variable')
  await page.keyboard.type('total')
  await fill('First value', '9007199254740993')
  await choose('When a step fails', 'fail')
  await choose('When loop protection trips', 'block')

  await press('Add Trigger')
  await addField(page, { label: 'Amount', type: 'Number', required: true })
  await fill('Minimum', '0')
  await fill('Maximum', '9.5')
  await fill('Help text', 'Before tax')
  await addField(page, { label: 'Cost centre', type: 'Choice' })
  await setting(page, 'Choices').pressSequentially('Sales team\nIT')
  await setting(page, 'Drag, or move with the arrow keys', 'Field 2').press('ArrowUp')

  await press('Add Approval')
  await addAssignee(page, author.name)
  await addAssignee(page, 'group:finance')
  await choose('Rule', 'count')
  await fill('Approvals needed', '3')
  await fill('Title', 'Pay ')
  await pick(page, panel(page).getByRole('button', { name: 'Insert data' }).last(), 'amount')
  await expect(setting(page, 'Title')).toBeFocused()
  await setting(page, 'Time limit').pressSequentially('1.5')
  await setting(page, 'Requesters may approve their own request').check()

  await press('Add Action')
  await choose('Method', 'POST')
  await fill('URL', 'https://service.example/pay')
  await writeExpression(page, 'Body', '{ a: 1 }')
  await press('Add header')
  await page.keyboard.type('X-Centre')
  await fill('Value', '{{ input.costCentre }}', 'Header 1')
  await fill('Time limit', '2')
  await choose('Unit of time limit', 'minutes')
  await fill('Retries', '3')
  await fill('Wait before a retry', '0.5')
  await setting(page, 'Safe to repeat').check()

  await press('Add Function')
  await fill('Time limit', '10')
  await fill('Retries', '1')
  await press('Add Decision')
  await writeExpression(page, 'Condition', 'input.amount > 1')
  await press('Add rule')
  await page.keyboard.type('small')
  await writeExpression(page, 'Condition', 'true', 'Rule 2')
  await choose('If several rules match', 'all')
  await press('Add Branch')
  await fill('Paths at once', '2')
  await press('Add Merge')
  await choose('Go on when', 'first')
  await press('Add Update')
  await choose('Variable', 'total')
  await choose('Operation', 'add')
  await fill('Value', 'input.amount')
  await press('Add Mapper')
  await writeExpression(page, 'Value', '[vars.total]')
  await press('Add End')
  await choose('Status', 'failed')
  await writeExpression(page, 'Output', 'steps.mapper')
  await press('Add Stop')
  await fill('Node name', 'Enough')

  const draft = await savedDraft(page, studio, 'all')
  expect(draft).toMatchObject({ name: 'Everything', settings: { onError: 'fail', onRunaway: 'block' } })
  expect((await studio.admin.send('GET', '/workflows/all')).text).toContain('"vars":{"total":9007199254740993}')
  expect(draft.nodes.at(-1).name).toBe('Enough')
  expect(Object.fromEntries(draft.nodes.map(({ id, config }) => [id, config]))).toEqual({
    start: {
      fields: [
        { name: 'costCentre', label: 'Cost centre', type: 'choice', options: ['Sales team', 'IT'] },
        { name: 'amount', label: 'Amount', type: 'number', required: true, min: 0, max: 9.5, help: 'Before tax' },
      ],
    },
    approval: {
      assignees: [author.email, 'group:finance'],
      rule: 3,
      title: 'Pay {{ input.amount }}',
      timeout: 'PT36H',
      allowRequester: true,
    },
    action: {
      method: 'POST',
      url: 'https://service.example/pay',
      body: '{ a: 1 }',
      headers: { 'X-Centre': '{{ input.costCentre }}' },
      timeout: 'PT2M',
      retries: 3,
      retryDelay: 'PT0.5S',
      repeatable: true,
    },
    function: { code: expect.stringContaining('execute'), timeout: 'PT10S', retries: 1 },
    decision: {
      mode: 'all',
      rules: [
        { port: 'yes', when: 'input.amount > 1' },
        { port: 'small', when: 'true' },
      ],
    },
    branch: { concurrency: 2 },
    merge: { mode: 'first' },
    update: { set: [{ name: 'total', op: 'add', value: 'input.amount' }] },
    mapper: { value: '[vars.total]' },
    end: { status: 'failed', output: 'steps.mapper' },
    stop: {},
  })
})

test("a rule keeps its edges while it is retyped, even through another port's name", async ({ page, studio }) => {
  const file = draw({ pick: decision({ a: 'true', big: 'false' }), one: end(), two: end() }, [
    'start -> pick:a -> one',
    'pick:big -> two',
  ])
  await openDraft(page, studio, file)
  await selectNode(page, 'pick')
  await setting(page, 'Port', 'Rule 1').fill('')
  await page.keyboard.type('bigger')
  await expect(edgeOn(page, 'pick', 'bigger', 'one')).toBeAttached()
  expect((await savedDraft(page, studio, file.key)).edges.slice(1)).toEqual([
    { from: 'pick', port: 'bigger', to: 'one' },
    { from: 'pick', port: 'big', to: 'two' },
  ])
})

/** By keyboard, since the middle of a container belongs to the nodes inside it. */
async function choose(page, id) {
  await nodeOn(page, id).press('Enter')
  await expect(setting(page, 'Id')).toHaveValue(id)
}

test('loops, sync blocks, waits and admission are set through their forms', async ({ page, studio }) => {
  const nodes = {
    ask: form(),
    each: forEach(''),
    again: repeatWhile(''),
    block: sync(),
    pause: delay({ duration: 'PT1H' }),
    hook: callback(),
  }
  const file = draw(nodes, ['start -> ask -> each -> again', 'start -> block -> pause -> hook'])
  await openDraft(page, studio, file)
  const fill = (label, text) => setting(page, label).fill(text)

  await expect(setting(page, 'Requests at once')).toBeHidden()
  await setting(page, 'Limit how many requests run at once').check()
  await fill('Requests at once', '')
  await expect(setting(page, 'Requests at once')).toHaveAccessibleDescription('Set this, or the limit per key.')
  await fill('Requests at once', '5')
  await fill('At once per key', '2')
  await fill('Key', 'input.customer')
  await fill('Priority', '1')
  await fill('Queue size', '50')
  await fill('Queue size per key', '0')
  await expectAccessible(page)

  await choose(page, 'ask')
  await addAssignee(page, 'group:finance')
  await fill('Title', 'Details')
  await fill('Time limit', '2')
  await addField(page, { label: 'Code' })
  await choose(page, 'each')
  await fill('Items', '[1, 2]')
  await fill('Collect', 'item')
  await fill('Items at once', '1')
  await fill('Maximum items', '20')
  await choose(page, 'again')
  await writeExpression(page, 'Condition', 'index < 2')
  await setting(page, 'Check it').selectOption('after')
  await fill('Maximum iterations', '7')
  await choose(page, 'block')
  await fill('Time budget', '5')
  await setting(page, 'Fail when a node inside fails').uncheck()
  await choose(page, 'pause')
  await setting(page, 'Wait').selectOption('until')
  await fill('Until', 'input.day')
  await choose(page, 'hook')
  await fill('Time limit', '1')
  await expect(panel(page).getByText("callbacks.hook + '/progress'")).toBeVisible()
  await expectAccessible(page)

  const draft = await savedDraft(page, studio, file.key)
  expect(draft.settings.admission).toEqual({
    limit: 5,
    limitPerKey: 2,
    key: 'input.customer',
    priority: '1',
    queueLimit: 50,
    queueLimitPerKey: 0,
  })
  expect(Object.fromEntries(draft.nodes.map(({ id, config }) => [id, config]))).toEqual({
    start: {},
    ask: {
      assignees: ['ada@example.test', 'group:finance'],
      title: 'Details',
      timeout: 'P2D',
      fields: [{ name: 'code', label: 'Code', type: 'text' }],
    },
    each: { items: '[1, 2]', collect: 'item', concurrency: 1, maxIterations: 20 },
    again: { condition: 'index < 2', check: 'after', maxIterations: 7 },
    block: { timeout: 'PT5S', failOnError: false },
    pause: { until: 'input.day' },
    hook: { timeout: 'P1D' },
  })
})

test('an expression is offered what it can read, inside a loop and around it', async ({ page, studio }) => {
  const nodes = {
    block: sync(),
    ...inside('block', { synced: mapper() }),
    each: forEach('[1]'),
    ...inside('each', { inner: mapper() }),
    after: mapper(),
    hook: callback(),
  }
  await openDraft(
    page,
    studio,
    draw(nodes, ['start -> block -> each -> after -> hook', 'block:body -> synced', 'each:body -> inner']),
  )
  async function offered(id, place = 0) {
    // Enter on the node that is selected already would open the wide view.
    if (place === 0) await choose(page, id)
    await panel(page).getByRole('button', { name: 'Insert data' }).nth(place).click()
    await expect(page.getByRole('listbox')).toBeVisible()
    const sources = await page.getByRole('listbox').locator('.font-mono').allTextContents()
    await page.keyboard.press('Escape')
    await expect(panel(page).getByRole('button', { name: 'Insert data' }).nth(place)).toBeFocused()
    return sources.filter((source) => !/^(input|request|callbacks$|steps.each.results.)/.test(source)).sort()
  }

  expect(await offered('inner')).toEqual(['callbacks.hook', 'index', 'item', 'steps.synced'])
  expect(await offered('each')).toEqual(['callbacks.hook', 'steps.synced'])
  expect(await offered('each', 1)).toEqual(['callbacks.hook', 'index', 'item', 'steps.inner', 'steps.synced'])
  expect(await offered('after')).toEqual(['callbacks.hook', 'steps.each', 'steps.each.results', 'steps.synced'])
})

test('a caller keeps its version of a sub-workflow, and says so, until it is published again', async ({
  page,
  studio,
}) => {
  const amount = { name: 'amount', type: 'number', required: true }
  const child = draw({ start: trigger([amount, { name: 'note', type: 'text' }]), done: end('1') }, ['start -> done'], {
    name: 'Credit check',
  })
  const nodes = { start: trigger([amount]), call: subworkflow({ key: '' }), done: end('steps.call') }
  const parent = draw(nodes, ['start -> call -> done'], { name: 'Order' })
  const result = async () => (await studio.admin.start(parent, { amount: 3 }, 30)).output
  const dialog = page.getByRole('dialog')

  await openDraft(page, studio, parent)
  await choose(page, 'call')
  await studio.admin.publish(child)
  await page.evaluate(() => dispatchEvent(new Event('focus')))
  await setting(page, 'Workflow').selectOption({ label: 'Credit check' })
  await expect(panel(page).getByRole('region', { name: 'Called version' })).toContainText(
    /version 1.*amountNumber, required/,
  )
  await panel(page).getByRole('button', { name: 'Start from its fields' }).click()
  await expect(setting(page, 'Value', 'Row 1')).toHaveValue('input.amount')
  await expect(setting(page, 'Name', 'Row 2')).toHaveValue('note')
  await expectAccessible(page)
  await publish(page)

  await panel(page).getByRole('link', { name: 'Open Credit check' }).click()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Credit check')
  await choose(page, 'done')
  await writeExpression(page, 'Output', '2')
  await page.getByRole('button', { name: 'Publish', exact: true }).click()
  await dialog.getByRole('button', { name: 'Publish' }).click()
  await expect(dialog.getByRole('listitem')).toHaveText('OrderUses version 1')
  await expectAccessible(page)
  await dialog.getByRole('link', { name: 'Order' }).click()
  await expect(page.getByRole('button', { name: 'Updates available' })).toBeVisible()
  expect(await result()).toBe(1)

  await page.goto(`${studio.url}/workflows`)
  await expect(page.getByRole('listitem').filter({ hasText: 'Updates available' })).toContainText('Order')
  await openEditor(page, studio, parent.key)
  await page.getByRole('button', { name: 'Publish', exact: true }).click()
  await expect(dialog.getByRole('listitem')).toHaveText('Credit checkFrom version 1 to 2')
  await dialog.getByRole('button', { name: 'Publish' }).click()
  await dialog.getByRole('button', { name: 'Done' }).click()
  await expect(page.getByRole('button', { name: 'Updates available' })).toBeHidden()
  expect(await result()).toBe(2)
})

test('Publish checks against what is published at that moment', async ({ page, studio }) => {
  const child = draw({ done: end() }, ['start -> done'])
  await openDraft(page, studio, draw({ call: subworkflow(child) }, ['start -> call']))
  await expect(page.getByRole('button', { name: '1 problem', exact: true })).toBeVisible()
  await studio.admin.publish(child)
  expect(await publish(page)).toBe(1)
})
