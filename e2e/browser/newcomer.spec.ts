// The places at which somebody who has read no manual would not know what to do next.
import { approval, draw, end, mapper, trigger } from '../../lib/workflow/testing/draw'
import { expect } from '../support/browser'
import {
  addAssignee,
  addField,
  canvas,
  edgeOn,
  nodeOn,
  openDraft,
  panel,
  selectNode,
  setting,
  authorTest as test,
} from '../support/editor'

test('a total, a send-back and an assignee are picked, and need no syntax', async ({ page, studio }) => {
  const colleague = await studio.addUser('member')
  const lines = {
    name: 'costs',
    type: 'lines',
    label: 'Costs',
    fields: [{ name: 'net', type: 'number', label: 'Net' }],
  }
  const file = draw({ start: trigger([lines]), sign: approval(['group:nobody-yet']) }, ['start -> sign'])
  const asked = []
  page.on('request', (request) => asked.push(new URL(request.url()).pathname))
  await openDraft(page, studio, file)

  await selectNode(page, 'start')
  await addField(page, { label: 'Total', type: 'Number' })
  await panel(page).getByRole('button', { name: 'Compute' }).click()
  await panel(page).getByRole('button', { name: 'Add up Net in Costs' }).click()
  await expect(setting(page, 'Computed as')).toHaveValue('sum(form.costs, row => row.net ?? 0)')
  await expect(panel(page).locator('[data-result]')).toContainText('100')

  await selectNode(page, 'sign')
  await expect(panel(page)).toContainText('Nobody is in “nobody-yet” yet')
  await addAssignee(page, colleague.name)
  await expect(setting(page, 'Assignee 2')).toHaveValue(colleague.email)
  expect(asked).not.toContain('/api/v1/users')

  await panel(page).getByRole('button', { name: 'Connect sent_back' }).click()
  await page.getByRole('option', { name: /Back to the requester/ }).click()
  await expect(edgeOn(page, 'sign', 'sent_back', 'start')).toBeAttached()
})

test('the whole graph stays in view above the Test panel, and goes back when that closes', async ({ page, studio }) => {
  const nodes = { a: mapper(), b: mapper(), c: mapper(), d: mapper(), done: end() }
  await openDraft(page, studio, draw(nodes, ['start -> a -> b -> c -> d -> done']))
  await page.getByRole('button', { name: 'Tidy up' }).click()
  const last = nodeOn(page, 'done')
  await expect(last).toBeInViewport({ ratio: 1 })
  const bottomOf = async (locator) => {
    const box = await locator.boundingBox()
    return box ? Math.round(box.y + box.height) : Infinity
  }
  const before = await bottomOf(last)

  await page.getByRole('button', { name: 'Test', exact: true }).click()
  await expect(page.getByRole('button', { name: 'Run test' })).toBeInViewport()
  const edge = await bottomOf(canvas(page))
  expect(edge).toBeLessThan(before)
  await expect.poll(() => bottomOf(last)).toBeLessThan(edge)

  await page.getByRole('button', { name: 'Close the test' }).click()
  await expect.poll(() => bottomOf(last)).toBe(before)
})

test('an answer in the inbox leads on to the request, which says why it is blocked', async ({
  page,
  studio,
  author,
}) => {
  const file = draw(
    { sign: { ...approval([author.email]), name: 'Sign for the newcomer' }, boss: approval(['manager']) },
    ['start -> sign', 'sign:approved -> boss'],
  )
  await studio.admin.publish(file)
  await studio.admin.start(file)
  await page.goto(`${studio.url}/inbox`)
  await page.getByRole('button', { name: 'Sign for the newcomer' }).click()
  await page.getByRole('button', { name: 'Approve', exact: true }).click()
  await page.getByRole('button', { name: 'See progress' }).click()
  await expect(page.getByText('the requester has no manager who can answer').first()).toBeVisible()
})

test('workflows are listed by name, and paging by name gives each once', async ({ page, studio }) => {
  const names = { a: 'Sorted zebra', b: 'sorted Apple', c: 'Sorted 10', d: 'Sorted 2', e: 'sorted Apple' }
  for (const [letter, name] of Object.entries(names)) {
    await studio.admin.save(draw({ done: end() }, ['start -> done'], { key: `sorted-${letter}`, name }))
  }
  const keys = []
  let after = ''
  do {
    const { items, next } = await studio.admin.get(`/workflows?q=sorted&order=name&limit=1${after}`)
    keys.push(...items.map(({ key }) => key))
    after = next && `&after=${encodeURIComponent(next)}`
  } while (after)
  expect(keys).toEqual(['sorted-d', 'sorted-c', 'sorted-b', 'sorted-e', 'sorted-a'])

  await page.goto(`${studio.url}/workflows`)
  await expect(page.getByRole('list', { name: 'Workflows' })).toContainText(/Sorted 2.*Sorted 10.*Apple.*zebra/)
})
