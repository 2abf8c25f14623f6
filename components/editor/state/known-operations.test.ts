import { expect, test } from 'vitest'
import { checkWorkflow } from '@/lib/checks'
import { CallError, UNREACHABLE } from '@/lib/queries/client'
import { emptyCatalog } from '@/lib/workflow/catalog'
import { action, draw } from '@/lib/workflow/testing/draw'
import { KnownOperations } from './known-operations'

const file = draw({ call: action({ url: undefined, connection: 'shop', operation: 'orders/list' }) }, ['start -> call'])
const connections = { shop: { kind: 'http', workflows: [file.key] } }
const listing = (summary) => ({ id: 'orders/list', summary, method: 'GET', path: '/', parameters: [] })

function setUp() {
  const asked = []
  const known = new KnownOperations(
    (...named) => new Promise((resolve, reject) => asked.push({ named, resolve, reject })),
  )
  const messages = () => {
    const report = checkWorkflow(file, { ...emptyCatalog, connections, operations: known.found })
    return known.amend(report, file).problems.map(({ message }) => message)
  }
  return { asked, known, messages }
}

test.each([
  [{ code: 'not_found', message: '' }, 'does not have'],
  [UNREACHABLE, 'could not be loaded'],
])('an operation is no problem until the answer about it is in (%#)', async (refusal, message) => {
  const { asked, known, messages } = setUp()
  const done = Promise.all([known.complete(file), known.complete(file)])
  expect(asked).toMatchObject([{ named: ['shop', 'orders/list'] }])
  expect(messages()).toEqual([])
  asked[0].reject(new CallError(refusal))
  await done
  expect(messages()).toEqual([expect.stringContaining(message)])
})

test('the latest answer counts, and an outage loses nothing', async () => {
  const { asked, known } = setUp()
  const both = Promise.all([known.refresh(file), known.refresh(file)])
  asked[1].resolve(listing('new'))
  asked[0].resolve(listing('old'))
  await both
  const again = known.refresh(file)
  asked[2].reject(new CallError(UNREACHABLE))
  await again
  expect(known.found).toEqual({ 'shop/orders/list': listing('new') })
})
