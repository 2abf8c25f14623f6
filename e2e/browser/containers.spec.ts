import { blankWorkflow } from '../../lib/workflow/file'
import { approval, draw, end, forEach, inside, mapper, sync } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible } from '../support/browser'
import {
  addField,
  canvas,
  connect,
  drag,
  dragFromPalette,
  dragFromPort,
  dropInto,
  edgeOn,
  gripOf,
  groundOf,
  middleOf,
  nodeOn,
  openDraft,
  paletteItem,
  publish,
  savedDraft,
  selectNode,
  setting,
  authorTest as test,
  writeExpression,
} from '../support/editor'

const parentsIn = ({ nodes }) => Object.fromEntries(nodes.flatMap(({ id, parent }) => (parent ? [[id, parent]] : [])))
const undo = (page) => page.getByRole('button', { name: 'Undo' })

const nested = () =>
  draw(
    {
      ask: approval(),
      loop: forEach('[1, 2]'),
      ...inside('loop', { block: sync(), ...inside('block', { first: mapper(), second: mapper() }) }),
      done: end(),
    },
    ['start -> ask:approved -> loop -> done', 'loop:body -> block:body -> first -> second'],
  )

test('a loop and a sync block drawn on an empty canvas run to the right result', async ({ page, studio }) => {
  await openDraft(page, studio, blankWorkflow('prices', 'Prices'))
  await dragFromPalette(page, 'Trigger', { x: 300, y: 60 })
  await addField(page, { label: 'Price', type: 'Number', required: true })
  await dragFromPalette(page, 'For Each', { x: 300, y: 250 })
  await expect(nodeOn(page, 'for_each')).toContainText('Drop a node here')
  await setting(page, 'Items').fill('[1, 2, 3]')
  await setting(page, 'Collect').fill('steps.mapper_2')
  await dropInto(page, 'Sync block', 'for_each')
  await dropInto(page, 'Mapper', 'sync')
  await writeExpression(page, 'Value', 'item * input.price')

  await dragFromPalette(page, 'Mapper', { x: 700, y: 200 })
  await writeExpression(page, 'Value', 'steps.mapper + 1')
  await drag(page, await middleOf(nodeOn(page, 'mapper_2')), await groundOf(page, 'sync'))
  await expect(setting(page, 'Inside').locator(':checked')).toHaveText('Sync block')
  await dragFromPalette(page, 'End', { x: 300, y: 730 })
  await writeExpression(page, 'Output', '{ prices: steps.for_each.results.join(" + ") }')
  await connect(page, 'start', 'out', 'for_each')
  await connect(page, 'mapper', 'out', 'mapper_2')
  await connect(page, 'for_each', 'out', 'end')
  expect(parentsIn(await savedDraft(page, studio, 'prices'))).toEqual({
    sync: 'for_each',
    mapper: 'sync',
    mapper_2: 'sync',
  })

  await publish(page, { leaveBy: 'Open form' })
  await page.getByLabel('Price').fill('10')
  await page.getByRole('button', { name: 'Submit request' }).click()
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('11 + 21 + 31')
  await expect(nodeOn(page, 'for_each')).toContainText('3 of 3')
  await expect(edgeOn(page, 'for_each', 'body', 'sync').locator('[data-tone=strong]')).toBeAttached()
})

test('one undo takes back dragging a node out, and moving or deleting a container', async ({ page, studio }) => {
  const file = nested()
  await openDraft(page, studio, file)
  const home = await middleOf(nodeOn(page, 'first'))
  const corner = await canvas(page).boundingBox()
  await drag(page, home, { x: corner.x + 120, y: home.y })
  await expect(page.getByText('2 edges were removed')).toBeVisible()
  expect(parentsIn(await savedDraft(page, studio, file.key))).toEqual({ block: 'loop', second: 'block' })
  await undo(page).click()
  const restored = await savedDraft(page, studio, file.key)
  expect([parentsIn(restored), restored.edges]).toEqual([parentsIn(file), file.edges])

  const header = await middleOf(gripOf(page, 'loop'))
  const expectContentMoved = async () => expect((await middleOf(nodeOn(page, 'first'))).x).toBeGreaterThan(home.x + 100)
  await drag(page, header, { x: header.x + 200, y: header.y }, expectContentMoved)
  await expectContentMoved()
  await page.keyboard.press('Delete')
  await expect(page.locator('.react-flow__node')).toHaveCount(3)
  await undo(page).click()
  await expect(page.locator('.react-flow__node')).toHaveCount(7)
  await undo(page).click()
  expect(await savedDraft(page, studio, file.key)).toEqual(restored)
})

test('what cannot be is refused with the reason, before the drop and after it', async ({ page, studio }) => {
  await page.emulateMedia({ colorScheme: 'dark', reducedMotion: 'reduce' })
  await openDraft(page, studio, nested())
  await expectAccessible(page)
  const home = await middleOf(nodeOn(page, 'ask'))
  const reason = '"ask" waits, but "block" must run straight through.'
  await drag(page, home, await groundOf(page, 'block'), () => expect(nodeOn(page, 'block')).toContainText(reason))
  await expect(page.getByRole('listitem').getByText(reason)).toBeVisible()
  await expect.poll(() => middleOf(nodeOn(page, 'ask'))).toEqual(home)

  await drag(page, await middleOf(paletteItem(page, 'Approval')), await groundOf(page, 'block'), async () => {
    await expect(nodeOn(page, 'block')).toContainText('"Approval" waits')
  })
  await dragFromPort(page, 'second', 'out', await middleOf(nodeOn(page, 'done')))
  await expect(page.getByText('An edge cannot leave "block"')).toBeVisible()
  await dragFromPort(page, 'block', 'body', await middleOf(nodeOn(page, 'first')))
  await expect(page.getByText('This port already leads to "first"')).toBeVisible()
  await expect(undo(page)).toBeDisabled()
})

test('a container is filled and emptied without a mouse', async ({ page, studio }) => {
  await openDraft(page, studio, blankWorkflow('keyed', 'Keyed'))
  for (const title of ['Trigger', 'While', 'Mapper', 'Stop', 'Mapper']) await paletteItem(page, title).press('Enter')
  expect(parentsIn(await savedDraft(page, studio, 'keyed'))).toEqual({
    mapper: 'while',
    stop: 'while',
    mapper_2: 'while',
  })
  await setting(page, 'Inside').press('ArrowUp')
  const draft = await savedDraft(page, studio, 'keyed')
  expect(parentsIn(draft)).toEqual({ mapper: 'while', stop: 'while' })
  expect(draft.edges).toEqual(draw({}, ['start -> while:body -> mapper -> stop']).edges)
})

test('containers that are inside each other open, and can be repaired', async ({ page, studio }) => {
  const nodes = { ...inside('block', { loop: forEach('[1]') }), ...inside('loop', { block: sync() }) }
  const routes = ['start -> loop:body -> block:body -> step']
  await openDraft(page, studio, draw({ ...nodes, ...inside('block', { step: mapper() }) }, routes))
  await selectNode(page, 'loop')
  await expect(setting(page, 'Inside')).toHaveAccessibleDescription(/cannot be inside "block"/)
  await setting(page, 'Inside').selectOption('No container')
  expect(await publish(page)).toBe(1)
})
