import { describe, expect, test } from 'vitest'
import { randomFrom } from '../../engine/testing/random'
import { randomWorkflow } from '../../engine/testing/random-workflow'
import { kindOf } from '../../nodes/registry'
import { emptyCatalog } from '../catalog'
import { withPositions } from '../edits'
import { hashOf } from '../hash'
import { Nesting } from '../nesting'
import { settingsSchema } from '../settings'
import { overlaps } from '../shape'
import { action, decision, draw, end, forEach, inside, mapper, subworkflow, trigger } from '../testing/draw'
import { diffWorkflows, isEmptyDiff } from '.'
import { asIfFrozen } from './draft'
import { pictureOf } from './picture'
import { summarizeDiff } from './summary'

const file = (nodes, routes = [], extra = {}) => draw(nodes, routes, { key: 'same', name: 'Same', ...extra })
const diff = (before, after) => diffWorkflows(asIfFrozen(before, emptyCatalog), asIfFrozen(after, emptyCatalog))
const rows = (settings) => settings.map(({ label, before, after }) => [label, before, after])
const changesOf = (before, after) => rows(diff(file({ node: before }), file({ node: after })).nodes[0]?.settings ?? [])

describe('settings', () => {
  test('are compared one by one, under their labels, with defaults filled in', () => {
    expect(changesOf(action({ headers: { a: '1' } }), action({ timeout: 'PT2M', headers: { a: '2', b: '' } }))).toEqual(
      [
        ['Header "a"', '1', '2'],
        ['Header "b"', null, ''],
        ['Time limit', '30 seconds', '2 minutes'],
      ],
    )
  })

  test("of a Query go by its panel's words", () => {
    const selecting = (sql) => ({ kind: 'query', config: { connection: 'erp', sql } })
    expect(changesOf(selecting('SELECT 1'), selecting('SELECT 2'))).toEqual([['Statement', 'SELECT 1', 'SELECT 2']])
  })

  test('equal their default written out, also while another is wrong', () => {
    const written = { method: 'GET', headers: {}, retries: 0, timeout: 'PT0.5M', repeatable: true }
    expect(changesOf(action({ url: '' }), action({ url: '', ...written }))).toEqual([])
    expect(changesOf(action({ method: 'POST' }), action({ method: 'POST', repeatable: true }))).toEqual([
      ['Safe to repeat', 'No', 'Yes'],
    ])
  })

  test('differ even where they read alike, or are not known', () => {
    expect(changesOf(action({ retries: 5 }), action({ retries: '5', constructor: 1 }))).toEqual([
      ['Retries', '5', '"5"'],
      ['constructor', null, '1'],
    ])
  })

  test('of rules are matched by port, and their order counts', () => {
    expect(changesOf(decision({ a: 'x', b: 'y' }), decision({ c: 'z', a: 'x', b: 'w' }))).toEqual([
      ['Rule "c"', null, 'Condition: z'],
      ['Rule "b": Condition', 'y', 'w'],
      ['Order of rules', 'a, b', 'c, a, b'],
    ])
  })

  test('of fields are matched by name, so removing the first changes no other', () => {
    const [a, b] = [
      { name: 'a', type: 'text' },
      { name: 'b', type: 'number' },
    ]
    expect(changesOf(trigger([a, b]), trigger([{ ...b, required: true }]))).toEqual([
      ['Field "b": Required', 'No', 'Yes'],
      ['Field "a"', 'Type: text', null],
    ])
  })

  test('of the workflow include its variables, digit for digit', () => {
    const after = {
      name: 'New',
      settings: { onError: 'fail', admission: { limit: 2 } },
      vars: { id: 9007199254740993n },
    }
    expect(rows(diff(file({}, [], { vars: { id: 9007199254740992n } }), file({}, [], after)).workflow)).toEqual([
      ['Name', 'Same', 'New'],
      ['When a step fails', 'block', 'fail'],
      ['Admission: Requests at once', null, '2'],
      ['Variable "id"', '9007199254740992', '9007199254740993'],
    ])
  })
})

test('nodes and edges that came and went are listed and counted', () => {
  const found = diff(
    file({ a: mapper(), z: end() }, ['start -> a -> z']),
    file({ z: end('1'), b: end() }, ['start -> z']),
  )
  expect(found.nodes.map(({ change, id }) => `${change} ${id}`)).toEqual(['changed z', 'added b', 'removed a'])
  expect(summarizeDiff(found)).toBe('1 node added, 1 changed, 1 removed; 1 edge added, 2 removed')
})

test('a container under a new id keeps its edges and its content', () => {
  const looping = (id) =>
    file({ [id]: { ...forEach('[]'), name: 'Each' }, ...inside(id, { a: mapper() }) }, [`start -> ${id}:body -> a`])
  const { nodes, edges } = diff(looping('old'), looping('now'))
  expect(edges).toEqual([])
  expect(nodes).toMatchObject([{ id: 'now', formerId: 'old', settings: [{ label: 'Id' }] }])
})

test('a move into a container and a new order of parallel paths are changes', () => {
  const nodes = { loop: forEach('[]'), a: mapper(), b: mapper() }
  const found = diff(
    file(nodes, ['start -> a', 'start -> b']),
    file({ ...nodes, ...inside('loop', { b: mapper() }) }, ['start -> b', 'start -> a']),
  )
  expect(found.nodes.flatMap(({ settings }) => rows(settings))).toEqual([
    ['Order of paths', 'a, b', 'b, a'],
    ['Inside', 'No container', 'loop'],
  ])
})

test('a newer sub-workflow or module is a change, and one that is not used is none', () => {
  const code = "import { a } from 'used'\nexport function execute() { return a }"
  const caller = file({ sub: subworkflow({ key: 'child' }), run: { kind: 'function', config: { code } } })
  const at = (version) =>
    asIfFrozen(caller, {
      workflows: { child: { version, hash: `${version}` }, other: { version, hash: `${version}` } },
      modules: { used: `export const a = ${version}`, unused: `export const b = ${version}` },
      operations: {},
    })
  expect(rows(diffWorkflows(at(1), at(2)).parts)).toEqual([
    ['Sub-workflow "child"', 'Version 1', 'Version 2'],
    ['Module "used"', 'export const a = 1', 'export const a = 2'],
  ])
})

describe('on random workflows', () => {
  const seeds = (count) => Array.from({ length: count }, (_, seed) => seed)
  const workflows = seeds(20).flatMap((seed) => randomWorkflow(randomFrom(seed), 'same', emptyCatalog) ?? [])

  /** What the engine is given, worked out without the diff. */
  function behaviourOf({ name, settings, vars, nodes, edges }) {
    const paths = {}
    for (const { from, port, to } of edges) paths[`${from}:${port}`] = [...(paths[`${from}:${port}`] ?? []), to]
    const parsed = nodes.map(({ id, kind, name = id, parent, config }) => [
      id,
      { kind, name, parent, config: kindOf(kind).config.parse(config) },
    ])
    return hashOf([name, settingsSchema.parse(settings), vars, Object.fromEntries(parsed), paths])
  }

  function swapTwo(list, random) {
    const [one, other] = [random.below(list.length), random.below(list.length)]
    ;[list[one], list[other]] = [list[other], list[one]]
  }

  /** Gives the setting, on a node that has it, one of these values. */
  const setting = (kind, name, values) => (draft, random) => {
    const node = random.pick(draft.nodes.filter((node) => node.kind === kind))
    if (node) node.config[name] = random.pick(values)
  }

  const edits = [
    (draft, random) => swapTwo(draft.nodes, random),
    (draft, random) => swapTwo(draft.edges, random),
    (draft, random) => swapTwo(draft.nodes.find(({ kind }) => kind === 'decision')?.config.rules ?? [0], random),
    (draft, random) =>
      Object.assign(random.pick(draft.nodes), { position: { x: 0, y: random.below(999) }, pin: { output: 1 } }),
    (draft) => Object.assign(draft, { notes: [{ id: 'note', text: 'Hello', position: { x: 0, y: 0 } }] }),
    (draft, random) => Object.assign(draft.settings, { onRunaway: random.pick(['complete', 'block']) }),
    (draft, random) => Object.assign(draft.vars, random.pick([{}, { extra: null }])),
    (draft, random) =>
      Object.assign(
        random.pick(draft.nodes),
        random.pick([{ name: 'Other' }, { parent: 'start' }, { id: `n${random.below(1e9)}` }]),
      ),
    (draft, random) => draft.edges.splice(random.below(draft.edges.length), 1),
    (draft, random) => draft.nodes.splice(random.below(draft.nodes.length), 1),
    setting('action', 'timeout', ['PT30S', 'PT0.5M', 'PT31S']),
    setting('decision', 'mode', ['first', 'all']),
    setting('approval', 'rule', ['any', 2]),
    setting('for_each', 'concurrency', [4, 1]),
    setting('end', 'status', ['completed', 'failed']),
  ]

  test('the diff is empty exactly when the two behave alike', () => {
    const outcomes = seeds(400).map((seed) => {
      const random = randomFrom(seed)
      const before = random.pick(workflows)
      const after = structuredClone(before)
      for (let count = 1 + random.below(2); count > 0; count--) random.pick(edits)(after, random)
      const isAlike = behaviourOf(before) === behaviourOf(after)
      expect([isEmptyDiff(diff(before, after)), isEmptyDiff(diff(after, before))], `seed ${seed}`).toEqual([
        isAlike,
        isAlike,
      ])
      return isAlike
    })
    expect(outcomes.filter(Boolean).length).toBeGreaterThan(50)
    expect(outcomes.filter((isAlike) => !isAlike).length).toBeGreaterThan(50)
  })

  test('the picture has every change, and no node covers another', () => {
    for (const seed of seeds(12)) {
      const random = randomFrom(seed)
      const [before, after] = [0, 1].map(() => withPositions(random.pick(workflows)))
      const found = diff(before, after)
      const { outline, boxes, nodeChanges, edgeChanges } = pictureOf(before, after, found)
      const ids = new Set(outline.nodes.map(({ id }) => id))
      expect(new Set(nodeChanges.filter(Boolean))).toEqual(new Set(found.nodes))
      expect(
        outline.edges.filter((edge) => edgeChanges.has(edge) && ids.has(edge.from) && ids.has(edge.to)),
      ).toHaveLength(found.edges.length)
      const nesting = new Nesting(outline.nodes)
      const covering = boxes.filter((box, index) =>
        nesting.membersOf(nesting.parentOf(index)).some((other) => other !== index && overlaps(box, boxes[other])),
      )
      expect(covering, `seed ${seed}`).toEqual([])
    }
  })
})

test('a removed node steps aside for the one that took its place, which stays where its author put it', () => {
  const position = { x: 0, y: 200 }
  const start = { ...trigger(), position: { x: 0, y: 0 } }
  const [before, after] = [file({ start, a: { ...mapper(), position } }), file({ start, b: { ...end(), position } })]
  const [, added, removed] = pictureOf(before, after, diff(before, after)).boxes
  expect(added).toMatchObject(position)
  expect([removed.y, overlaps(added, removed)]).toEqual([200, false])
})
