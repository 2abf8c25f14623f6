import { action, decision, draw, end, mapper, script, trigger, update } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible } from '../support/browser'
import {
  addRow,
  compare,
  nodeOn,
  openDraft,
  panel,
  savedDraft,
  selectNode,
  setting,
  authorTest as test,
  typeCode,
} from '../support/editor'

const fields = [
  { name: 'amount', label: 'Amount', type: 'number', required: true },
  { name: 'team', label: 'Team', type: 'choice', options: ['Sales', 'R&D "North"'], required: true },
  { name: 'tip', type: 'number' },
]
const order = (nodes, route, extra = {}) =>
  draw(
    { start: trigger(fields), cart: { ...mapper('{ lines: [{ sku: "A 1", price: 2.5 }] }'), name: 'Cart' }, ...nodes },
    [`start -> cart -> ${route}`],
    extra,
  )
const configs = async (page, studio, { key }) =>
  Object.fromEntries((await savedDraft(page, studio, key)).nodes.map(({ id, config }) => [id, config]))
const press = (page, name) => panel(page).getByRole('button', { name }).click()
const dataRow = (page, name) => page.getByRole('treeitem', { name })

test('references follow a renamed node, field or variable, and one undo takes a rename back', async ({
  page,
  studio,
}) => {
  const nodes = {
    add: update('sum', 'add', 'input.amount + steps.cart.lines.length'),
    run: script('const { amount } = input\nreturn [amount, vars.sum, steps.cart, "steps.cart"]'),
    done: end('[input.team, input[vars.sum]]'),
  }
  const file = order(nodes, 'add -> run -> done', { vars: { sum: 0 } })
  await openDraft(page, studio, file)
  await setting(page, 'Name', 'Variable 1').fill('total')
  await selectNode(page, 'cart')
  await setting(page, 'Id').fill('basket')
  await selectNode(page, 'start')
  await panel(page).getByRole('group', { name: 'Field 1' }).getByRole('button', { expanded: false }).click()
  // On its way, the name is that of another field.
  await setting(page, 'Name', 'Field 1').fill('')
  await page.keyboard.type('teamCost\n')
  await expect(page.getByText('In "done", the output reads by a computed key.')).toBeVisible()

  expect(await configs(page, studio, file)).toMatchObject({
    add: { set: [{ name: 'total', value: 'input.teamCost + steps.basket.lines.length' }] },
    run: script('const { teamCost: amount } = input\nreturn [amount, vars.total, steps.basket, "steps.cart"]').config,
    done: { output: '[input.team, input[vars.total]]' },
  })
  await page.keyboard.press('ControlOrMeta+z')
  await expect(setting(page, 'Name', 'Field 1')).toHaveValue('amount')
  expect((await configs(page, studio, file)).add.set[0].value).toBe('input.amount + steps.basket.lines.length')
})

test('the wide view puts fields into settings, completes them and shows what they give', async ({ page, studio }) => {
  const file = order({ call: action({ method: 'POST', url: 'https://a.example/' }), done: end() }, 'call -> done')
  await openDraft(page, studio, file)
  await nodeOn(page, 'call').dblclick()
  await expect(page.getByRole('treeitem').first()).toContainText('Cart')

  await dataRow(page, /^team/).click()
  await expect(setting(page, 'URL')).toBeFocused()
  await expect(panel(page).locator('[data-result]')).toContainText('https://a.example/Sales')
  await page.keyboard.type('?n={{ steps.cart.lines.map(line => line.')
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([/^sku/, /^price/])
  await expect(page.getByRole('combobox', { name: 'URL' })).toBeFocused()
  await expectAccessible(page)
  await page.keyboard.press('Enter')
  await page.keyboard.type(').jo')
  await page.keyboard.press('Tab')
  await expect(setting(page, 'URL')).toHaveValue(
    'https://a.example/{{ input.team }}?n={{ steps.cart.lines.map(line => line.sku).join() }}',
  )

  await dataRow(page, /^amount/).dragTo(panel(page).getByRole('button', { name: 'Add row' }))
  await addRow(page, 'Body', 'unit price', 'steps.cart.lines[0].price')
  await press(page, 'Next node')
  await page.getByLabel('Search the data').fill('call status')
  await expect(page.getByRole('treeitem')).toHaveCount(1)
  await page.getByRole('tree').press('Enter')
  await page.keyboard.press('Escape')
  await expect(page.getByRole('tree')).toBeHidden()
  await expect(setting(page, 'Id')).toHaveValue('done')

  expect(await configs(page, studio, file)).toMatchObject({
    call: { body: '{\n  amount: input.amount,\n  "unit price": steps.cart.lines[0].price,\n}' },
    done: { output: '{ status: steps.call.status }' },
  })
})

test('a condition is built of rows, and switches to an expression and back', async ({ page, studio }) => {
  await openDraft(page, studio, order({ pick: decision({ large: '' }), done: end() }, 'pick:large -> done'))
  await selectNode(page, 'pick')
  await compare(page, 'input.tip', 'is more than', '')
  await page.getByRole('button', { name: '2 problems' }).click()
  await page.getByRole('button', { name: /In "pick", the condition of rule "large" does not parse/ }).click()
  await expect(setting(page, 'Value')).toBeFocused()
  await page.keyboard.type('9007199254740993')

  await press(page, 'Add comparison')
  await page.keyboard.type('inp\n.te\n')
  await setting(page, 'Value', 'Comparison 2').selectOption('R&D "North"')
  await panel(page).getByRole('radio', { name: 'Any of' }).click()
  await expect(panel(page).locator('[data-result]')).toContainText('false')
  await press(page, 'Use an expression')
  await expect(setting(page, 'Condition')).toHaveValue(
    '(input.tip ?? 0) > 9007199254740993 || input.team == "R&D \\"North\\""',
  )

  await setting(page, 'Condition').fill('!(input.amount > 1)')
  await press(page, 'Use the builder')
  await expect(page.getByText('This expression does not fit the builder')).toBeVisible()
  await setting(page, 'Condition').fill('input.amount <= 0.10')
  await press(page, 'Use the builder')
  await expect(setting(page, 'Operator')).toHaveValue('<=')
  await expect(setting(page, 'Value')).toHaveValue('0.10')
})

test("a script knows the types of the node's data", async ({ page, studio }) => {
  await openDraft(page, studio, order({ run: script('return 1') }, 'run'))
  await selectNode(page, 'run')
  await typeCode(
    page,
    'export function execute({ input, steps }) {\nreturn [input.amount, steps.cart.lines[0].prize,\n]}',
  )
  await press(page, 'Add types')
  await expect(panel(page).locator('.squiggly-error')).toHaveCount(1)
  await panel(page).locator('.view-lines').click()
  for (const key of ['ControlOrMeta+End', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key)
  await page.keyboard.type('input.')
  await expect(page.locator('.suggest-widget')).toContainText('team')
})

test('on a phone the canvas has the screen, and the panes are tabs', async ({ page, studio }) => {
  await page.setViewportSize({ width: 375, height: 700 })
  await openDraft(page, studio, order({ done: end() }, 'done'))
  await nodeOn(page, 'done').click()
  expect((await panel(page).boundingBox()).height).toBeLessThan(80)
  await press(page, 'Open the wide view')
  await panel(page).getByRole('radio', { name: 'Data in' }).click()
  await dataRow(page, /^amount/).click()
  await expect(setting(page, 'Value', 'Row 1')).toHaveValue('input.amount')
  await expect(setting(page, 'Name', 'Row 1')).toBeFocused()
})
