import { readFileSync } from 'node:fs'
import { action, draw, end } from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { expect, expectAccessible } from '../support/browser'
import { openDraft, panel, savedDraft, selectNode, setting, authorTest as test } from '../support/editor'
import { outsideService } from '../support/outside-service'
import { expectTestTo, needCard, runTest, testPanel } from '../support/trial'

test('a step shows its attempts while it waits to retry, and then offers its file', async ({
  page,
  studio,
  author,
}) => {
  const service = await outsideService((_, count) =>
    count === 1
      ? { status: 503, json: 'Back soon' }
      : { headers: { 'content-type': 'application/pdf' }, bytes: '%PDF' },
  )
  const waiting = { url: `${service.url}/invoice.pdf`, headers: { 'X-Key': 'sesame' }, retries: 1 }
  const step = page.getByRole('list', { name: 'Steps' }).getByRole('listitem', { name: 'Fetch', exact: true })
  async function open(config) {
    const file = draw({ fetch: { ...action(config), name: 'Fetch' } }, ['start -> fetch'])
    await studio.admin.publish(file)
    const request = await author.api.start(file)
    await eventually(async () =>
      (await studio.admin.steps(request)).some(({ node, status }) => node === 'fetch' && status !== 'running'),
    )
    await page.goto(`${studio.url}/requests/${request.id}`)
    await step.getByRole('button', { name: /^Fetch/ }).click()
  }

  await open({ ...waiting, retryDelay: 'PT10M', timeout: 'PT20M' })
  await expect(step.getByRole('group', { name: 'Attempt 1' })).toContainText(/x-key: \[hidden\].*503.*Back soon/s)
  await expectAccessible(page)

  await open(waiting)
  const downloading = page.waitForEvent('download')
  await step.getByRole('link', { name: 'invoice.pdf' }).click()
  expect(readFileSync(await (await downloading).path(), 'utf8')).toBe('%PDF')
})

test('a Query is written in its panel, and a test sends neither it nor a paging call unasked', async ({
  page,
  studio,
}) => {
  const service = await outsideService()
  const nodes = {
    list: { ...action({ url: service.url, paging: { by: 'link' } }), name: 'List' },
    find: { kind: 'query', name: 'Find', config: { sql: '' } },
    done: end('steps.find.count'),
  }
  const file = draw(nodes, ['start -> list -> find -> done'])
  await studio.admin.save(file)
  const settings = {
    kind: 'postgres',
    host: '127.0.0.1',
    port: Number(new URL(service.url).port),
    database: 'shop',
    user: 'clerk',
  }
  await studio.admin.send('PUT', '/connections/shop', { title: 'Shop', settings, workflows: [file.key] })
  await openDraft(page, studio, file)

  await selectNode(page, 'find')
  await setting(page, 'Connection').selectOption('shop')
  await setting(page, 'Statement').fill("SELECT '{{ steps.list.pages }}'")
  await expect(panel(page)).toContainText('give the value as a parameter')
  await setting(page, 'Statement').fill('SELECT $1')
  await panel(page).getByRole('button', { name: 'Add parameter' }).click()
  await setting(page, 'Value of $1').fill('steps.list.pages')
  expect((await savedDraft(page, studio, file.key)).nodes[2].config).toEqual({
    connection: 'shop',
    sql: 'SELECT $1',
    parameters: ['steps.list.pages'],
  })

  await runTest(page)
  for (const [card, shown] of [
    ['List would make this call', 'Pages are followed by the Link header'],
    ['Find would run this statement', '$1 = 1'],
  ]) {
    await expect(needCard(page, card)).toContainText(shown)
    await testPanel(page).getByRole('button', { name: 'Make up a reply…' }).click()
    await page.getByRole('button', { name: 'Use this reply' }).click()
  }
  await expectTestTo(page, 'Completed')
  expect(service.calls).toEqual([])
})
