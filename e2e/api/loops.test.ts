import { afterAll, beforeAll, expect, test } from 'vitest'
import { action, draw, end, forEach, inside, mapper, update } from '../../lib/workflow/testing/draw'
import { Installation } from '../support/installation'
import { outsideService } from '../support/outside-service'

let studio
let api
beforeAll(async () => {
  studio = await Installation.launch()
  api = studio.admin
})
afterAll(() => studio.remove())

test('other requests start and finish while a For Each over 10,000 items is under way', async () => {
  const long = draw(
    {
      each: forEach('range(10000)', { maxIterations: 10_000, collect: 'steps.twice' }),
      ...inside('each', { twice: mapper('item * 2') }),
      done: end('sum(steps.each.results)'),
    },
    ['start -> each -> done', 'each:body -> twice'],
  )
  const short = draw({ done: end('1') }, ['start -> done'])
  await api.publish(long)
  await api.publish(short)
  const request = await api.start(long)
  const meanwhile = await api.start(short, {}, 30)

  const { output, closedAt } = await api.get(`/requests/${request.id}?wait=110`)
  expect(output).toBe(99_990_000)
  expect(Date.parse(meanwhile.closedAt)).toBeLessThan(Date.parse(closedAt))
})

test('lists, texts and objects that grow with every call are stored once, not once a commit', async () => {
  const service = await outsideService(() => ({ json: 'x'.repeat(200) }))
  const file = draw(
    {
      each: forEach('range(300)', { collect: 'steps.call.body + index' }),
      ...inside('each', {
        call: action({ url: service.url }),
        list: update('list', 'append', 'index + steps.call.body'),
        text: update('text', 'concat', 'index + steps.call.body'),
        object: update('object', 'merge', 'fromEntries([["k" + index, steps.call.body]])'),
      }),
      done: end('[vars.list.length, vars.text.length > 60000, keys(vars.object).length]'),
    },
    ['start -> each -> done', 'each:body -> call -> list -> text -> object'],
    { vars: { list: [], text: '', object: {} } },
  )
  const request = await api.run(file)
  expect(request.output).toEqual([300, true, 300])

  const fourValues = 4 * 300 * 210
  const stored = await studio.askDatabase(
    `SELECT sum(length("content")) FROM "LargeValue" WHERE "requestId" = '${request.id}'`,
  )
  expect(stored).toBeLessThan(2 * fourValues)
})

test('the Progress Path unfolds a loop at the item that failed, however deep, or at the one asked for', async () => {
  const file = draw(
    {
      rows: forEach('input.rows'),
      ...inside('rows', { cells: forEach('item'), ...inside('cells', { share: mapper('1 / item') }) }),
    },
    ['start -> rows:body -> cells:body -> share'],
  )
  const request = await api.run(file, { rows: [[1], [1, 1], [1, 0], [1]] })
  const shown = async (query = '') => {
    const progress = await api.get(`/requests/${request.id}/progress${query}`)
    return {
      ...progress,
      inner: progress.steps.slice(2).map(({ node, iteration, status }) => `${node} ${iteration} ${status}`),
    }
  }

  const { inner, blocked, steps } = await shown()
  expect(inner).toEqual(['cells 2 running', 'share 1 blocked'])
  expect(blocked[0].under).toMatchObject([
    { name: 'rows', iteration: 2 },
    { name: 'cells', iteration: 1 },
  ])
  expect(steps[1].iterations).toEqual({ started: 4, finished: 3, total: 4 })
  expect((await shown(`?show=${steps[1].id}:3`)).inner).toEqual(['cells 3 completed', 'share 0 completed'])
})
