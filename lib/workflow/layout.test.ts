import fc from 'fast-check'
import { expect, test } from 'vitest'
import { limits } from '../limits'
import { tidy, withPositions } from './edits'
import { blankWorkflow } from './file'
import { boxesOf } from './placement'
import { decision, draw, end, mapper } from './testing/draw'

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
const anyOverlap = (file) =>
  boxesOf(file).some((box, index, all) => all.slice(0, index).some((other) => overlap(box, other)))
const positionOf = (file, id) => file.nodes.find((node) => node.id === id).position

test.each([0, limits.nodesPerWorkflow - 6])(
  'what a fork leads to stands in the order of its ports, after %i nodes',
  (count) => {
    const chain = Array.from({ length: count }, (_, index) => `n${index}`)
    const nodes = {
      z: end(),
      y: end(),
      x: end(),
      pick: decision({ a: 'true', b: 'true' }),
      ...Object.fromEntries(chain.map((id) => [id, mapper()])),
    }
    const file = tidy(
      draw(nodes, [['start', ...chain, 'pick'].join(' -> '), 'pick:b -> y', 'pick:default -> z', 'pick:a -> x']),
    )
    const [x, y, z, pick] = ['x', 'y', 'z', 'pick'].map((id) => positionOf(file, id))
    expect(x.x).toBeLessThan(y.x)
    expect(y.x).toBeLessThan(z.x)
    expect(y.y).toBeGreaterThan(pick.y)
  },
)

test('a send-back does not change the rows', () => {
  const nodes = { step: mapper(), again: decision({ yes: 'true' }), done: end() }
  const forward = ['start -> step -> again:default -> done']
  expect(boxesOf(tidy(draw(nodes, [...forward, 'again:yes -> step'])))).toEqual(boxesOf(tidy(draw(nodes, forward))))
})

test('nodes that have a position keep it, and the others go beside them', () => {
  const file = withPositions(
    draw({ step: { ...mapper(), position: { x: 3, y: 5 } }, done: end() }, ['start -> step -> done']),
  )
  expect(positionOf(file, 'step')).toEqual({ x: 3, y: 5 })
  expect(anyOverlap(file)).toBe(false)
})

test('any draft is laid out without overlap, and the same way each time', () => {
  const id = fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f', 'g', '__proto__')
  const kind = fc.constantFrom('trigger', 'approval', 'mapper', 'end', 'unheard-of')
  const port = fc.constantFrom('out', 'approved', 'rejected', 'failure', '')
  const graph = fc.record({
    nodes: fc.array(fc.record({ id, kind, config: fc.constant({}) }), { maxLength: 10, size: 'max' }),
    edges: fc.array(fc.record({ from: id, port, to: id }), { maxLength: 24, size: 'max' }),
  })
  fc.assert(
    fc.property(graph, (drawn) => {
      const file = { ...blankWorkflow('any', 'Any'), ...drawn }
      expect(boxesOf(tidy(file)).every(({ x, y }) => Number.isFinite(x + y))).toBe(true)
      expect(anyOverlap(tidy(file))).toBe(false)
      expect(tidy(file)).toEqual(tidy(file))
    }),
    { seed: 1, numRuns: 200 },
  )
})
