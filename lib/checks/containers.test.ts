import { expect, test } from 'vitest'
import {
  action,
  approval,
  callback,
  decision,
  delay,
  draw,
  end,
  forEach,
  inside,
  mapper,
  repeatWhile,
  script,
  stop,
  subworkflow,
  sync,
  update,
} from '../workflow/testing/draw'
import { Library } from '../workflow/testing/library'
import { checkWorkflow } from '.'

const waiter = draw({ ask: approval() }, ['start -> ask'])
const callsWaiter = draw({ sub: subworkflow(waiter) }, ['start -> sub'])
const { catalog } = new Library(waiter, callsWaiter)
catalog.modules = { money: 'import "rates"', dates: 'export const day = 1' }

const found = (list) => list.map(({ code, node }) => `${code} at ${node}`)
const check = (nodes, routes, extra = {}) => checkWorkflow(draw(nodes, routes, { vars: { n: 0 }, ...extra }), catalog)
const inLoop = (nodes, config = {}) => ({ box: forEach('[1]', config), ...inside('box', nodes) })
const inSync = (nodes) => ({ box: sync(), ...inside('box', nodes) })
const importing = (name) => ({ kind: 'function', config: { code: `import "${name}"\nexport function execute() {}` } })
const set = () => update('n', 'set', '1')
const ENTER = 'start -> box:body -> a'

test.each([
  ['crosses_boundary at a', 'leaves "box" sideways', { ...inSync({ a: mapper() }), b: mapper() }, [`${ENTER} -> b`]],
  ['crosses_boundary at start', 'enters "box" sideways', inLoop({ a: mapper() }), [ENTER, 'start -> a']],
  ['crosses_boundary at box', 'enters "box" sideways', inLoop({ a: mapper() }), ['start -> box -> a']],
  ['crosses_boundary at box', 'leaves "box" sideways', { box: sync(), a: mapper() }, [ENTER]],
  ['wait_in_sync at a', 'must run straight through', inSync({ a: delay({ duration: 'PT1S' }) }), [ENTER]],
  [
    'wait_in_sync at b',
    '"b" waits',
    inSync({ a: forEach('[1]'), ...inside('a', { b: callback() }) }),
    [`${ENTER}:body -> b`],
  ],
  ['wait_in_sync at a', 'calls a workflow that waits', inSync({ a: subworkflow(callsWaiter) }), [ENTER]],
  ['subworkflow at a', 'not published', { a: subworkflow({ key: 'constructor' }) }, ['start -> a']],
  ['subworkflow at a', 'itself', { a: subworkflow(waiter) }, ['start -> a'], { key: waiter.key }],
  ['subworkflow at a', 'calls back', { a: subworkflow(callsWaiter) }, ['start -> a'], { key: waiter.key }],
  ['write_conflict at a', 'several items at once', inLoop({ a: set() }), [ENTER]],
  [
    'write_conflict at a',
    '"b" can change it too',
    { ...inSync({ a: set() }), b: update('n', 'add', '1') },
    [ENTER, 'start -> b'],
  ],
  [
    'reference at b',
    'runs inside the loop "box"',
    { ...inLoop({ a: mapper() }), b: mapper('steps.a') },
    [ENTER, 'box -> b'],
  ],
  ['reference at a', 'cannot have run before', inLoop({ a: mapper('steps.box') }), [ENTER]],
  ['reference at box', 'runs inside the loop', { box: forEach('steps.a'), ...inside('box', { a: mapper() }) }, [ENTER]],
  ['reference at box', 'not inside a For Each', { box: forEach('item') }, ['start -> box']],
  [
    'reference at a',
    'not inside a For Each',
    { box: repeatWhile('true'), ...inside('box', { a: mapper('item') }) },
    [ENTER],
  ],
  ['reference at b', 'no Callback node', { b: mapper('callbacks.b') }, ['start -> b']],
  [
    'reference at b',
    'another URL in each iteration',
    { ...inLoop({ a: callback() }), b: mapper('callbacks.a') },
    ['start -> b -> box:body -> a'],
  ],
  ['reference at a', 'imports "fs", but there is no such shared module', { a: importing('fs') }, ['start -> a']],
  ['reference at a', 'uses a module that imports "rates"', { a: importing('money') }, ['start -> a']],
  ['config at box', 'number at once must be at most 16', inLoop({ a: mapper() }, { concurrency: 17 }), [ENTER]],
  [
    'config at box',
    'iteration limit must be at most 1000',
    { box: repeatWhile('true', { maxIterations: 1001 }) },
    ['start -> box'],
  ],
  ['config at box', 'and 5 minutes', { box: sync({ timeout: 'PT301S' }) }, ['start -> box']],
  ['config at a', 'duration or a time to wait until must be set', { a: delay({}) }, ['start -> a']],
  ['config at null', 'limit or the limit per key must be set', {}, [], { settings: { admission: {} } }],
  [
    'config at null',
    'can read only input and request',
    {},
    [],
    { settings: { admission: { limit: 1, key: 'vars.n' } } },
  ],
  ['config at null', 'priority does not parse', {}, [], { settings: { admission: { limit: 1, priority: '1 +' } } }],
  ['endless_cycle at box', 'no way out', { a: mapper(), box: sync() }, ['start -> a -> box -> a']],
])('publishing is refused for %s: %s', (where, words, nodes, routes, extra = {}) => {
  const { problems } = check(nodes, routes, extra)
  expect(found(problems)).toEqual([where])
  expect(problems[0].message).toContain(words)
})

test('parents that are missing, or go round in a circle, are refused', () => {
  const { problems } = check(
    { ...inside('b', { a: sync() }), ...inside('a', { b: sync() }), ...inside('gone', { c: mapper('steps.a') }) },
    ['start -> a:body -> b', 'start -> c'],
  )
  expect(found(problems)).toEqual(
    expect.arrayContaining(['crosses_boundary at a', 'crosses_boundary at b', 'crosses_boundary at c']),
  )
})

test.each([
  [16, []],
  [17, ['crosses_boundary at box16']],
])('containers nested %i deep have the problems %j', (depth, expected) => {
  const ids = Array.from({ length: depth }, (_, level) => `box${level}`)
  const nodes = Object.fromEntries(ids.map((id, level) => [id, { ...sync(), parent: ids[level - 1] }]))
  expect(found(check(nodes, [`start -> ${ids.join(':body -> ')}`]).problems)).toEqual(expected)
})

test.each([
  ['a set in a For Each that runs one item at a time', inLoop({ a: set() }, { concurrency: 1 }), [ENTER]],
  [
    'a set in a block and another after the join that waits for it',
    { ...inSync({ a: set() }), x: mapper(), b: set() },
    [ENTER, 'box -> b', 'start -> x -> b'],
  ],
  ['a read of what ran in a sync block', { ...inSync({ a: mapper() }), b: end('steps.a') }, [ENTER, 'box -> b']],
  [
    'a read from inside a loop of what ran before it',
    { b: mapper(), ...inLoop({ a: mapper('[steps.b, item, index]') }) },
    ['start -> b -> box:body -> a'],
  ],
  [
    'a collect of what runs on every path of the body',
    inLoop({ a: decision({ yes: 'true' }), x: mapper(), b: mapper() }, { collect: '[steps.b, item]' }),
    [`${ENTER}:yes -> x -> b`, 'a:default -> b'],
  ],
  ['a script that imports a module', { a: importing('dates'), b: script('return 1') }, ['start -> a -> b']],
])('nothing is found in %s', (_, nodes, routes) => {
  expect(check(nodes, routes)).toEqual({ problems: [], warnings: [] })
})

test.each([
  ['callback_unknown at a', { a: callback() }, ['start -> a']],
  [
    'callback_unknown at a',
    { give: mapper('callbacks.a'), a: callback(), ask: approval() },
    ['start -> give -> a -> ask:sent_back -> a'],
  ],
  ['unsafe_repeat at a', inSync({ a: action({ method: 'POST' }) }), [ENTER]],
  [
    'unsafe_repeat at a',
    { ...inLoop({ a: action({ method: 'POST' }) }), ask: approval() },
    [ENTER, 'box -> ask:sent_back -> box'],
  ],
  ['may_not_have_run at box', { box: repeatWhile('steps.a'), ...inside('box', { a: mapper() }) }, [ENTER]],
  [
    'may_not_have_run at box',
    inLoop({ a: decision({ yes: 'true' }), b: mapper(), c: stop() }, { collect: 'steps.b' }),
    [`${ENTER}:yes -> b`, 'a:default -> c'],
  ],
])('there is the warning %s', (where, nodes, routes) => {
  const { problems, warnings } = check(nodes, routes)
  expect([problems, found(warnings)]).toEqual([[], [where]])
})
