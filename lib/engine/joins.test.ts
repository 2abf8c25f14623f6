import { describe, expect, test } from 'vitest'
import { action, approval, branch, decision, draw, end, mapper, merge, update } from '../workflow/testing/draw'
import { Simulation } from './testing/simulation'

describe('a join', () => {
  test('runs once, without waiting for the path that a Decision did not take', () => {
    const run = new Simulation(
      draw({ pick: decision({ left: 'true' }), left: mapper(), right: approval(), join: merge() }, [
        'start -> pick:left -> left -> join',
        'pick:default -> right:approved -> join',
      ]),
    )
    expect([run.status, run.statuses('join'), run.statuses('right')]).toEqual(['completed', ['completed'], []])
  })

  test('runs once, after a path three calls long, when the other path is empty', () => {
    const run = new Simulation(
      draw({ a: action(), b: action(), c: action(), join: mapper() }, [
        'start -> a -> b -> c -> join',
        'start -> join',
      ]),
    )
    for (const call of ['a', 'b', 'c']) {
      expect(run.statuses('join')).toEqual([])
      run.succeed(call)
    }
    expect(run.statuses('join')).toEqual(['completed'])
  })

  test('stops waiting when the last path that could reach it turns away', () => {
    const run = new Simulation(
      draw({ slow: action(), pick: decision({ on: 'false' }), away: approval(), join: mapper() }, [
        'start -> join',
        'start -> slow -> pick:on -> join',
        'pick:default -> away',
      ]),
    )
    run.succeed('slow')
    expect([run.statuses('join'), run.statuses('away')]).toEqual([['completed'], ['waiting']])
  })

  test('waits for a blocked path, and runs when it is repaired', () => {
    const run = new Simulation(draw({ call: action(), join: mapper() }, ['start -> call -> join', 'start -> join']))
    run.fail('call')
    expect([run.status, run.statuses('join')]).toEqual(['blocked', []])
    run.repair('skip', 'call')
    expect([run.status, run.statuses('join')]).toEqual(['completed', ['completed']])
  })

  test('waits for a cycle on one of its paths to finish going round', () => {
    const run = new Simulation(
      draw({ edit: mapper(), check: approval(), join: mapper() }, [
        'start -> join',
        'start -> edit -> check:approved -> join',
        'check:sent_back -> edit',
      ]),
    )
    run.answer('check', 'send_back')
    expect(run.statuses('join')).toEqual([])
    run.answer('check')
    expect(run.statuses('join')).toEqual(['completed'])
  })

  test('may be named like a property of every object', () => {
    const run = new Simulation(
      draw({ constructor: mapper('1'), toString: end('steps.constructor') }, [
        'start -> constructor -> toString',
        'start -> toString',
      ]),
    )
    expect(run.closing.output).toBe(1)
  })
})

describe('a refusal', () => {
  const twoApprovals = (config = {}) =>
    draw({ legal: approval(undefined, config), money: approval(), tell: mapper(), pay: action(), file: mapper() }, [
      'start -> legal:approved -> pay -> file',
      'start -> money:approved -> pay',
      'legal:rejected -> tell -> file',
      'legal:timeout -> tell',
    ])

  test.each([
    ['first', ['legal', 'money']],
    ['last', ['money', 'legal']],
  ])('vetoes the join when it comes %s, but not a later join that it still reaches', (_, order) => {
    const run = new Simulation(twoApprovals())
    for (const node of order) run.answer(node, node === 'legal' ? 'reject' : 'approve')
    expect(run.last('pay')).toMatchObject({ status: 'skipped', reason: 'legal was rejected' })
    expect([run.performed, run.statuses('file')]).toEqual([[], ['completed']])
  })

  test('by timeout vetoes too', () => {
    const run = new Simulation(twoApprovals({ timeout: 'PT1H' }))
    run.answer('money')
    run.pass(3_600_000)
    expect(run.last('pay')).toMatchObject({ status: 'skipped', reason: 'legal timed out' })
  })

  test('that could still be made good vetoes once its path has given up', () => {
    const run = new Simulation(
      draw({ legal: approval(), money: approval(), again: decision({ yes: 'false' }), tell: action(), pay: action() }, [
        'start -> legal:approved -> pay',
        'start -> money:approved -> pay',
        'legal:rejected -> again:yes -> legal',
        'again:default -> tell',
      ]),
    )
    run.answer('money')
    run.answer('legal', 'reject')
    expect(run.statuses('pay')).toEqual(['skipped'])
  })

  test.each([
    ['another wins the race', 'succeed', 'completed'],
    ['every racer fails', 'fail', 'skipped'],
  ])('in a race leaves the join after it to the outcome: when %s', (_, outcome, status) => {
    const run = new Simulation(
      draw({ a: action(), b: action(), race: merge('first'), out: mapper(), join: mapper() }, [
        'start -> a -> race -> join',
        'start -> b -> race',
        'start -> join',
        'a:failure -> out',
        'b:failure -> out',
      ]),
    )
    run.fail('a')
    run[outcome]('b')
    expect(run.statuses('join')).toEqual([status])
  })

  test('does not veto a join that its own port leads to', () => {
    const run = new Simulation(
      draw({ call: action(), mend: mapper(), join: mapper() }, [
        'start -> call -> join',
        'call:failure -> mend -> join',
      ]),
    )
    run.fail('call')
    expect(run.statuses('join')).toEqual(['completed'])
  })

  test('ends the request at a rejected End without waiting for the other approval', () => {
    const run = new Simulation(
      draw({ legal: approval(), money: approval(), no: end(undefined, 'rejected') }, [
        'start -> legal:rejected -> no',
        'start -> money:rejected -> no',
      ]),
    )
    run.answer('legal', 'reject')
    expect([run.status, run.statuses('money'), run.openTasks]).toEqual(['rejected', ['cancelled'], []])
  })
})

describe('a send-back', () => {
  const review = draw(
    {
      edit: update('notes', 'append', 'steps.legal.answers[0].comment ?? "first draft"'),
      legal: approval(),
      money: approval(),
      done: end('vars.notes'),
    },
    ['start -> edit -> legal:approved -> done', 'edit -> money:approved -> done', 'legal:sent_back -> edit'],
    { vars: { notes: [] } },
  )

  test('cancels the parallel approval, asks both again, and leaves its comment readable', () => {
    const run = new Simulation(review)
    const stale = run.taskAt('money')
    run.answer('legal', 'send_back')
    expect(run.answerTask(stale, 'approve')).toMatchObject({ code: 'task_closed' })
    run.answer('legal')
    run.answer('money')
    expect(run.statuses('money')).toEqual(['cancelled', 'completed'])
    expect(run.closing.output).toEqual(['first draft', 'send_back from ada'])
  })

  test('with a step on its way back lets no join go ahead meanwhile', () => {
    const run = new Simulation(
      draw({ edit: mapper(), legal: approval(), money: approval(), revise: approval(), pay: action() }, [
        'start -> edit -> legal:approved -> pay',
        'edit -> money:approved -> pay',
        'legal:sent_back -> revise:approved -> edit',
      ]),
    )
    run.answer('money')
    run.answer('legal', 'send_back')
    for (const node of ['revise', 'legal']) run.answer(node)
    expect(run.performed).toEqual([])
    run.answer('money')
    expect(run.performed.length).toBe(1)
  })

  test('drops an approval that was already given', () => {
    const run = new Simulation(review)
    run.answer('money')
    run.answer('legal', 'send_back')
    run.answer('legal')
    expect(run.status).toBe('running')
  })

  test('drops a veto from the pass before', () => {
    const run = new Simulation(
      draw({ edit: mapper(), legal: approval(), money: approval(), note: mapper(), pay: mapper() }, [
        'start -> edit -> legal:approved -> pay',
        'edit -> money:approved -> pay',
        'money:rejected -> note',
        'legal:sent_back -> edit',
      ]),
    )
    run.answer('money', 'reject')
    run.answer('legal', 'send_back')
    run.answer('money')
    run.answer('legal')
    expect(run.statuses('pay')).toEqual(['completed'])
  })

  test('hides the outputs of the pass before', () => {
    const run = new Simulation(
      draw(
        {
          edit: update('n', 'add', '1'),
          first: decision({ yes: 'vars.n == 1' }),
          extra: mapper('"old"'),
          check: approval(),
          done: end('steps.extra ?? "gone"'),
        },
        ['start -> edit -> first:yes -> extra -> check:approved -> done', 'first:default -> check:sent_back -> edit'],
        { vars: { n: 0 } },
      ),
    )
    run.answer('check', 'send_back')
    run.answer('check')
    expect(run.closing.output).toBe('gone')
  })

  test('is not undone by the timeout of the pass before', () => {
    const run = new Simulation(
      draw({ edit: mapper(), check: approval(undefined, { timeout: 'PT10S' }) }, [
        'start -> edit -> check:sent_back -> edit',
      ]),
    )
    run.pass(8000)
    run.answer('check', 'send_back')
    run.pass(8000)
    expect(run.statuses('check')).toEqual(['completed', 'waiting'])
  })
})

describe('a first-wins Merge', () => {
  test('runs on the first arrival, and aborts only the paths that could still reach it', () => {
    const run = new Simulation(
      draw({ fast: action(), slow: action(), aside: action(), race: merge('first') }, [
        'start -> fast -> race',
        'start -> slow -> race',
        'start -> aside',
      ]),
    )
    const late = run.workAt('slow')
    run.succeed('fast')
    expect(run.work.map(({ node }) => node)).toEqual(['aside'])
    expect(run.send(run.resultOf(late, { ok: true, value: 1 }))).toMatchObject({ code: 'stale_result' })
    expect([run.statuses('race'), run.statuses('slow')]).toEqual([['completed'], ['cancelled']])
  })
})

describe('a Branch with a limit', () => {
  test('starts a path only when another has ended, and its join waits for those not started', () => {
    const run = new Simulation(
      draw({ fork: branch(2), a: action(), a2: action(), b: action(), c: action(), join: merge() }, [
        'start -> fork -> a -> a2 -> join',
        'fork -> b -> join',
        'fork -> c -> join',
      ]),
    )
    const underWay = () => run.work.map(({ node }) => node).sort()
    expect(underWay()).toEqual(['a', 'b'])
    run.succeed('a')
    expect(underWay()).toEqual(['a2', 'b'])
    run.succeed('b')
    run.succeed('a2')
    expect([underWay(), run.statuses('join')]).toEqual([['c'], []])
    run.succeed('c')
    expect(run.statuses('join')).toEqual(['completed'])
  })

  test('counts a path that forks and joins again as one', () => {
    const run = new Simulation(
      draw({ fork: branch(1), inner: branch(1), x: action(), y: action(), z: action(), other: action() }, [
        'start -> fork -> inner -> x -> z',
        'inner -> y -> z',
        'fork -> other',
      ]),
    )
    for (const node of ['x', 'y', 'z', 'other']) {
      expect(run.work.map((work) => work.node)).toEqual([node])
      run.succeed(node)
    }
    expect(run.status).toBe('completed')
  })
})
