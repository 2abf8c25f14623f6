import { expect, test } from 'vitest'
import { findRenamedNodes } from './match-nodes'

const node = (id, more = {}) => ({ id, kind: 'mapper', ...more })
const renamed = (before, after) => Object.fromEntries(findRenamedNodes(before, after))
const here = { position: { x: 8, y: 16 } }

test('a node under a new id is known by its name, or by its place', () => {
  expect(renamed([node('a', { name: 'Total' })], [node('b', { name: ' Total ' })])).toEqual({ a: 'b' })
  expect(renamed([node('a', here)], [node('b', here)])).toEqual({ a: 'b' })
})

test('the name counts before the place, and a node is matched once', () => {
  const before = [node('a', { name: 'Total' }), node('b', here)]
  expect(renamed(before, [node('c', { name: 'Total', ...here })])).toEqual({ a: 'c' })
})

test('namesakes are told apart by their places, and else not guessed', () => {
  const twin = { name: 'Check' }
  expect(renamed([node('a', twin), node('b', twin)], [node('c', twin)])).toEqual({})
  expect(renamed([node('a', twin), node('b', { ...twin, ...here })], [node('c', { ...twin, ...here })])).toEqual({
    b: 'c',
  })
})

test('nothing is matched across kinds, without a likeness, or to a node that was there before', () => {
  expect(renamed([node('a', here)], [node('b', { ...here, kind: 'end' })])).toEqual({})
  expect(renamed([node('a')], [node('b')])).toEqual({})
  expect(renamed([node('a', here), node('b')], [node('b', here)])).toEqual({})
})
