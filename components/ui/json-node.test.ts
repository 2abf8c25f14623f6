import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, test } from 'vitest'
import { JsonNode } from './json-node'

const draw = (value) => renderToStaticMarkup(createElement(JsonNode, { value, openDepth: 100 }))

test('a large integer keeps every digit', () => {
  expect(draw({ id: 12345678901234567890123n })).toContain('12345678901234567890123')
})

test('markup in keys and values stays text', () => {
  const html = draw({ '<i>': '<b>' })
  expect(html).toContain('&lt;i&gt;')
  expect(html).toContain('&lt;b&gt;')
})

test.each([
  ['a long list', Array(100_000).fill(1)],
  ['a long text', 'x'.repeat(1_000_000)],
  ['a long key', { ['x'.repeat(1_000_000)]: 1 }],
  ['a bushy tree', Array.from({ length: 8 }).reduce((tree) => Array(4).fill(tree), 1)],
])('only a part of %s is drawn', (_name, value) => {
  expect(draw(value).length).toBeLessThan(500_000)
})
