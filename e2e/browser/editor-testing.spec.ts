import { action, approval, decision, delay, draw, end, mapper, script, trigger } from '../../lib/workflow/testing/draw'
import { expect, expectAccessible } from '../support/browser'
import {
  edgeOn,
  nodeOn,
  openDraft,
  openEditor,
  savedDraft,
  selectNode,
  setting,
  authorTest as test,
} from '../support/editor'
import { outsideService } from '../support/outside-service'
import { expectTestTo, needCard, outputPane, runTest, saveScenario, testPanel, trialBadge } from '../support/trial'

const named = (name, node) => ({ ...node, name })

function purchase(approver, url, limit = 500) {
  return draw(
    {
      start: trigger([{ name: 'amount', label: 'Amount', type: 'number', required: true }]),
      tax: named('Add tax', script('console.log("net", input.amount)\nreturn { gross: input.amount * 2 }')),
      size: named('Size', decision({ large: `steps.tax.gross > ${limit}` })),
      boss: named('Manager', approval([approver.email], { timeout: 'P2D' })),
      pause: named('Cool off', delay({ duration: 'P1D' })),
      pay: named('Pay', action({ method: 'POST', url, body: '{ sum: steps.tax.gross }' })),
      done: end('steps.pay.body.receipt'),
    },
    ['start -> tax -> size:large -> boss:approved -> pause -> pay -> done', 'size:default -> pay'],
  )
}

test('a test asks nobody and calls nothing unless told to, and follows the draft', async ({ page, studio }) => {
  const [service, approver] = await Promise.all([
    outsideService(() => ({ json: { receipt: 'R-1' } })),
    studio.addUser('member'),
  ])
  const file = purchase(approver, service.url)
  await openDraft(page, studio, file)
  await runTest(page, { Amount: '300' })
  await expect(needCard(page, 'Manager waits for an answer')).toBeVisible()
  await expect(edgeOn(page, 'size', 'large', 'boss').locator('[data-tone]')).toHaveAttribute('data-tone', 'strong')
  await expect(edgeOn(page, 'size', 'default', 'pay').locator('[data-tone]')).toHaveAttribute('data-tone', 'muted')
  await expect(nodeOn(page, 'tax')).toContainText('gross: 600')
  await needCard(page, 'Manager').getByRole('button', { name: 'Approve' }).click()

  await expect(needCard(page, 'Pay would make this call')).toContainText('"sum": 600')
  await expect(trialBadge(page, 'pause')).toHaveText('Completed')
  await testPanel(page)
    .getByRole('button', { name: /^Add tax/ })
    .click()
  await expect(outputPane(page).getByRole('region', { name: 'Console' })).toContainText('net 300')
  await expectAccessible(page)
  expect(service.calls).toEqual([])
  await needCard(page, 'Pay').getByRole('button', { name: 'Send for real' }).click()
  await expectTestTo(page, 'Completed')
  await expect(testPanel(page)).toContainText('R-1')

  await testPanel(page).getByRole('button', { name: /^done/ }).click()
  await setting(page, 'Id').fill('finish')
  await setting(page, 'Id').press('Enter')
  await expect(trialBadge(page, 'finish')).toHaveText('Completed')
  expect(service.calls.map(({ body }) => body)).toEqual(['{"sum":600}'])
  expect((await approver.api.get('/tasks')).items).toEqual([])
  expect((await studio.admin.get(`/requests?workflow=${file.key}`)).items).toEqual([])
})

test('a test runs as the requester who is picked', async ({ page, studio }) => {
  const requester = await studio.addUser('member')
  await openDraft(page, studio, draw({ who: mapper('request.requester.email') }, ['start -> who']))
  await page.getByRole('button', { name: 'Test', exact: true }).first().click()
  await testPanel(page).getByLabel('Requested by').fill(requester.name)
  await page.getByRole('option', { name: requester.name }).click()
  await testPanel(page).getByRole('button', { name: 'Run test' }).click()
  await expect(trialBadge(page, 'who')).toHaveText('Completed')
  await selectNode(page, 'who')
  await expect(outputPane(page)).toContainText(requester.email)
})

test('one step runs on a pinned sample while the rest of the draft is unfinished', async ({ page, studio }) => {
  const file = draw({ get: action({ url: '' }), count: mapper('steps.get.body.lines.length'), later: mapper('') }, [
    'start -> get -> count -> later',
  ])
  await openDraft(page, studio, file)
  await selectNode(page, 'get')
  await outputPane(page).getByRole('button', { name: 'Pin a sample' }).click()
  const dialog = page.getByRole('dialog')
  await dialog.getByLabel('Output').fill('{ "body": { "lines": [1, 2, 3 }')
  await dialog.getByRole('button', { name: 'Pin' }).click()
  await expect(dialog).toContainText('not valid JSON')
  await dialog.getByLabel('Output').fill('{ "body": { "lines": [1, 2, 3] } }')
  await dialog.getByRole('button', { name: 'Pin' }).click()
  await expect(nodeOn(page, 'get').getByRole('img', { name: 'Pinned' })).toBeVisible()

  await selectNode(page, 'count')
  await outputPane(page).getByRole('button', { name: 'Run step' }).click()
  await expect(outputPane(page)).toContainText(/Completed.*Run by itself.*3/)
  expect((await savedDraft(page, studio, file.key)).nodes[1].pin).toEqual({ output: { body: { lines: [1, 2, 3] } } })
  await page.keyboard.press('ControlOrMeta+z')
  await expect(nodeOn(page, 'get').getByRole('img', { name: 'Pinned' })).toBeHidden()
})

test('a past request becomes a scenario, which stops a publish until it is saved again', async ({
  page,
  studio,
  author,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' })
  const [service, approver] = await Promise.all([
    outsideService(() => ({ json: { receipt: 'R-1' } })),
    studio.addUser('member'),
  ])
  const file = purchase(approver, service.url)
  await studio.admin.publish(file)
  const { number } = await author.api.start(file, { amount: 100 }, 30)
  await author.api.start(file, { amount: 10 }, 30)
  await openEditor(page, studio, file.key)
  await page.getByRole('button', { name: 'Test', exact: true }).click()
  await testPanel(page).getByRole('button', { name: 'Past request' }).click()
  await page
    .getByRole('dialog')
    .getByRole('button', { name: `#${number}` })
    .click()
  await expectTestTo(page, 'Completed')
  await saveScenario(page, 'A small order')

  await studio.admin.save({ ...purchase(approver, service.url, 100), key: file.key })
  await openEditor(page, studio, file.key)
  await page.getByRole('button', { name: 'Publish', exact: true }).click()
  const dialog = page.getByRole('dialog')
  await expect(dialog.getByRole('region', { name: 'Scenarios' })).toContainText(
    '"Size" leaves by large, where it left by default',
  )
  await expect(dialog.getByRole('region', { name: 'Replay' })).toContainText('1 of 2 would take another path')
  await expect(dialog.getByRole('button', { name: 'Publish' })).toBeDisabled()
  await expectAccessible(page)

  await dialog.getByRole('button', { name: 'Open' }).click()
  await needCard(page, 'Manager').getByRole('button', { name: 'Reject' }).click()
  await expectTestTo(page, 'Rejected')
  await saveScenario(page, 'A small order')
  await page.getByRole('button', { name: 'Publish', exact: true }).click()
  await expect(dialog).toContainText('The scenario passes')
  await dialog.getByRole('button', { name: 'Publish' }).click()
  await expect(dialog).toContainText('Version 2 is live')
  expect(service.calls).toHaveLength(2)
})
