import { blankWorkflow } from '../../lib/workflow/file'
import { decision, draw, end } from '../../lib/workflow/testing/draw'
import { expect } from '../support/browser'
import {
  addAssignee,
  addField,
  edgeOn,
  openDraft,
  panel,
  pick,
  savedDraft,
  selectNode,
  setting,
  authorTest as test,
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
  await panel(page).getByRole('button', { name: 'Move up' }).click()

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
  await fill('Body', '{ a: 1 }')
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
  await fill('Condition', 'input.amount > 1')
  await press('Add rule')
  await page.keyboard.type('small')
  await fill('Condition', 'true', 'Rule 2')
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
  await fill('Value', '[vars.total]')
  await press('Add End')
  await choose('Status', 'failed')
  await fill('Output', 'steps.mapper')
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
