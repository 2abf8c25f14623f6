import { expect, test } from 'vitest'
import { hashWorkflow } from './hash'
import { action, draw } from './testing/draw'

const file = draw({ call: action({ method: 'GET', retries: 1 }) }, ['start -> call'])
const [start, call] = file.nodes

test('moving nodes, or reordering nodes and keys, is the same version', () => {
  const reordered = {
    ...call,
    position: { x: 5, y: 5 },
    config: Object.fromEntries(Object.entries(call.config).reverse()),
  }
  expect(hashWorkflow({ ...file, nodes: [reordered, start] })).toBe(hashWorkflow(file))
})

test.each([
  ['a setting', { nodes: [start, { ...call, config: { ...call.config, retries: 2 } }] }],
  ['an edge', { edges: [] }],
  ['a variable', { vars: { n: 0 } }],
  ["the workflow's settings", { settings: { onError: 'fail' } }],
])('changing %s is another version', (_, change) => {
  expect(hashWorkflow({ ...file, ...change })).not.toBe(hashWorkflow(file))
})
