import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { limits } from '../limits'
import { insertNode, moveInto } from './container-edits'
import { boundaryFinder, refuseConnection, refuseMove, refuseNode } from './edit-rules'
import { configure, moveNodes, newNode, removeParts, tidy, withPositions } from './edits'
import { blankWorkflow } from './file'
import { ROW_GAP } from './layout'
import { Nesting } from './nesting'
import { boxesOf, containerFinder, placeUnder } from './placement'
import { contains, middleOf, overlaps } from './shape'
import { approval, decision, draw, end, forEach, inside, mapper, sync } from './testing/draw'

const routes = ({ edges }) => edges.map(({ from, port, to }) => `${from}:${port} -> ${to}`)
const at = (file, id) => file.nodes.findIndex((node) => node.id === id)
const boxOf = (file, id) => boxesOf(file)[at(file, id)]
const move = (file, ids, container, corners) =>
  moveInto(
    file,
    ids.map((id) => at(file, id)),
    container && at(file, container),
    corners,
  )

const nested = () =>
  withPositions(
    draw(
      {
        loop: forEach('[1]'),
        ...inside('loop', { ask: approval(), block: sync(), ...inside('block', { add: mapper() }) }),
        empty: sync(),
        note: mapper(),
        done: end(),
      },
      ['start -> loop -> empty -> note -> done', 'loop:body -> ask:approved -> block:body -> add'],
    ),
  )

/** Every node lies in its frame, and no two of one level overlap. */
function expectOrderly(file) {
  const [nesting, boxes] = [new Nesting(file.nodes), boxesOf(file)]
  expect(nesting.outsideIn).toHaveLength(file.nodes.length)
  for (const [index, box] of boxes.entries()) {
    const level = nesting.parentOf(index)
    if (level !== undefined) expect(contains(boxes[level], box)).toBe(true)
    expect(nesting.membersOf(level).filter((other) => overlaps(box, boxes[other]))).toEqual([index])
  }
}

describe('layout', () => {
  test('a nested file without positions opens as one column, in the order of its edges', () => {
    const file = nested()
    const boxes = ['start', 'loop', 'ask', 'block', 'add', 'empty', 'note', 'done'].map((id) => boxOf(file, id))
    expectOrderly(file)
    expect(new Set(boxes.map((box) => middleOf(box).x)).size).toBe(1)
    expect(boxes).toEqual(boxes.toSorted((upper, lower) => upper.y - lower.y))
    expect(tidy(file)).toBe(file)
  })

  test('content without positions goes into a frame that has one', () => {
    const loop = { ...forEach('[1]'), position: { x: 800, y: 400 } }
    const file = withPositions(draw({ loop, ...inside('loop', { step: mapper() }) }, ['loop:body -> step']))
    expect(boxOf(file, 'loop')).toMatchObject(loop.position)
    expectOrderly(file)
  })

  const id = fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f', '__proto__')
  const kind = fc.constantFrom('for_each', 'sync', 'while', 'approval', 'mapper')
  const node = fc.record({ id, kind, config: fc.constant({}), parent: fc.option(id, { nil: undefined }) })
  const edge = fc.record({ from: id, port: fc.constantFrom('out', 'body', 'failure'), to: id })
  const drafts = (nodes) =>
    fc
      .record({ nodes, edges: fc.array(edge, { maxLength: 12 }) })
      .map((drawn) => withPositions({ ...blankWorkflow('any', 'Any'), ...drawn }))

  test('any draft is laid out in order, with missing, doubled or circular parents too', () => {
    fc.assert(fc.property(drafts(fc.array(node, { maxLength: 10, size: 'max' })), expectOrderly), { seed: 1 })
  })

  test('a move that the rules allow leaves no overlap, and no edge of the node across a frame', () => {
    const nodes = fc.uniqueArray(node, { minLength: 6, selector: (drawn) => drawn.id })
    fc.assert(
      fc.property(drafts(nodes), fc.nat(5), fc.option(fc.nat(5), { nil: undefined }), (file, index, level) => {
        fc.pre(!refuseMove(file, [index], level) && file.nodes[index].parent !== file.nodes[level]?.id)
        const moved = moveInto(file, [index], level)
        const own = moved.edges.filter(({ from, to }) => [from, to].includes(file.nodes[index].id))
        expect(new Nesting(moved.nodes).parentOf(index)).toBe(level)
        expect(own.filter(boundaryFinder(moved.nodes))).toEqual([])
        expectOrderly(moved)
      }),
      { seed: 1, numRuns: 150 },
    )
  })
})

describe('edits', () => {
  test('nodes that enter an empty container keep the edges between them, and the first is connected to body', () => {
    const file = nested()
    const moved = move(file, ['done', 'note'], 'empty')
    expect(routes(moved).filter((route) => /note/.test(route))).toEqual(['note:out -> done', 'empty:body -> note'])
    expect(boxOf(moved, 'empty')).toMatchObject(file.nodes[at(file, 'empty')].position)
  })

  test('a later node is not connected, and the growing frame pushes down what follows it', () => {
    const moved = move(nested(), ['note'], 'block')
    expect(routes(moved).filter((route) => /note/.test(route))).toEqual([])
    expect(boxOf(moved, 'empty').y).toBeGreaterThan(boxOf(nested(), 'empty').y)
    expectOrderly(moved)
  })

  test('a node dropped just under another takes the next row, and a wider one widens its frame evenly', () => {
    const file = nested()
    const add = boxOf(file, 'add')
    const dropped = move(file, ['note'], 'block', new Map([[at(file, 'note'), { x: add.x + 16, y: add.y + 56 }]]))
    expect(boxOf(dropped, 'note')).toEqual({ ...add, y: add.y + add.height + ROW_GAP })
    expect(middleOf(boxOf(move(file, ['block'], 'empty'), 'empty')).x).toBe(middleOf(boxOf(file, 'empty')).x)
  })

  test('a frame stays where it was when its last node is dragged out', () => {
    const file = nested()
    const moved = move(file, ['add'], undefined, new Map([[at(file, 'add'), { x: 800, y: 0 }]]))
    expect(moved.nodes[at(file, 'add')]).toStrictEqual({ id: 'add', ...mapper(), position: { x: 800, y: 0 } })
    expect(boxOf(moved, 'block')).toEqual(boxOf(file, 'block'))
    expect(routes(moved)).not.toContain('block:body -> add')
  })

  test('a container moves with its content, once, even if some of that is selected too', () => {
    const file = nested()
    const corners = ['loop', 'add'].map((id) => [id, { x: boxOf(file, id).x + 800, y: boxOf(file, id).y }])
    const shifts = boxesOf(moveNodes(file, new Map(corners))).map(({ x }, index) => x - boxesOf(file)[index].x)
    expect(shifts).toEqual([0, 800, 800, 800, 800, 0, 0, 0])
  })

  test('frames make room for a new node, and for one that gains ports', () => {
    const file = nested()
    const node = { ...newNode(file, 'mapper'), parent: 'block' }
    expectOrderly(insertNode(file, { ...node, position: placeUnder(file, node, 'add') }))

    const nodes = { loop: forEach('[1]'), ...inside('loop', { pick: decision({}) }), beside: mapper() }
    const rules = [...'abcdefgh'].map((port) => ({ port, when: 'true' }))
    expectOrderly(configure(withPositions(draw(nodes, ['start -> loop', 'start -> beside'])), 2, ['rules'], rules))
  })

  test('a removed container takes its content at every depth', () => {
    const left = removeParts(nested(), { nodes: ['loop'] })
    expect(left.nodes.map(({ id }) => id)).toEqual(['start', 'empty', 'note', 'done'])
    expect(routes(left)).toEqual(['empty:out -> note', 'note:out -> done'])
  })

  test('a drop goes to the innermost frame that is not in hand', () => {
    const file = nested()
    const point = middleOf(boxOf(file, 'add'))
    expect(containerFinder(file)(point)).toBe(at(file, 'block'))
    expect(containerFinder(file, [at(file, 'block')])(point)).toBe(at(file, 'loop'))
  })
})

describe('rules', () => {
  test.each([
    ['start', 'loop', /Trigger cannot be inside/],
    ['ask', 'block', /"ask" waits, but "block" must run straight through/],
    ['loop', 'empty', /"ask" waits, but "empty"/],
    ['loop', 'loop', /"loop" cannot be inside itself/],
    ['loop', 'block', /"loop" cannot be inside itself/],
  ])('%s cannot go into %s', (id, container, reason) => {
    const file = nested()
    expect(refuseMove(file, [at(file, id)], at(file, container))).toMatch(reason)
  })

  test('the deepest container takes nodes, but no further container', () => {
    const levels = Array.from({ length: limits.containerDepth }, (_, depth) => [
      `c${depth}`,
      { ...sync(), parent: depth > 0 ? `c${depth - 1}` : undefined },
    ])
    const file = draw({ ...Object.fromEntries(levels), outer: sync() }, [])
    expect(refuseNode(file, 'mapper', limits.containerDepth)).toBeUndefined()
    expect(refuseNode(file, 'while', limits.containerDepth - 1)).toBeUndefined()
    expect(refuseNode(file, 'while', limits.containerDepth)).toMatch(/at most 16 deep/)
    expect(refuseMove(file, [at(file, 'c0')], at(file, 'outer'))).toMatch(/at most 16 deep/)
  })

  test.each([
    ['loop', 'body', 'block', /^allowed$/],
    ['start', 'out', 'ask', /cannot enter "loop"/],
    ['loop', 'out', 'ask', /cannot enter "loop"/],
    ['loop', 'body', 'add', /cannot enter "block"/],
    ['loop', 'body', 'done', /only to nodes inside "loop"/],
    ['add', 'out', 'done', /cannot leave "block"/],
    ['block', 'out', 'loop', /cannot leave "loop"/],
  ])('%s:%s -> %s', (from, port, to, reason) => {
    expect(refuseConnection(nested(), { from, port, to }) ?? 'allowed').toMatch(reason)
  })
})
