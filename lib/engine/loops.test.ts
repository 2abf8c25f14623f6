import { describe, expect, test } from 'vitest'
import {
  action,
  approval,
  draw,
  end,
  forEach,
  inside,
  mapper,
  repeatWhile,
  script,
  update,
} from '../workflow/testing/draw'
import { admin, Simulation } from './testing/simulation'

const withN = { vars: { n: 0 } }

describe('For Each', () => {
  const calling = (config = {}, routes = [], more = {}) =>
    draw(
      {
        each: forEach('input.list', { collect: 'steps.call.body', ...config }),
        ...inside('each', { call: action({ url: 'https://service.example/{{ item }}/{{ index }}' }) }),
        done: end('steps.each.results'),
        ...more,
      },
      ['start -> each -> done', 'each:body -> call', ...routes],
    )
  const underWay = (run) => run.work.map(({ work }) => new URL(work.url).pathname)
  const finish = (run, index, body) => run.send(run.resultOf(run.work[index], { ok: true, value: { body } }))

  test('keeps to its limit, and gives results in the order of the items whichever ends first', () => {
    const run = new Simulation(calling({ concurrency: 2 }), { list: ['a', 'b', 'c'] })
    expect(underWay(run)).toEqual(['/a/0', '/b/1'])
    finish(run, 1, 'B')
    expect(underWay(run)).toEqual(['/a/0', '/c/2'])
    finish(run, 1, 'C')
    finish(run, 0, 'A')
    expect(run.closing.output).toEqual(['A', 'B', 'C'])
  })

  test('over an empty list carries on at once', () => {
    expect(new Simulation(calling(), { list: [] }).closing.output).toEqual([])
  })

  test.each([
    [[1, 2, 3], 'max_iterations'],
    ['abc', 'type_mismatch'],
  ])('over %j fails with %s before its first item', (list, code) => {
    const run = new Simulation(calling({ maxIterations: 2 }), { list })
    expect([run.standing.blockedBy, run.performed]).toMatchObject([{ code, node: 'each' }, []])
  })

  test('goes on with the other items while one is blocked, and ends when it is repaired', () => {
    const run = new Simulation(calling({ concurrency: 2 }), { list: [1, 2, 3] })
    run.fail('call')
    for (const body of ['two', 'three']) run.succeed('call', { body })
    expect([run.status, run.last('each').finished]).toEqual(['blocked', 2])
    run.repair('skip', 'call', { output: { body: 'one' } })
    expect(run.closing.output).toEqual(['one', 'two', 'three'])
  })

  test('with a failure edge takes the failure of a step inside, and cancels the other items', () => {
    const run = new Simulation(calling({}, ['each:failure -> sorry'], { sorry: end('steps.each.error') }), {
      list: [1, 2, 3, 4, 5],
    })
    run.fail('call')
    expect(run.statuses('call')).toEqual(['failed', 'cancelled', 'cancelled', 'cancelled'])
    expect([run.work, run.closing.output]).toMatchObject([
      [],
      { code: 'http_status', message: 'call: The service answered 500' },
    ])
  })

  test('that is blocked by its own collect repeats no item when it is retried', () => {
    const run = new Simulation(calling({ concurrency: 1 }), { list: [1, 2] })
    run.succeed('call', { body: 1 })
    run.succeed('call', {})
    run.repair('retry', 'each')
    expect([run.standing.blockedBy, run.performed.length]).toMatchObject([{ code: 'missing_field', node: 'each' }, 2])
  })

  test('inside another starts afresh for every outer item, and sees the nearest item', () => {
    const file = draw(
      {
        rows: forEach('input.rows', { collect: 'steps.cells.results' }),
        ...inside('rows', {
          row: mapper('index'),
          cells: forEach('item', { collect: 'steps.cell' }),
          ...inside('cells', { cell: mapper('[steps.row, index, item]') }),
        }),
        done: end('steps.rows.results'),
      },
      ['start -> rows -> done', 'rows:body -> row -> cells:body -> cell'],
    )
    const run = new Simulation(file, { rows: [['a', 'b'], [], ['c']] }, { limits: { visitsPerNode: 1 } })
    expect(run.closing.output).toEqual([
      [
        [0, 0, 'a'],
        [0, 1, 'b'],
      ],
      [],
      [[2, 0, 'c']],
    ])
  })

  test('has joins of its own in every iteration', () => {
    const file = draw({ each: forEach('[1, 2]'), ...inside('each', { a: action(), b: action(), join: mapper() }) }, [
      'start -> each:body -> a -> join',
      'each:body -> b -> join',
    ])
    const run = new Simulation(file)
    const finishIn = (node, iteration) => {
      const asked = run.work.find((work) => work.node === node && run.steps[work.step - 1].iteration === iteration)
      run.send(run.resultOf(asked, { ok: true, value: 1 }))
    }
    finishIn('a', 0)
    finishIn('b', 1)
    expect(run.statuses('join')).toEqual([])
    finishIn('a', 1)
    expect(run.last('join')).toMatchObject({ iteration: 1, status: 'completed' })
  })

  test('hands a script its item and index', () => {
    const run = new Simulation(
      draw({ each: forEach('["x"]'), ...inside('each', { code: script('return [item, index]') }) }, [
        'start -> each:body -> code',
      ]),
    )
    expect(run.workAt('code').work.argument).toEqual({ item: 'x', index: 0 })
  })

  test('is cancelled with every call and task inside it', () => {
    const file = draw({ each: forEach('[1, 2]'), ...inside('each', { call: action(), ask: approval() }) }, [
      'start -> each:body -> call',
      'each:body -> ask',
    ])
    const run = new Simulation(file)
    run.send({ type: 'cancel', ...admin })
    expect([run.work, run.openTasks, new Set(run.steps.slice(1).map(({ status }) => status))]).toEqual([
      [],
      [],
      new Set(['cancelled']),
    ])
  })

  test('fails as soon as its results outgrow the limit of a value', () => {
    const file = draw({ each: forEach('range(100)', { collect: 'input.text' }) }, ['start -> each'])
    const run = new Simulation(file, { text: 'x'.repeat(500) }, { limits: { valueBytes: 2048 } })
    expect([run.standing.blockedBy.code, run.last('each').finished]).toEqual(['value_too_large', 4])
  })

  test('over costly expressions gives way to other requests before the hop limit', () => {
    const file = draw({ each: forEach('range(50)', { collect: 'sum(range(50000).map(n => n + 1))' }) }, [
      'start -> each',
    ])
    const run = new Simulation(file, {}, { settle: false })
    expect(run.state.hasBacklog).toBe(true)
    expect(run.last('each').finished).toBeLessThan(4)
  })
})

describe('While', () => {
  const counting = (condition, config) =>
    draw(
      {
        again: repeatWhile(condition, config),
        ...inside('again', { count: update('n', 'add', '1') }),
        done: end('[vars.n, steps.again.iterations]'),
      },
      ['start -> again -> done', 'again:body -> count'],
      withN,
    )

  test.each([
    ['vars.n < 3', 'before', 3],
    ['false', 'before', 0],
    ['false', 'after', 1],
    ['index < 2', 'before', 3],
    ['index < 2', 'after', 3],
  ])('%s, checked %s, runs %i times', (condition, check, times) => {
    expect(new Simulation(counting(condition, { check })).closing.output).toEqual([times, times])
  })

  test('sees the iteration just ended, and no earlier one', () => {
    const file = draw(
      { poll: repeatWhile('!steps.call.body.ready', { check: 'after' }), ...inside('poll', { call: action() }) },
      ['start -> poll:body -> call'],
    )
    const run = new Simulation(file)
    for (const ready of [false, false, true]) run.succeed('call', { body: { ready } })
    expect([run.status, run.last('poll').output]).toEqual(['completed', { iterations: 3 }])
  })

  test('that runs out of iterations is an error, and a retry grants as many again', () => {
    expect(new Simulation(counting('vars.n < 5', { maxIterations: 5 })).status).toBe('completed')
    const run = new Simulation(counting('vars.n < 6', { maxIterations: 5 }))
    expect(run.standing.blockedBy).toMatchObject({ code: 'max_iterations', node: 'again' })
    run.repair('retry', 'again')
    expect(run.closing.output).toEqual([6, 6])
  })
})

test('a loop whose finished results are over a limit repeats no item when it is retried', () => {
  const run = new Simulation(
    draw({ each: forEach('[1]', { collect: 'steps.call' }), ...inside('each', { call: action() }) }, [
      'start -> each:body -> call',
    ]),
  )
  run.succeed('call', JSON.parse('['.repeat(99) + ']'.repeat(99)))
  run.repair('retry', 'each')
  expect([run.standing.blockedBy.code, run.performed.length]).toEqual(['value_too_deep', 1])
})

test('iterations with an empty body use up the step budget', () => {
  const file = draw({ outer: forEach('range(40)'), ...inside('outer', { inner: forEach('range(40)') }) }, [
    'start -> outer:body -> inner',
  ])
  expect(new Simulation(file, {}, { limits: { stepsPerRequest: 50 } }).closing.override.reason).toBe('step_budget')
})
