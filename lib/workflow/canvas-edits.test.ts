import { describe, expect, test } from 'vitest'
import { align } from './alignment'
import { insertOnEdge, isLoose, refuseKindOnEdge } from './edge-edits'
import { configure, moveNodes, newNode, removeParts, tidy, updateNode, withPositions } from './edits'
import { findNodes } from './find'
import { Nesting } from './nesting'
import { boxOfNote, withNotesCarried } from './notes'
import { haveSameOutline } from './outline'
import { boxesOf } from './placement'
import { gapBetween, overlaps } from './shape'
import { decision, draw, end, forEach, inside, mapper, sync } from './testing/draw'
import { walk } from './walk'

const routes = ({ edges }) => edges.map(({ from, port, to }) => `${from}:${port} -> ${to}`)
const file = withPositions(
  draw(
    {
      pick: decision({ big: 'input.amount > 100' }),
      each: forEach('input.lines'),
      ...inside('each', { first: mapper('item.amount'), second: mapper() }),
      small: { ...mapper(), name: 'Small amount' },
      done: end(),
      loose: mapper(),
    },
    [
      'start -> pick:big -> each -> done',
      'pick:default -> small -> done',
      'each:body -> first -> second',
      'small -> pick',
    ],
  ),
)
const indexOf = (id) => file.nodes.findIndex((node) => node.id === id)

describe('a node on an edge', () => {
  test.each(['mapper', 'decision', 'for_each'])(
    'a %s fits on every edge, in its container and over no neighbour',
    (kind) => {
      for (const edge of file.edges) {
        const inserted = insertOnEdge(file, newNode(file, kind), edge)
        expect(inserted.edges).not.toContainEqual(edge)
        expect(routes(inserted)).toContain(`${edge.from}:${edge.port} -> ${kind}`)
        expect(inserted.edges.at(file.edges.indexOf(edge) + 1)).toMatchObject({
          from: kind,
          port: kind === 'decision' ? 'yes' : 'out',
          to: edge.to,
        })
        expect(inserted.nodes.at(-1).parent).toBe(file.nodes[indexOf(edge.to)].parent)
        const [boxes, nesting] = [boxesOf(inserted), new Nesting(inserted.nodes)]
        for (const [index, box] of boxes.entries()) {
          const hit = nesting
            .membersOf(nesting.parentOf(index))
            .filter((other) => other !== index && overlaps(box, boxes[other]))
          expect(hit, `${routes({ edges: [edge] })}: ${inserted.nodes[index].id}`).toEqual([])
        }
      }
    },
  )

  test('a loose node moves there, and is not doubled', () => {
    expect(['loose', 'each'].map((id) => isLoose(file, indexOf(id)))).toEqual([true, false])
    const inserted = insertOnEdge(
      file,
      file.nodes[indexOf('loose')],
      file.edges.find(({ from }) => from === 'first'),
    )
    expect(inserted.nodes.filter(({ id }) => id === 'loose')).toMatchObject([{ parent: 'each' }])
  })

  test('what cannot lead on, or cannot be there, is refused', () => {
    expect(refuseKindOnEdge(file, 'end', file.edges[0])).toMatch(/ends its path/)
    const blocked = draw({ block: sync(), ...inside('block', { step: mapper() }) }, ['block:body -> step'])
    expect(refuseKindOnEdge(blocked, 'approval', blocked.edges[0])).toMatch(/must run straight through/)
  })
})

describe('notes', () => {
  const noted = (base, position) => ({ ...base, notes: [{ id: 'why', text: 'Why', position }] })

  test('Tidy up keeps a note by its node', () => {
    const scattered = noted(moveNodes(file, new Map([['done', { x: 3000, y: 3000 }]])), { x: 3264, y: 3000 })
    const tidied = tidy(scattered)
    expect(gapBetween(boxOfNote(tidied.notes[0]), boxesOf(tidied)[indexOf('done')])).toBe(24)
  })

  test('a note on a frame moves with it', () => {
    const { x, y } = boxesOf(file)[indexOf('each')]
    const carried = withNotesCarried(noted(file, { x, y: y + 80 }), new Map([['each', { x: x + 800, y }]]))
    expect(carried.get('note:why')).toEqual({ x: x + 800, y: y + 80 })
  })

  test('removing the last note gives the file as it was', () => {
    expect(removeParts(noted(file, { x: 0, y: 0 }), { notes: ['note:why'] })).toStrictEqual(file)
  })
})

test('arrows follow edges, leave a container by its exit, and reach every node', () => {
  const go = (id, direction) => file.nodes[walk(file, indexOf(id), direction)]?.id
  expect([
    go('start', 'down'),
    go('each', 'down'),
    go('second', 'down'),
    go('each', 'right'),
    go('first', 'up'),
  ]).toEqual(['pick', 'first', 'done', 'small', 'each'])
  const reached = new Set(['start'])
  for (const id of reached)
    for (const direction of ['up', 'down', 'left', 'right']) reached.add(go(id, direction) ?? id)
  expect(reached.size).toBe(file.nodes.length)
})

test('a search finds names before settings, and says where in the settings', () => {
  const found = (search) => findNodes(file, search).map(({ index, setting }) => [file.nodes[index].id, setting?.path])
  expect(found('AMOUNT')).toEqual([
    ['small', undefined],
    ['pick', 'rules.0.when'],
    ['first', 'value'],
  ])
  expect(found('for each lines')).toEqual([['each', 'items']])
  expect(found('amount zebra')).toEqual([])
})

test('a box is drawn into line only with what is within reach', () => {
  const card = (x, y) => ({ x, y, width: 240, height: 56 })
  expect(align(card(8, 200), [card(0, 0)], 8)).toEqual({
    shift: { x: -8, y: 0 },
    guides: [{ from: { x: 120, y: 0 }, to: { x: 120, y: 256 } }],
  })
  expect(align(card(16, 200), [card(0, 0)], 8)).toEqual({ shift: { x: 0, y: 0 }, guides: [] })
})

test('only a setting that changes ports changes the outline', () => {
  const pick = indexOf('pick')
  expect(haveSameOutline(file, configure(file, pick, ['rules', 0, 'when'], 'true'))).toBe(true)
  expect(haveSameOutline(file, configure(file, pick, ['rules', 1], { port: 'more', when: '' }))).toBe(false)
  expect(haveSameOutline(file, updateNode(file, pick, { name: 'Other' }))).toBe(false)
})
