// The work that the chaos test keeps going: mixed workflows, their callers, and the services that they call.
import { setTimeout as sleep } from 'node:timers/promises'
import { action, callback, delay, draw, end, forEach, inside, script, update } from '../../lib/workflow/testing/draw'
import { outsideService } from './outside-service'

const PAUSE_MS = 150
const MOST_TRIES = 600

/** Tries until the answer is one that `isFinal` takes, as a careful client of a server that is down would. */
async function insist(call, isFinal) {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const reply = await call().catch(() => undefined)
    if (reply && isFinal(reply)) return reply
    await sleep(PAUSE_MS)
  }
  throw new Error('The installation never answered')
}

export async function mixedWorkflows(random) {
  const slowly = (json) => sleep(random.below(150), { json })
  const adder = await outsideService(({ body }) => slowly(Number(body) + 1))
  const bank = await outsideService(() => slowly('paid'))
  const vendor = await outsideService(({ body }) => {
    const callBack = () => fetch(JSON.parse(body), { method: 'POST', body: '"shipped"' })
    insist(callBack, ({ status }) => status === 200 || status === 409).catch(() => undefined)
    return slowly('ordered')
  })
  const addOne = (body) => action({ url: adder.url, method: 'PUT', body, retries: 5, retryDelay: 'PT0.1S' })
  const pay = action({ url: bank.url, method: 'POST', body: 'input.reference', retries: 5 })

  const files = [
    draw(
      { a: addOne('input.n'), b: script('return steps.a.body * 2'), c: addOne('steps.b'), done: end('steps.c.body') },
      ['start -> a -> b -> c -> done'],
    ),
    draw(
      { a: addOne('input.n'), pay, rest: delay({ duration: 'PT0.2S' }), done: end('[steps.a.body, steps.pay.body]') },
      ['start -> a -> pay -> rest -> done'],
    ),
    draw(
      {
        each: forEach('range(4)', { concurrency: 2, collect: 'steps.a.body' }),
        ...inside('each', { a: addOne('item + input.n'), count: update('total', 'add', 'steps.a.body') }),
        rest: delay({ duration: 'PT0.5S' }),
        done: end('[steps.each.results, vars.total]'),
      },
      ['start -> each -> done', 'each:body -> a -> count', 'start -> rest -> done'],
      { vars: { total: 0 } },
    ),
    draw(
      {
        order: action({ url: vendor.url, method: 'PUT', body: 'callbacks.reply', retries: 5 }),
        reply: callback('PT1H'),
        pay,
        done: end('steps.reply.body'),
      },
      ['start -> order -> reply -> pay -> done'],
    ),
    draw({ a: addOne('input.n'), done: end('steps.a.body') }, ['start -> a -> done'], {
      settings: { admission: { limit: 2 } },
    }),
  ]
  return { files, payments: () => bank.calls.map(({ body }) => body && JSON.parse(body)).filter(Boolean) }
}

/** Starts requests until `stop` is called, which gives those that were acknowledged and every status that was answered. */
export function keepStarting(api, files, inputs, random, callers) {
  const acknowledged = []
  const statuses = new Set()
  let sent = 0
  let isStopped = false

  const caller = async () => {
    while (!isStopped) {
      const [file, n, reference] = [random.pick(files), random.pick(inputs), `reference-${++sent}`]
      const start = () =>
        api.send('POST', `/workflows/${file.key}/requests`, { n, reference }, { 'idempotency-key': reference })
      const { body } = await insist(start, ({ status }) => statuses.add(status) && status === 200)
      acknowledged.push({ id: body.id, file, n, reference })
      await sleep(PAUSE_MS + random.below(4 * PAUSE_MS))
    }
  }
  const running = Array.from({ length: callers }, caller)
  return async () => {
    isStopped = true
    await Promise.all(running)
    return { acknowledged, statuses }
  }
}
