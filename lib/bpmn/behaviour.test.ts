// Models that translate fully are published and run, and must do what BPMN says.
import { expect, test } from 'vitest'
import { Simulation } from '../engine/testing/simulation'
import { boundary, draftOf, element, end, flow, flows, form, gateway, start, task, timer } from './testing/models'

const HOUR = 3_600_000
const terminate = '<terminateEventDefinition/>'
const error = '<errorEventDefinition/>'
const open = (run) => run.openTasks.map(({ node }) => node).sort()
const service = (id, ...inside) => element('serviceTask', id, {}, ...inside)

/** Does what only an author can: gives each Action a URL and, where the test says so, ticks off the to-dos. */
async function runOf(content, input = {}, { ticked = [] } = {}) {
  const { file } = await draftOf(...content)
  expect(file.nodes.filter(({ todo }) => todo).map(({ id }) => id)).toEqual(ticked)
  const nodes = file.nodes.map(({ todo: _, ...node }) =>
    node.kind === 'action' ? { ...node, config: { ...node.config, url: 'https://example.test' } } : node,
  )
  return new Simulation({ ...file, nodes }, input)
}

const fork = (...ends) => [
  start(),
  gateway('parallel', 'fork'),
  task('a'),
  task('b'),
  ...ends,
  flows('start fork a', 'fork b'),
]

test('a plain end event ends only its own path', async () => {
  const run = await runOf([...fork(end('one'), end('two')), flows('a one', 'b two')])
  run.submit('a', {})
  expect([run.status, open(run)]).toEqual(['running', ['b']])
  run.submit('b', {})
  expect(run.status).toBe('completed')
})

test.each([
  [terminate, 'completed'],
  [error, 'failed'],
])('an end event with %s ends all paths at once, also those that lead to it', async (definition, status) => {
  const run = await runOf([...fork(end('end', definition)), flows('a end', 'b end')])
  run.submit('a', {})
  expect([run.status, run.statuses('b')]).toEqual([status, ['cancelled']])
})

test('a parallel join waits for every path, and runs once', async () => {
  const run = await runOf([...fork(gateway('parallel', 'join'), task('c')), flows('a join c', 'b join')])
  run.submit('b', {})
  expect(open(run)).toEqual(['a'])
  run.submit('a', {})
  expect(open(run)).toEqual(['c'])
})

const choice = (type, attributes) => [
  start(),
  gateway(type, 'split', attributes),
  ...['z', 'a', 'other', 'after'].map((id) => task(id)),
  gateway(type, 'join'),
  flow('split', 'z', '= amount > 100', 'rejected'),
  flow('split', 'a', '= amount > 10'),
  flow('split', 'other', '= amount < 0'),
  flows('start split', 'z join after', 'a join', 'other join'),
]

test.each([
  ['exclusive', 500, ['z']],
  ['exclusive', 50, ['a']],
  ['exclusive', 5, ['other']],
  ['inclusive', 500, ['a', 'z']],
  ['inclusive', 5, ['other']],
])('an %s gateway sends %i to %j, and its join waits for those alone', async (type, amount, taken) => {
  const run = await runOf(choice(type, { default: 'split-other' }), { amount })
  expect(open(run)).toEqual(taken)
  for (const node of taken) {
    expect(open(run)).not.toContain('after')
    run.submit(node, {})
  }
  expect(open(run)).toEqual(['after'])
})

test('with no default flow, it is an error when no condition holds', async () => {
  expect((await runOf(choice('exclusive'), { amount: 5 })).status).toBe('failed')
})

test('of the flows out of a task, those without a condition are always taken', async () => {
  const model = [
    start('start', form({ urgent: 'boolean' })),
    ...[task('a', form({ note: 'string' })), task('always', form({ note: 'string' })), task('maybe')],
    [...flows('start a always'), flow('a', 'maybe', '= urgent')],
  ]
  for (const [urgent, taken] of [
    [true, ['always', 'maybe']],
    [false, ['always']],
  ]) {
    const run = await runOf(model, { urgent })
    run.submit('a', {})
    expect([run.status, open(run)]).toEqual(['running', taken])
  }
})

test('a condition reads the form that gives its variable, on every pass of a cycle', async () => {
  const run = await runOf([
    ...[start(), task('write'), task('review', form({ fine: 'boolean' })), gateway('exclusive', 'ok'), end()],
    [...flows('start write review ok'), flow('ok', 'end', '= fine'), flow('ok', 'write', '= not(fine)')],
  ])
  for (const fine of [false, true]) {
    run.submit('write', {})
    run.submit('review', { fine })
  }
  expect([run.status, run.statuses('write').length]).toEqual(['completed', 2])
})

test('timers wait for a duration and until a time', async () => {
  const run = await runOf([
    start(),
    element('intermediateCatchEvent', 'pause', {}, timer('=duration("PT2H")')),
    element('intermediateCatchEvent', 'date', {}, timer('2027-01-16T00:00:00Z', 'timeDate')),
    flows('start pause date'),
  ])
  run.pass(2 * HOUR - 1)
  expect(run.statuses('pause')).toEqual(['waiting'])
  run.pass(Date.parse('2027-01-16T00:00:00Z') - run.now - 1)
  expect(run.statuses('date')).toEqual(['waiting'])
  run.pass(1)
  expect(run.status).toBe('completed')
})

test('a boundary timer takes the task away, and its path may meet the usual one again', async () => {
  const run = await runOf([
    ...[
      start(),
      task('a'),
      boundary('late', 'a', timer('PT1H')),
      task('boss'),
      gateway('exclusive', 'join'),
      task('c'),
    ],
    flows('start a join c', 'late boss join'),
  ])
  run.pass(HOUR)
  expect(open(run)).toEqual(['boss'])
  run.submit('boss', {})
  expect(open(run)).toEqual(['c'])
})

test('a boundary error takes the failure of a service task', async () => {
  const run = await runOf([
    start(),
    service('pay'),
    boundary('oops', 'pay', error),
    task('fix'),
    task('ship'),
    flows('start pay ship', 'oops fix'),
  ])
  run.fail('pay')
  expect(open(run)).toEqual(['fix'])
})

test.each([
  ['the message', (run) => expect(run.callBack('ticket:1', null)).toBeUndefined(), 'ship'],
  ['the timer', (run) => run.pass(HOUR), 'remind'],
])('after an event-based gateway, only the path of %s goes on when it is first', async (_, happen, taken) => {
  const model = [
    ...[start(), gateway('eventBased', 'race'), task('ship'), task('remind')],
    element('receiveTask', 'paid'),
    element('intermediateCatchEvent', 'late', {}, timer('PT1H')),
    flows('start race paid ship', 'race late remind'),
  ]
  const run = await runOf(model, {}, { ticked: ['paid'] })
  happen(run)
  run.pass(2 * HOUR)
  expect(open(run)).toEqual([taken])
})

test('a sub-process ends when all its paths have, and runs once', async () => {
  const run = await runOf([
    start('begin'),
    element('subProcess', 'sub', {}, ...fork(end('one')), flows('a one')),
    task('after'),
    flows('begin sub after'),
  ])
  run.submit('a', {})
  expect(open(run)).toEqual(['b'])
  run.submit('b', {})
  expect(open(run)).toEqual(['after'])
})

test("an error end event in a sub-process cancels its other paths, and leaves by the sub-process's boundary", async () => {
  const run = await runOf([
    start('begin'),
    element('subProcess', 'sub', {}, ...fork(end('bad', error)), flows('a bad')),
    ...[boundary('oops', 'sub', error), task('fix'), task('after')],
    flows('begin sub after', 'oops fix'),
  ])
  run.submit('a', {})
  expect(JSON.stringify(run.workAt('bad').work)).toContain('throw new Error')
  run.fail('bad')
  expect(open(run)).toEqual(['fix'])
})

test.each([
  [true, 1],
  [false, 3],
])('a multi-instance task (sequential: %s) starts %i of three at once', async (isSequential, atOnce) => {
  const marker = `<multiInstanceLoopCharacteristics isSequential="${isSequential}" c:collection="lines"/>`
  const run = await runOf(
    [start('start', form({ lines: 'string' })), task('check', form({ ok: 'boolean' }), marker), flows('start check')],
    { lines: [1, 2, 3] },
  )
  expect(open(run)).toHaveLength(atOnce)
  for (let count = 0; count < 3; count++) run.submit('check', { ok: true })
  expect(run.status).toBe('completed')
})

test("a condition in a multi-instance sub-process reads that instance's item", async () => {
  const marker = `<multiInstanceLoopCharacteristics><extensionElements>
    <z:loopCharacteristics inputCollection="=lines" inputElement="line"/></extensionElements></multiInstanceLoopCharacteristics>`
  const inside = [start('in'), gateway('exclusive', 'big', { default: 'big-end' }), task('check'), end()]
  const links = [flows('in big end'), flow('big', 'check', '= line.price > 10')]
  const lines = [{ price: 5 }, { price: 50 }, { price: 70 }]
  const run = await runOf(
    [start(), element('subProcess', 'sub', {}, marker, ...inside, ...links), flows('start sub')],
    { lines },
  )
  expect(open(run)).toEqual(['check', 'check'])
})

test.each([
  [[true, false], 2],
  [[true, true, true], 3],
])('a loop marker repeats while its condition holds, and is over at its maximum: %j', async (answers, count) => {
  const marker =
    '<standardLoopCharacteristics loopMaximum="3"><loopCondition>= again</loopCondition></standardLoopCharacteristics>'
  const run = await runOf([start(), task('call', form({ again: 'boolean' }), marker), flows('start call')])
  for (const again of answers) run.submit('call', { again })
  expect([run.status, run.statuses('call').length]).toEqual(['completed', count])
})

test('a link event jumps to the one of its name', async () => {
  const link = (type, id, name) => element(`intermediate${type}Event`, id, {}, `<linkEventDefinition name="${name}"/>`)
  const run = await runOf([
    start(),
    link('Throw', 'away', 'A'),
    link('Catch', 'here', 'A'),
    task('a'),
    flows('start away', 'here a'),
  ])
  expect(open(run)).toEqual(['a'])
})

test('with no start event, every step that nothing leads to starts', async () => {
  expect(open(await runOf([task('a'), task('b'), task('c'), flows('a c')]))).toEqual(['a', 'b'])
})
