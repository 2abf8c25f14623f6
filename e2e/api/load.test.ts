// What holds when many requests come at once. How quick it is, the benchmarks say.
import pg from 'pg'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { action, delay, draw, end, mapper } from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { Installation, onPostgres } from '../support/installation'
import { outsideService } from '../support/outside-service'

let studio
beforeAll(async () => {
  studio = await Installation.launch({ THROUGHLINE_LEASE_SECONDS: '30', TZ: 'Asia/Kathmandu' })
})
afterAll(() => studio.remove())

function gate() {
  let resolve
  const promise = new Promise((opened) => {
    resolve = opened
  })
  return { promise, resolve }
}

const times = (count, task) => Promise.all(Array.from({ length: count }, (_, index) => task(index)))
const countOf = ({ key }, on = studio) =>
  on.askDatabase(`SELECT count(*) FROM "Request" WHERE "workflowKey" = '${key}'`)

async function published(nodes, route, extra = {}) {
  const file = draw(nodes, [route], extra)
  await studio.admin.publish(file)
  return file
}

/** Does what a process does that has frozen inside a transaction. Gives the function that ends it. */
async function holdLock(statement) {
  const client = new pg.Client({ connectionString: studio.env.DATABASE_URL })
  await client.connect()
  await client.query(`BEGIN; ${statement}`)
  onTestFinished(() => client.end())
  return () => client.query('ROLLBACK')
}

test('a request that the database refuses takes none of those along that share its commit', async () => {
  const file = await published({ done: end('input.n') }, 'start -> done')
  await studio.changeDatabase(
    onPostgres
      ? `ALTER TABLE "RequestData" ADD CHECK ("input" NOT LIKE '%unwanted%')`
      : `CREATE TRIGGER picky BEFORE INSERT ON "RequestData" WHEN NEW."input" LIKE '%unwanted%'
         BEGIN SELECT RAISE(ABORT, 'refused'); END`,
  )
  const isUnwanted = (n) => n % 10 === 5
  const replies = await times(100, (n) =>
    studio.admin.send('POST', `/workflows/${file.key}/requests`, { n: isUnwanted(n) ? 'unwanted' : n }),
  )
  expect(replies.map(({ status, body }) => body.output ?? status)).toEqual(
    replies.map((_, n) => (isUnwanted(n) ? 500 : n)),
  )
  expect(await countOf(file)).toBe(90)
})

test.runIf(onPostgres)('requests whose rows are locked hold up no other, and go on once they are free', async () => {
  const opened = gate()
  const service = await outsideService(() => opened.promise)
  const file = await published({ call: action({ url: service.url }), done: end('input.n') }, 'start -> call -> done')
  const requests = await times(20, (n) => studio.admin.start(file, { n }))
  await eventually(() => service.calls.length === 20)
  const locked = requests.slice(0, 4)
  const release = await holdLock(
    `SELECT FROM "Request" WHERE "number" IN (${locked.map(({ number }) => number)}) FOR UPDATE`,
  )
  opened.resolve({})

  const outputsOf = async (some) =>
    (await Promise.all(some.map((each) => studio.admin.settled(each)))).map(({ output }) => output)
  expect(await outputsOf(requests.slice(4))).toEqual(requests.slice(4).map(({ input }) => input.n))
  await release()
  expect(await outputsOf(locked)).toEqual([0, 1, 2, 3])
  expect(service.calls.length).toBe(20)
})

test.runIf(onPostgres)(
  'starts that cannot be carried get 503, those before them are kept, and other workflows go on',
  async () => {
    const stuck = await published({ done: end('input.n') }, 'start -> done', {
      settings: { admission: { limit: 100 } },
    })
    const other = await published({ done: end('1') }, 'start -> done')
    const release = await holdLock(`SELECT FROM "Lock" WHERE "name" = 'workflow ${stuck.key}' FOR UPDATE`)

    const sent = []
    let refusal
    await eventually(() => {
      for (let more = 0; more < 10; more++) {
        const sending = studio.admin.send('POST', `/workflows/${stuck.key}/requests?wait=30`, { n: sent.length })
        sent.push(sending)
        sending.then((reply) => {
          refusal ??= reply
        })
      }
      return refusal
    })
    expect([refusal.status, refusal.body.error.code, refusal.headers.get('retry-after')]).toEqual([
      503,
      'overloaded',
      '2',
    ])
    expect((await studio.admin.finish(other)).output).toBe(1)

    await release()
    const accepted = (await Promise.all(sent)).filter(({ status }) => status !== 503)
    expect(accepted.map(({ body }) => body.output)).toEqual(accepted.map(({ body }) => body.input.n))
    expect(await countOf(stuck)).toBe(accepted.length)
  },
)

test('a workflow that is too far behind gets 429, loses nothing, and takes requests again once it has caught up', async () => {
  const small = await Installation.launch({ THROUGHLINE_CONCURRENCY: '4', THROUGHLINE_MAX_BACKLOG: '3' })
  onTestFinished(() => small.remove())
  const opened = gate()
  const service = await outsideService(() => opened.promise)
  const slow = draw({ call: action({ url: service.url }), done: end('input.n') }, ['start -> call -> done'])
  await small.admin.publish(slow)
  const start = (headers = {}) => small.admin.send('POST', `/workflows/${slow.key}/requests`, { n: 7 }, headers)

  const accepted = [(await start({ 'idempotency-key': 'first' })).body]
  const refusal = await eventually(async () => {
    const reply = await start()
    return reply.status === 200 ? void accepted.push(reply.body) : reply
  })
  expect([refusal.status, refusal.body.error.code, refusal.headers.get('retry-after')]).toEqual([
    429,
    'queue_full',
    '10',
  ])
  expect((await start({ 'idempotency-key': 'first' })).body.id).toBe(accepted[0].id)
  expect((await small.admin.run(draw({ add: mapper() }, ['start -> add']))).status).toBe('completed')

  opened.resolve({})
  for (const request of accepted) expect((await small.admin.settled(request)).output).toBe(7)
  expect([await countOf(slow, small), service.calls.length]).toEqual([accepted.length, accepted.length])
  await eventually(async () => (await start()).status === 200)
})

test('a call is answered alike ahead of Next and through it', async () => {
  const { key } = await published({ done: end('input.n') }, 'start -> done')
  const escaped = `%${key.charCodeAt(0).toString(16)}${key.slice(1)}`
  const SAME_FOR_BOTH = /^(content-(type|security-policy)|cache-control|x-|referrer|www-authenticate|cross-origin)/
  for (const [body, headers] of [['{"n":1}'], ['{'], ['[]'], ['{}', { authorization: 'Bearer wrong' }]]) {
    const [direct, throughNext] = await Promise.all(
      [key, escaped].map(async (spelling) => {
        const sent = { 'idempotency-key': body, ...headers }
        const reply = await studio.admin.send('POST', `/workflows/${spelling}/requests?wait=5`, body, sent)
        return { ...reply, headers: [...reply.headers].filter(([name]) => SAME_FOR_BOTH.test(name)) }
      }),
    )
    expect(direct).toEqual(throughNext)
  }
})

test("times are stored and read as UTC, whatever the server's zone", async () => {
  const file = await published({ wait: delay({ duration: 'PT0.2S' }) }, 'start -> wait')
  const before = new Date().toISOString()
  const request = await studio.admin.finish(file)
  const [listed] = (await studio.admin.get(`/requests?workflow=${file.key}`)).items
  const moments = [before, request.createdAt, request.closedAt, new Date().toISOString()]
  expect(moments).toEqual(moments.toSorted())
  expect(request).toMatchObject({ createdAt: listed.createdAt, closedAt: listed.closedAt })
})
