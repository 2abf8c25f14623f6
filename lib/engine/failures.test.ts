import { describe, expect, test } from 'vitest'
import { action, approval, decision, draw, end, mapper, script, update } from '../workflow/testing/draw'
import { admin, Simulation } from './testing/simulation'

const calling = (config = {}, extra = {}) =>
  new Simulation(draw({ call: action(config), done: end('steps.call.body') }, ['start -> call -> done'], extra))

describe('a step that fails', () => {
  test('blocks by default, while other paths go on', () => {
    const run = new Simulation(
      draw({ call: action(), ask: approval(), next: mapper() }, ['start -> call', 'start -> ask:approved -> next']),
    )
    run.fail('call')
    run.answer('ask')
    expect(run.standing).toMatchObject({ status: 'blocked', blockedBy: { code: 'http_status', node: 'call' } })
    expect(run.statuses('next')).toEqual(['completed'])
  })

  test('fails the request and cancels the rest under onError: fail', () => {
    const run = new Simulation(
      draw({ call: action(), ask: approval() }, ['start -> call', 'start -> ask'], { settings: { onError: 'fail' } }),
    )
    run.fail('call')
    expect(run.closing).toMatchObject({ status: 'failed', error: { node: 'call' } })
    expect([run.statuses('call'), run.statuses('ask')]).toEqual([['failed'], ['cancelled']])
  })

  test('leaves by its failure port, where its error can be read', () => {
    const run = new Simulation(
      draw({ call: action(), sorry: end('steps.call.error.code') }, ['start -> call:failure -> sorry']),
    )
    run.fail('call')
    expect(run.closing).toMatchObject({ status: 'completed', output: 'http_status' })
  })

  test('names the node and the field that an expression missed, and keeps data out of the message', () => {
    const run = new Simulation(draw({ sum: mapper('input.ammount + 1') }, ['start -> sum']), { amount: 'card-123' })
    const { code, node, message } = run.standing.blockedBy
    expect([code, node]).toEqual(['missing_field', 'sum'])
    expect(message).toContain('input.ammount')
    expect(message).not.toContain('card-123')
  })

  test('takes no path on a condition that is neither true nor false', () => {
    const file = draw({ pick: decision({ yes: 'input.answer' }), a: mapper() }, ['start -> pick:default -> a'])
    expect(new Simulation(file, { answer: 'no' }).standing.blockedBy).toMatchObject({
      code: 'type_mismatch',
      node: 'pick',
    })
  })

  test('changes no variable if one of its changes fails', () => {
    const both = {
      kind: 'update',
      config: {
        set: [
          { name: 'n', op: 'add', value: '1' },
          { name: 'n', op: 'add', value: '"x"' },
        ],
      },
    }
    const run = new Simulation(
      draw({ both, done: end('vars.n') }, ['start -> both:failure -> done'], { vars: { n: 0 } }),
    )
    expect(run.closing.output).toBe(0)
  })

  test('names the variable that grew past the size limit', () => {
    const file = draw({ grow: update('text', 'concat', 'input.text') }, ['start -> grow'], {
      vars: { text: 'x'.repeat(600) },
    })
    const run = new Simulation(file, { text: 'x'.repeat(600) }, { limits: { valueBytes: 1024 } })
    expect(run.standing.blockedBy).toMatchObject({
      code: 'value_too_large',
      message: expect.stringContaining('vars.text'),
    })
  })
})

describe('retries', () => {
  test('back off, and send the same call each time', () => {
    const run = calling({ retries: 2, retryDelay: 'PT1S', url: 'https://service.example/{{ now() }}' })
    for (const pause of [1000, 2000]) {
      run.fail('call', { retry: 'if_repeatable' })
      expect(run.standing.wakeAt).toBe(run.now + pause)
      run.pass(pause)
    }
    run.fail('call', { retry: 'if_repeatable' })
    expect(run.last('call')).toMatchObject({ status: 'blocked', attempts: 3 })
    expect(new Set(run.performed.map(({ work }) => work.url)).size).toBe(1)
  })

  test('share one deadline, and wait as long as the service asks', () => {
    const run = calling({ retries: 5, timeout: 'PT10S' })
    run.fail('call', { retry: 'always', retryAfterMs: 6000 })
    run.pass(6000)
    expect(run.workAt('call').timeoutMs).toBe(4000)
    run.fail('call', { retry: 'always', retryAfterMs: 6000 })
    expect(run.status).toBe('blocked')
  })

  test.each([
    ['POST', {}, 'always', 'waiting'],
    ['POST', {}, 'if_repeatable', 'blocked'],
    ['POST', { repeatable: true }, 'if_repeatable', 'waiting'],
    ['PUT', {}, 'if_repeatable', 'waiting'],
    ['GET', { repeatable: false }, 'if_repeatable', 'blocked'],
    ['GET', {}, 'never', 'blocked'],
  ])('%s %o after a failure that may be retried "%s" is %s', (method, config, retry, status) => {
    const run = calling({ method, retries: 1, ...config })
    run.fail('call', { retry })
    expect(run.last('call').status).toBe(status)
  })

  test('never repeat an unanswered payment, which no failure edge or onError can take for failed', () => {
    const file = draw(
      { pay: action({ method: 'POST', retries: 3 }), again: mapper() },
      ['start -> pay:failure -> again'],
      { settings: { onError: 'fail' } },
    )
    const run = new Simulation(file)
    run.fail('pay', { retry: 'if_repeatable', unanswered: true })
    expect(run.standing).toMatchObject({ status: 'blocked', blockedBy: { code: 'outcome_unknown' }, wakeAt: null })
  })
})

describe('a stalled step', () => {
  test('is recovered five times, and then blocked', () => {
    const run = calling()
    for (let stalls = 0; stalls < 6; stalls++) {
      run.stall('call')
      run.pass(1000)
    }
    expect([run.performed.length, run.standing.blockedBy.code]).toEqual([6, 'stalled'])
  })

  test('drops the result of the attempt that was given up', () => {
    const run = calling()
    const lost = run.workAt('call')
    run.stall('call')
    run.pass(1000)
    expect(run.send(run.resultOf(lost, { ok: true, value: { body: 'old' } }))).toMatchObject({ code: 'stale_result' })
    run.succeed('call', { body: 'new' })
    expect(run.closing.output).toBe('new')
  })

  test('is blocked, not repeated, if it was a POST', () => {
    const run = calling({ method: 'POST' })
    run.stall('call')
    expect(run.standing.blockedBy.code).toBe('outcome_unknown')
  })
})

describe('an admin', () => {
  test('who retries a step whose cause is still there sees it blocked again, with the new error', () => {
    const run = calling()
    run.fail('call')
    run.repair('retry', 'call')
    expect(run.status).toBe('running')
    run.fail('call', { fault: { code: 'timeout', message: 'No answer' } })
    expect(run.last('call')).toMatchObject({ status: 'blocked', attempts: 2, error: { code: 'timeout' } })
  })

  test('cannot retry a step twice', () => {
    const run = calling()
    run.fail('call')
    run.repair('retry', 'call')
    expect(run.repair('retry', 'call')).toMatchObject({ code: 'not_blocked' })
  })

  test('who skips a step gives its output', () => {
    const run = calling()
    run.fail('call')
    run.repair('skip', 'call', { output: { body: 'by hand' } })
    expect([run.last('call').status, run.closing.output]).toEqual(['skipped', 'by hand'])
  })

  test('must name a port where there is no `out`, and skipping to `rejected` rejects', () => {
    const run = new Simulation(draw({ ask: approval(['nobody@example.test']) }, ['start -> ask']))
    expect(run.repair('skip', 'ask')).toEqual({
      code: 'invalid_port',
      message: 'port must be one of: approved, rejected.',
    })
    run.repair('skip', 'ask', { port: 'rejected' })
    expect(run.status).toBe('rejected')
  })

  test('who skips an End keeps its status', () => {
    const run = new Simulation(draw({ no: end('input.missing', 'rejected') }, ['start -> no']))
    run.repair('skip', 'no', { output: 'why' })
    expect(run.closing).toMatchObject({ status: 'rejected', output: 'why' })
  })

  test('who cancels aborts the calls in flight, and nothing changes the request afterwards', () => {
    const run = new Simulation(draw({ call: action(), code: script('return 1') }, ['start -> call', 'start -> code']))
    const late = run.workAt('call')
    run.send({ type: 'cancel', ...admin })
    expect([run.status, run.work, run.statuses('code')]).toEqual(['cancelled', [], ['cancelled']])
    expect(run.send(run.resultOf(late, { ok: true, value: 1 }))).toMatchObject({ code: 'request_closed' })
  })
})

test('a payment that is cancelled while under way is recorded as perhaps made, and a read is not', () => {
  const run = new Simulation(
    draw({ pay: action({ method: 'POST' }), read: action() }, ['start -> pay', 'start -> read']),
  )
  run.send({ type: 'withdraw', ...admin })
  expect([run.last('pay').error?.code, run.last('read').error?.code]).toEqual(['outcome_unknown', undefined])
})

describe('a step that is just finishing', () => {
  test('is never marked stalled once its result is in', () => {
    const run = new Simulation(draw({ pay: action({ method: 'POST' }), next: approval() }, ['start -> pay -> next']))
    const { step, attempt } = run.workAt('pay')
    run.succeed('pay')
    expect([run.send({ type: 'work_stalled', step, attempt }).code, run.statuses('pay')]).toEqual([
      'stale_result',
      ['completed'],
    ])
  })
})

test('work that no process has room for waits without using its deadline or an attempt, and is not in doubt', () => {
  const run = new Simulation(
    draw({ ask: approval(), a: action({ method: 'POST' }), b: action() }, [
      'start -> ask:approved -> a',
      'ask:approved -> b',
    ]),
  )
  const { step, task, person } = run.taskAt('ask')
  run.send({ type: 'answer', step, task, by: person, decision: 'approve', comment: null, room: 0 })
  expect([run.work, run.standing]).toMatchObject([[], { workAt: run.now, wakeAt: null }])

  run.now += 3_600_000
  run.send({ type: 'wake', room: 1 })
  expect(run.work).toMatchObject([{ node: 'a', attempt: 1, timeoutMs: 30_000 }])
  expect(run.standing.workAt).toBe(run.now - 3_600_000)
})

test('a payment in doubt stays so when its request is cancelled', () => {
  const run = calling({ method: 'POST' })
  run.stall('call')
  run.send({ type: 'cancel', ...admin })
  expect(run.last('call')).toMatchObject({ status: 'cancelled', error: { code: 'outcome_unknown' } })
})
