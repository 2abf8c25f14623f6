import { describe, expect, test } from 'vitest'
import { action, approval, callback, delay, draw, end, forEach, inside, mapper, merge } from '../workflow/testing/draw'
import { Simulation } from './testing/simulation'

const order = () => action({ method: 'POST', body: 'callbacks.reply', repeatable: true })
const lastUrl = (run) => run.performed.at(-1).work.body

describe('a Callback', () => {
  const ordering = () =>
    new Simulation(
      draw(
        { order: order(), reply: callback('PT10S'), next: approval(), late: approval(), done: end('steps.reply.body') },
        ['start -> order -> reply -> next:approved -> done', 'reply:timeout -> late'],
      ),
    )

  test.each([
    ['before the request reaches the node', true],
    ['while its step waits', false],
  ])('that comes %s is used, and a second changes nothing', (_, isEarly) => {
    const run = ordering()
    if (!isEarly) run.succeed('order')
    expect(run.callBack(lastUrl(run), 'first')).toBeUndefined()
    expect(run.callBack(lastUrl(run), 'second')).toMatchObject({ code: 'callback_closed' })
    if (isEarly) run.succeed('order')
    run.answer('next')
    expect(run.closing.output).toBe('first')
  })

  test('that comes after the timeout is refused, whether or not the timer has fired', () => {
    const run = ordering()
    run.succeed('order')
    run.now += 10_000
    expect(run.callBack(lastUrl(run), 1)).toMatchObject({ code: 'callback_closed' })
    run.pass(0)
    expect([run.callBack(lastUrl(run), 1).code, run.statuses('late')]).toEqual(['callback_closed', ['waiting']])
  })

  test('that timed out and is retried by an admin answers to the same URL', () => {
    const run = new Simulation(draw({ order: order(), reply: callback('PT1S') }, ['start -> order -> reply']))
    run.succeed('order')
    run.pass(1000)
    expect(run.callBack(lastUrl(run), 1)).toMatchObject({ code: 'callback_closed' })
    run.repair('retry', 'reply')
    run.callBack(lastUrl(run), 1)
    expect(run.status).toBe('completed')
  })

  test('has a URL of its own in each iteration', () => {
    const file = draw(
      {
        each: forEach('[1, 2]', { collect: 'steps.reply.body' }),
        ...inside('each', { order: order(), reply: callback() }),
        done: end('steps.each.results'),
      },
      ['start -> each -> done', 'each:body -> order -> reply'],
    )
    const run = new Simulation(file)
    const [first, second] = run.performed.map(({ work }) => work.body)
    run.succeed('order')
    run.succeed('order')
    run.callBack(second, 'two')
    run.callBack(first, 'one')
    expect(run.closing.output).toEqual(['one', 'two'])
  })

  test('loses its URL, and an early answer, when the step that handed it out is sent back', () => {
    const run = new Simulation(
      draw({ order: order(), check: approval(), reply: callback() }, [
        'start -> order -> check:approved -> reply',
        'check:sent_back -> order',
      ]),
    )
    const stale = lastUrl(run)
    run.succeed('order')
    run.callBack(stale, 'early')
    run.answer('check', 'send_back')
    run.succeed('order')
    run.answer('check')
    expect([run.statuses('reply'), run.callBack(stale, 1).code]).toEqual([['waiting'], 'callback_closed'])
    run.callBack(lastUrl(run), 1)
    expect(run.status).toBe('completed')
  })

  test('keeps a URL that was handed out before the part that is sent back', () => {
    const run = new Simulation(
      draw({ order: order(), edit: mapper(), check: approval(), reply: callback() }, [
        'start -> order -> edit -> check:sent_back -> edit',
        'edit -> reply',
      ]),
    )
    run.succeed('order')
    run.answer('check', 'send_back')
    run.callBack(lastUrl(run), 1)
    expect(run.statuses('reply')).toEqual(['cancelled', 'completed'])
  })

  test('that lost a race is told so', () => {
    const run = new Simulation(
      draw(
        {
          order: order(),
          reply: callback(),
          clock: delay({ duration: 'PT1S' }),
          race: merge('first'),
          ask: approval(),
        },
        ['start -> order -> reply -> race -> ask', 'start -> clock -> race'],
      ),
    )
    run.pass(1000)
    expect(run.callBack(lastUrl(run), 1)).toMatchObject({ code: 'callback_closed' })
  })

  test('takes 32 progress reports before it starts and 200 in all, and the newest value of a field wins', () => {
    const run = ordering()
    const taken = (count) =>
      Array.from({ length: count }, (_, percent) => run.report(lastUrl(run), { percent })).filter(
        (rejection) => !rejection,
      ).length
    run.report(lastUrl(run), { message: 'Packing' })
    expect(taken(40)).toBe(31)
    run.succeed('order')
    expect(run.last('reply').progress).toEqual({ message: 'Packing', percent: 30 })
    expect(taken(200)).toBe(168)
    expect(run.callBack(lastUrl(run), 1)).toBeUndefined()
  })
})

describe('a Delay', () => {
  const until = (time) => new Simulation(draw({ wait: delay({ until: 'input.time' }) }, ['start -> wait']), { time })

  test('fires once, however late the server wakes', () => {
    const run = new Simulation(draw({ wait: delay({ duration: 'P1W' }), next: approval() }, ['start -> wait -> next']))
    expect(run.standing.wakeAt).toBe(run.now + 7 * 86_400_000)
    run.now += 30 * 86_400_000
    for (const _ of [1, 2]) run.send({ type: 'wake' })
    expect(run.statuses('next')).toEqual(['waiting'])
  })

  test.each([
    ['2027-03-01T09:00:00+01:00', '2027-03-01T08:00:00Z'],
    ['2027-03-01T09:00Z', '2027-03-01T09:00:00Z'],
    ['2027-03-01', '2027-03-01T00:00:00Z'],
  ])('until %s is due at %s', (time, expected) => {
    expect(until(time).standing.wakeAt).toBe(Date.parse(expected))
  })

  test('until a time that has passed goes on at once', () => {
    expect(until('2020-01-01').status).toBe('completed')
  })

  test.each(['2027-03-01T09:00:00', 'tomorrow', 1_900_000_000, '2127-01-01'])(
    'until %j is an error, not a guess',
    (time) => {
      expect(until(time).standing.blockedBy.node).toBe('wait')
    },
  )
})
