import { describe, expect, test } from 'vitest'
import {
  action,
  approval,
  draw,
  end,
  forEach,
  form,
  inside,
  mapper,
  subworkflow,
  sync,
  update,
} from '../workflow/testing/draw'
import { Library } from '../workflow/testing/library'
import { Simulation } from './testing/simulation'

const withN = { vars: { n: 0 } }

/** A block that does not come straight after the form. */
const block = (nodes, routes, config = {}, outside = {}) =>
  draw(
    { first: mapper(), gate: sync(config), ...inside('gate', nodes), done: end('vars.n'), ...outside },
    ['start -> first -> gate -> done', ...routes],
    withN,
  )
const countThenCall = [
  { count: update('n', 'add', '1'), call: action({ retries: 5, retryDelay: 'PT4S' }) },
  ['gate:body -> count -> call'],
]

describe('a sync block', () => {
  test.each([
    [119, 'completed'],
    [120, 'blocked'],
  ])('with a loop over %i items is %s: the loop and each pass inside count toward its 120 nodes', (items, status) => {
    const run = new Simulation(
      block({ each: forEach(`range(${items})`), ...inside('each', { a: mapper() }) }, ['gate:body -> each:body -> a']),
    )
    expect([run.status, run.statuses('a').length]).toEqual([status, 119])
    if (status === 'blocked')
      expect(run.standing.blockedBy).toEqual({
        code: 'sync_limit',
        node: 'gate',
        message: 'gate would run more than 120 nodes',
      })
  })

  test('has one time budget, which neither retries nor a sub-workflow reset', () => {
    const child = draw({ call: action({ retries: 5, retryDelay: 'PT4S' }) }, ['start -> call'])
    const run = new Simulation(
      block({ sub: subworkflow(child) }, ['gate:body -> sub'], { timeout: 'PT5S' }),
      {},
      { library: new Library(child) },
    )
    run.fail('call', { retry: 'always' })
    run.pass(5000)
    expect([run.standing.blockedBy.code, run.statuses('call'), run.work]).toEqual(['sync_timeout', ['cancelled'], []])
  })

  test('does not succeed on a result that comes after its time, before the timer has fired', () => {
    const run = new Simulation(block(...countThenCall, { timeout: 'PT5S' }))
    run.now += 5000
    run.succeed('call')
    expect(run.standing.blockedBy.code).toBe('sync_timeout')
  })

  test('holds its changes back, and a retry starts clean while the history keeps the failed try', () => {
    const run = new Simulation(block(...countThenCall), {}, { limits: { visitsPerNode: 1 } })
    run.fail('call')
    expect(run.standing.blockedBy).toMatchObject({
      code: 'sync_failed',
      node: 'gate',
      message: 'gate stopped at call: The service answered 500',
    })
    expect(run.state.root.vars.n).toBe(0)
    run.repair('retry', 'gate')
    run.succeed('call')
    expect([run.closing.output, run.statuses('call')]).toEqual([1, ['failed', 'completed']])
  })

  test('does not overwrite what a path beside it added meanwhile', () => {
    const [nodes, routes] = countThenCall
    const run = new Simulation(
      block(
        nodes,
        [...routes, 'start -> ask:approved -> ten -> done'],
        {},
        { ask: approval(), ten: update('n', 'add', '10') },
      ),
    )
    run.answer('ask')
    run.succeed('call')
    expect(run.closing.output).toBe(11)
  })

  test('inside another is undone with it', () => {
    const file = block({ inner: sync(), ...inside('inner', { count: update('n', 'add', '1') }), call: action() }, [
      'gate:body -> inner -> call',
      'inner:body -> count',
      'gate:failure -> done',
    ])
    const [failed, passed] = [new Simulation(file), new Simulation(file)]
    failed.fail('call')
    passed.succeed('call')
    expect([failed.closing.output, passed.closing.output]).toEqual([0, 1])
  })

  test('leaves the outputs inside it readable if it succeeds, and not if it fails', () => {
    const file = block(
      { a: mapper('"kept"'), call: action() },
      ['gate:body -> a -> call', 'gate:failure -> done'],
      {},
      { done: end('steps.a ?? "gone"') },
    )
    const [failed, passed] = [new Simulation(file), new Simulation(file)]
    failed.fail('call')
    passed.succeed('call')
    expect([failed.closing.output, passed.closing.output]).toEqual(['gone', 'kept'])
  })

  test('without failOnError ends only the path that failed, and skips the join that needed it', () => {
    const run = new Simulation(
      block(
        { call: action(), count: update('n', 'add', '1'), both: mapper() },
        ['gate:body -> call -> both', 'gate:body -> count -> both'],
        { failOnError: false },
      ),
    )
    run.fail('call')
    expect([run.closing.output, run.statuses('both')]).toEqual([1, ['skipped']])
  })

  test('without failOnError does not take a sub-workflow that failed for done', () => {
    const child = draw({ call: action() }, ['start -> call'])
    const file = block({ sub: subworkflow(child), count: update('n', 'add', '1') }, ['gate:body -> sub -> count'], {
      failOnError: false,
    })
    const run = new Simulation(file, {}, { library: new Library(child) })
    run.fail('call')
    expect([run.closing.output, run.statuses('sub')]).toEqual([0, ['failed']])
  })

  test('has nothing blocked inside it, not even a call whose outcome is unknown', () => {
    const run = new Simulation(block({ pay: action({ method: 'POST' }) }, ['gate:body -> pay']))
    run.stall('pay')
    expect([run.last('pay').status, run.standing.blockedBy]).toMatchObject([
      'failed',
      { node: 'gate', message: expect.stringContaining('may have gone through') },
    ])
  })
})

describe('a sync block straight after the Trigger', () => {
  const opening = (routes = [], more = {}) =>
    new Simulation(
      draw({ gate: sync(), ...inside('gate', { call: action() }), ask: approval(), ...more }, [
        'start -> gate -> ask',
        'gate:body -> call',
        ...routes,
      ]),
    )

  test('keeps the submitter waiting only until it has passed', () => {
    const run = opening()
    expect(run.standing.isBeingChecked).toBe(true)
    run.succeed('call')
    expect(run.standing).toMatchObject({ status: 'running', isBeingChecked: false })
  })

  test('fails the request and refuses the form, instead of blocking', () => {
    const run = opening()
    run.fail('call')
    expect(run.closing).toMatchObject({
      status: 'failed',
      isRefusal: true,
      error: { code: 'sync_failed', node: 'gate' },
    })
  })

  test('refuses nothing where a failure edge handles it', () => {
    const run = opening(['gate:failure -> other'], { other: approval() })
    run.fail('call')
    expect(run.standing).toMatchObject({ status: 'running', isBeingChecked: false })
  })
})

describe('a sync block straight after an Input', () => {
  const [ada, bo] = ['ada@example.test', 'bo@example.test']
  const asking = (config = {}) =>
    new Simulation(
      draw(
        {
          ask: form([ada, bo], { fields: [{ name: 'n', type: 'number', required: true }], ...config }),
          gate: sync(),
          ...inside('gate', { count: update('n', 'add', 'steps.ask.n'), call: action() }),
          tell: mapper(),
          done: end('vars.n'),
        },
        ['start -> ask -> gate -> done', 'gate:body -> count -> call', 'ask -> tell -> done'],
        withN,
      ),
    )

  test('hands the form back on the same task, with nothing after it started or changed', () => {
    const run = asking()
    const { task } = run.taskAt('ask', ada)
    run.submit('ask', { n: 100 }, ada)
    run.fail('call')
    expect(run.events.at(-1)).toMatchObject({
      type: 'task_refused',
      task,
      error: { code: 'sync_failed', node: 'gate' },
    })
    expect([run.status, run.statuses('ask'), run.statuses('tell'), run.openTasks.length]).toEqual([
      'running',
      ['waiting'],
      [],
      2,
    ])

    run.submit('ask', { n: 1 }, ada)
    run.succeed('call')
    expect([run.closing.output, run.statuses('ask'), run.statuses('tell')]).toEqual([1, ['completed'], ['completed']])
  })

  test('takes no second answer while it runs', () => {
    const run = asking()
    run.submit('ask', { n: 1 }, ada)
    expect(run.submit('ask', { n: 2 }, bo)).toEqual({
      code: 'task_closed',
      message: 'The answer of ada is being checked.',
    })
  })

  test('lets an answer that came in time pass, though the form times out meanwhile', () => {
    const run = asking({ timeout: 'PT1S' })
    run.submit('ask', { n: 1 })
    run.pass(2000)
    run.succeed('call')
    expect(run.status).toBe('completed')
  })

  test('never runs on values that the form refuses', () => {
    const run = asking()
    expect(run.submit('ask', { n: 'one' })).toMatchObject({ code: 'invalid_input', fields: [{ field: 'n' }] })
    expect(run.statuses('gate')).toEqual([])
  })
})

describe('nothing comes of a form until every block after it has passed', () => {
  const nodes = {
    quick: sync({ timeout: 'PT1S' }),
    ...inside('quick', { count: update('n', 'add', '1') }),
    slow: sync(),
    ...inside('slow', { check: action() }),
    after: action(),
    beside: action(),
  }
  const routesFrom = (id) => [
    `${id} -> quick -> after`,
    'quick:body -> count',
    `${id} -> slow:body -> check`,
    `${id} -> beside`,
  ]
  const begin = {
    Trigger: () => new Simulation(draw(nodes, routesFrom('start'), withN)),
    Input: () => {
      const run = new Simulation(draw({ ask: form(), ...nodes }, ['start -> ask', ...routesFrom('ask')], withN))
      run.submit('ask', {})
      return run
    },
  }

  test.each(['Trigger', 'Input'])('after a %s', (kind) => {
    const [refused, passed] = [begin[kind](), begin[kind]()]
    refused.fail('check')
    expect([refused.performed.map(({ node }) => node), refused.state.root.vars.n]).toEqual([['check'], 0])
    passed.pass(2000)
    passed.succeed('check')
    expect([passed.work.map(({ node }) => node).sort(), passed.state.root.vars.n]).toEqual([['after', 'beside'], 1])
  })
})

test('an End inside the block after an Input takes the answer', () => {
  const run = new Simulation(
    draw({ ask: form(), gate: sync(), ...inside('gate', { done: end('steps.ask') }) }, [
      'start -> ask -> gate:body -> done',
    ]),
  )
  run.submit('ask', { a: 1 })
  expect([run.closing.output, run.statuses('ask')]).toEqual([{ a: 1 }, ['completed']])
})
