import { expect, test } from 'vitest'
import { exampleValues } from '../nodes/examples'
import { fieldsSchema, settleForm } from '../nodes/fields'
import { fieldTypes } from '../nodes/form/schema'
import { Graph } from '../workflow/graph'
import { action, draw, end, forEach, inside, mapper, sync, trigger } from '../workflow/testing/draw'
import { pieceTogether } from './sample'

const pinned = (node, output) => ({ ...node, pin: { output } })
const file = draw(
  {
    start: trigger([{ name: 'amount', type: 'number', max: 5 }]),
    get: pinned(action(), { body: [{ sku: 'a' }] }),
    block: sync(),
    ...inside('block', { inBlock: pinned(mapper(), 'from the block') }),
    each: forEach('steps.get.body'),
    ...inside('each', { inLoop: pinned(mapper(), 'from the loop') }),
    done: end(),
  },
  ['start -> get -> block -> each -> done', 'block:body -> inBlock', 'each:body -> inLoop'],
)
const at = (node, seesIteration = false) =>
  pieceTogether({ file, graph: new Graph(file), node, seesIteration, now: 0 }, { steps: new Map() })

test('a node is given only what it could read, with the first item of its loop', () => {
  expect(Object.keys(at('get').steps)).toEqual(['start'])
  expect(Object.keys(at('done').steps)).toEqual(['start', 'get', 'inBlock'])
  expect(at('inLoop')).toMatchObject({ input: { amount: 5 }, item: { sku: 'a' }, index: 0 })
  expect(at('each', true)).toMatchObject({ item: { sku: 'a' }, steps: { inLoop: 'from the loop' } })
  expect(at('each').item).toBeUndefined()
})

test('the example of every type of field is one that the form takes', () => {
  const needs = {
    choice: { options: ['x'] },
    choices: { options: ['x'] },
    money: { currency: 'EUR' },
    lines: { min: 2, fields: [{ name: 'n', type: 'number' }] },
  }
  const fields = fieldsSchema.parse(
    fieldTypes.map((type) => ({ name: type, type, required: type !== 'section', ...needs[type] })),
  )
  expect(settleForm(fields, exampleValues(fields), { now: 0, request: {} }).problems).toEqual([])
})

test('Mappers that have not run are worked out, in the order of the graph', () => {
  const chain = draw({ done: end(), second: mapper('steps.first + 1'), first: mapper('1'), broken: mapper('1 +') }, [
    'start -> first -> second -> broken -> done',
  ])
  const { steps } = pieceTogether({ file: chain, graph: new Graph(chain), node: 'done', now: 0 }, { steps: new Map() })
  expect(steps).toEqual({ start: {}, first: 1, second: 2 })
})
