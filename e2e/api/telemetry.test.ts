import { randomBytes } from 'node:crypto'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import {
  action,
  approval,
  branch,
  callback,
  decision,
  delay,
  draw,
  end,
  forEach,
  inside,
  mapper,
  script,
  subworkflow,
} from '../../lib/workflow/testing/draw'
import { unusedPort } from '../../scripts/steps/ports.mjs'
import { eventually } from '../support/api-client'
import { saveConnection } from '../support/connections'
import { Installation, onPostgres, sqlTime } from '../support/installation'
import { NO_REPLY, outsideService } from '../support/outside-service'
import { authCall } from '../support/sign-in'

const FAILED = 2

let studio
let api
let collector
let metricsPort
let approver

beforeAll(async () => {
  collector = await outsideService()
  metricsPort = await unusedPort()
  studio = await Installation.launch({
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_EXPORTER_OTLP_HEADERS: 'x-tenant=purchasing',
    OTEL_SERVICE_NAME: 'studio',
    OTEL_BSP_SCHEDULE_DELAY: '20',
    THROUGHLINE_METRICS_PORT: String(metricsPort),
    THROUGHLINE_MAX_VISITS: '3',
  })
  api = studio.admin
  approver = await studio.addUser()
})
afterAll(() => studio.remove())

async function launch(env) {
  const other = await Installation.launch(env)
  onTestFinished(() => other.remove())
  return other
}

function newCaller(flags = '01') {
  const [traceId, spanId] = [16, 8].map((bytes) => randomBytes(bytes).toString('hex'))
  return { traceId, spanId, headers: { traceparent: `00-${traceId}-${spanId}-${flags}` } }
}

const startWith = (headers, { key }, client = api) => client.post(`/workflows/${key}/requests?wait=30`, {}, headers)
const calling = (url, config = {}) => draw({ call: action({ url, ...config }) }, ['start -> call'])
const toObject = (attributes) => Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]))
const toIso = (nanoseconds) => new Date(Number(BigInt(nanoseconds) / 1_000_000n)).toISOString()
const named = (spans, name) => spans.find((span) => span.name === name)

function allSpans() {
  return collector.calls
    .flatMap(({ body }) => JSON.parse(body).resourceSpans)
    .flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans))
    .map((span) => ({ ...span, attributes: toObject(span.attributes) }))
}

const spansSoFar = ({ id }) => allSpans().filter(({ attributes }) => attributes['throughline.request.id'] === id)

/** Of a closed request: its own span, and one for each step. */
async function spansOf(request) {
  const steps = await studio.askDatabase(`SELECT count(*) FROM "Step" WHERE "requestId" = '${request.id}'`)
  await eventually(() => spansSoFar(request).length > steps)
  return spansSoFar(request)
}

const scrape = async (port = metricsPort) => (await fetch(`http://127.0.0.1:${port}/metrics`)).text()

async function metric(series, port = metricsPort) {
  const line = (await scrape(port)).split('\n').find((text) => text.startsWith(`throughline_${series} `))
  return line && Number(line.split(' ').at(-1))
}

describe('traces', () => {
  test("have a span for each step, under its container's, in the caller's trace", async () => {
    const child = draw({ inner: mapper(), done: end() }, ['start -> inner -> done'])
    await api.publish(child)
    const file = draw(
      {
        each: forEach('[1, 2]'),
        ...inside('each', { double: script('return item * 2') }),
        part: subworkflow(child),
        last: end(),
      },
      ['start -> each -> part -> last', 'each:body -> double'],
    )
    await api.publish(file)
    const caller = newCaller()
    const request = await startWith(caller.headers, file)
    const spans = await spansOf(request)

    const nameOf = (id) => spans.find(({ spanId }) => spanId === id)?.name ?? id
    expect(spans.map(({ name, parentSpanId }) => `${nameOf(parentSpanId)} > ${name}`).toSorted()).toEqual(
      [
        `${caller.spanId} > ${file.key}`,
        ...['start', 'each', 'part', 'last'].map((name) => `${file.key} > ${name}`),
        ...['double', 'double'].map((name) => `each > ${name}`),
        ...['start', 'inner', 'done'].map((name) => `part > ${name}`),
      ].toSorted(),
    )
    expect(new Set(spans.map(({ spanId }) => spanId)).size).toBe(spans.length)
    expect(new Set([request, ...spans].map(({ traceId }) => traceId))).toEqual(new Set([caller.traceId]))
    expect(named(spans, 'double').attributes).toMatchObject({
      'throughline.workflow.key': file.key,
      'throughline.node.kind': 'function',
      'throughline.step.status': 'completed',
    })

    const [{ url, headers, body }] = collector.calls
    const service = toObject(JSON.parse(body).resourceSpans[0].resource.attributes)['service.name']
    expect([url, headers['x-tenant'], service]).toEqual(['/v1/traces', 'purchasing', 'studio'])
  })

  test("are passed on to calls as the step's span, unless the author sets the header", async () => {
    const service = await outsideService()
    const request = await api.run(calling(service.url))
    const { spanId } = named(await spansOf(request), 'call')
    await api.run(calling(service.url, { headers: { TraceParent: 'mine' } }))
    expect(service.calls.map(({ headers }) => headers.traceparent)).toEqual([
      `00-${request.traceId}-${spanId}-01`,
      'mine',
    ])
  })

  test('begin anew where the header is malformed', async () => {
    const file = draw({ done: end() }, ['start -> done'])
    await api.publish(file)
    const { traceId, spanId } = newCaller()
    for (const traceparent of ['nonsense', `00-${'0'.repeat(32)}-${spanId}-01`, `ff-${traceId}-${spanId}-01`]) {
      const request = await startWith({ traceparent }, file)
      expect(request.traceId).toMatch(/^(?!0{32})[\da-f]{32}$/)
      expect(request.traceId).not.toBe(traceId)
      expect(named(await spansOf(request), file.key).parentSpanId).toBeUndefined()
    }
  })

  test('that the caller does not keep are passed on as such, and not sent', async () => {
    const service = await outsideService()
    const file = calling(service.url)
    await api.publish(file)
    const caller = newCaller('00')
    const unsampled = await startWith(caller.headers, file)
    await spansOf(await startWith({}, file))
    expect(spansSoFar(unsampled)).toEqual([])
    expect(service.calls[0].headers.traceparent).toMatch(new RegExp(`^00-${caller.traceId}-.{16}-00$`))
  })

  test("continue a webhook's, but not that of the call which set a schedule going", async () => {
    const schedules = [{ when: 'every day at 03:00', timeZone: 'UTC' }]
    const file = draw({ start: { kind: 'trigger', config: { schedules } }, done: end() }, ['start -> done'])
    await api.publish(file)
    const [hookCaller, resumer] = [newCaller(), newCaller()]
    const hook = (await api.send('PATCH', `/workflows/${file.key}/webhook`, { isOn: true })).body
    const headers = { ...hookCaller.headers, 'x-webhook-secret': hook.secret, 'content-type': 'application/json' }
    await fetch(hook.url, { method: 'POST', headers, body: '{}' })

    // Resuming any workflow has the process look at what is due.
    const bell = draw({ done: end() }, ['start -> done'])
    await api.publish(bell)
    const due = sqlTime(Date.now() - 1000)
    await studio.changeDatabase(`UPDATE "Schedule" SET "tickAt" = ${due}, "dueAt" = ${due}`)
    await api.post(`/workflows/${bell.key}/resume`, undefined, resumer.headers)
    const list = async () => (await api.get(`/requests?workflow=${file.key}`)).items
    await eventually(async () => (await list()).length === 2)
    const [ticked, hooked] = await Promise.all((await list()).map((request) => api.settled(request)))
    expect(hooked.traceId).toBe(hookCaller.traceId)
    expect(named(await spansOf(ticked), file.key).parentSpanId).toBeUndefined()
  })

  test('hold a step that outlives its process, from its real start', async () => {
    const service = await outsideService()
    const file = draw({ vote: approval([approver.email]), call: action({ url: service.url }) }, [
      'start -> vote:approved -> call',
    ])
    await api.publish(file)
    const caller = newCaller()
    const request = await api.post(`/workflows/${file.key}/requests`, {}, caller.headers)
    await eventually(() => spansSoFar(request).length === 1)
    await studio.restart('SIGKILL')
    await approver.api.answer(request)
    await api.settled(request)

    const spans = await spansOf(request)
    const [own, vote, call] = [file.key, 'vote', 'call'].map((name) => named(spans, name))
    const { startedAt } = (await api.steps(request)).find(({ node }) => node === 'vote')
    expect([toIso(vote.startTimeUnixNano), vote.endTimeUnixNano]).toEqual([startedAt, call.startTimeUnixNano])
    expect([own, named(spans, 'start'), vote].map(({ parentSpanId }) => parentSpanId)).toEqual([
      caller.spanId,
      own.spanId,
      own.spanId,
    ])
    expect(service.calls[0].headers.traceparent).toBe(`00-${caller.traceId}-${call.spanId}-01`)
  })

  test('that are still queued are sent at a stop, as protobuf by default', async () => {
    const receiver = await outsideService(() => ({ bytes: '' }))
    const other = await launch({ OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url, OTEL_BSP_SCHEDULE_DELAY: '3600000' })
    const { traceId } = await other.admin.run(draw({ done: end() }, ['start -> done']))
    expect(receiver.calls).toEqual([])
    await other.stop('SIGTERM')
    expect(receiver.calls[0].headers['content-type']).toBe('application/x-protobuf')
    expect(receiver.calls[0].bytes.includes(Buffer.from(traceId, 'hex'))).toBe(true)
  })

  test('hold up neither requests nor a stop when the collector refuses, and then never answers', async () => {
    const broken = await outsideService((_, count) => (count === 1 ? { status: 400 } : NO_REPLY))
    const other = await launch({
      OTEL_EXPORTER_OTLP_ENDPOINT: broken.url,
      OTEL_EXPORTER_OTLP_TIMEOUT: '3600000',
      OTEL_BSP_SCHEDULE_DELAY: '0',
    })
    const file = draw({ done: end() }, ['start -> done'])
    await other.admin.run(file)
    await eventually(() => other.output.includes('Spans could not be sent'))
    await other.admin.run(file)
    await eventually(() => broken.calls.length === 2)
    expect((await other.admin.run(file)).status).toBe('completed')
    await other.stop('SIGTERM')
    expect(other.server.child.exitCode).toBe(0)
  })
})

describe('metrics', () => {
  test('count requests by outcome, with those that loop protection ended apart', async () => {
    const plain = draw({ done: end() }, ['start -> done'])
    const runaway = draw({ again: mapper(), check: decision({ yes: 'true' }), done: end() }, [
      'start -> again -> check:yes -> again',
      'check:default -> done',
    ])
    await api.run(plain)
    await api.run(plain)
    await api.run(runaway)

    const closed = ({ key }, outcome) => metric(`requests_closed_total{workflow="${key}",outcome="${outcome}"}`)
    await eventually(() => closed(runaway, 'force_completed'))
    expect([await closed(runaway, 'completed'), await closed(plain, 'completed')]).toEqual([0, 2])
    expect(await metric(`requests_started_total{workflow="${plain.key}"}`)).toBe(2)
    expect(await metric('step_duration_seconds_count{kind="decision",status="completed"}')).toBe(3)
    expect(await metric('commit_duration_seconds_count')).toBeGreaterThanOrEqual(3)
    expect(await scrape()).toMatch(/^process_resident_memory_bytes \d+/m)
  })

  test('show what is open, blocked, overdue and under way', async () => {
    const silent = await outsideService(() => NO_REPLY)
    const files = [
      draw({ vote: approval([approver.email]) }, ['start -> vote']),
      draw({ vote: approval(['nobody@example.test']) }, ['start -> vote']),
      calling(silent.url),
    ]
    const requests = []
    for (const file of files) requests.push(await api.publish(file).then(() => api.start(file)))
    await eventually(() => silent.calls.length === 1)
    const gauges = ['requests_open', 'requests_blocked', 'tasks_open', 'work_under_way', 'wakeups_overdue']
    const read = () => Promise.all(gauges.map((name) => metric(name)))
    expect(await read()).toEqual([3, 1, 1, 1, 0])

    for (const { id } of requests) await api.post(`/requests/${id}/cancel`, { reason: 'Counted' })
    await eventually(async () => (await read()).every((count) => count === 0))
  })

  test.runIf(onPostgres)('and traces come from a worker too', async () => {
    const [webPort, workerPort] = [await unusedPort(), await unusedPort()]
    const web = await launch({
      OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_BSP_SCHEDULE_DELAY: '20',
      THROUGHLINE_METRICS_PORT: String(webPort),
      THROUGHLINE_CONCURRENCY: '0',
    })
    const service = await outsideService()
    const file = calling(service.url)
    await web.admin.publish(file)
    const request = await web.admin.start(file)
    expect(await metric('requests_awaiting_worker', webPort)).toBe(1)

    await web.addProcess('worker', { THROUGHLINE_METRICS_PORT: String(workerPort), THROUGHLINE_CONCURRENCY: '' })
    await eventually(() => metric('step_duration_seconds_count{kind="action",status="completed"}', workerPort))
    const { spanId } = await eventually(() => named(spansSoFar(request), 'call'))
    expect(service.calls[0].headers.traceparent).toBe(`00-${request.traceId}-${spanId}-01`)
  })

  test('name their variable when their port is taken', async () => {
    await expect(Installation.launch({ THROUGHLINE_METRICS_PORT: String(metricsPort) })).rejects.toThrow(
      `Port ${metricsPort} is taken. Stop what uses it, or set THROUGHLINE_METRICS_PORT to another.`,
    )
  })
})

test('unless configured, a request has no trace and its calls no header', async () => {
  const plain = await launch({})
  const service = await outsideService()
  const file = calling(service.url)
  await plain.admin.publish(file)
  expect(await startWith(newCaller().headers, file, plain.admin)).toMatchObject({ status: 'completed', traceId: null })
  expect(service.calls[0].headers).not.toHaveProperty('traceparent')
})

test('no span, metric or line of the log holds request data, a credential or a callback URL', async () => {
  const vendor = await outsideService(({ url, body }) =>
    url.startsWith('/refuse') ? { status: 422, json: { why: 'MARK-refusal' } } : { json: { said: 'MARK-reply', body } },
  )
  const through = { connection: 'vendor', method: 'POST', headers: { 'X-Card': 'MARK-header' } }
  const file = draw(
    {
      order: action({ ...through, url: '/orders/{{ input.card }}?q=MARK-query', body: 'callbacks.reply' }),
      reply: callback(),
      note: script('console.log("MARK-log"); return { card: input.card, more: "MARK-output" }'),
      fan: branch(),
      refused: action({ ...through, url: '/refuse' }),
      thrown: script('throw Object.assign(new Error("MARK-thrown"), { code: "MARK-code", name: "MARK-name" })'),
      first: mapper(),
      second: mapper(),
      vote: approval([approver.email], { title: 'About {{ input.card }}' }),
      pause: delay({ duration: 'P1D' }),
    },
    [
      'start -> order -> reply -> note -> fan',
      'fan -> refused:failure -> first',
      'fan -> thrown:failure -> second',
      'fan -> vote:approved -> pause',
    ],
  )
  const settings = { kind: 'http', baseUrl: vendor.url, auth: { type: 'bearer' } }
  await saveConnection(api, 'vendor', settings, { token: 'MARK-credential' }, [file])
  await api.publish(file)
  const headers = { tracestate: 'a=MARK-state', baggage: 'a=MARK-baggage', 'idempotency-key': 'MARK-key' }
  const request = await api.post(`/workflows/${file.key}/requests`, { card: 'MARK-input' }, headers)
  const callbackUrl = JSON.parse((await eventually(() => vendor.calls[0])).body)

  const send = (url, init) => fetch(url, { method: 'POST', ...init }).then((reply) => reply.arrayBuffer())
  await send(callbackUrl, { body: '{"MARK-unfinished' })
  await send(`${callbackUrl}/%MARK-escape`)
  await send(`${studio.url}/api/v1/hooks/MARK-hook?token=MARK-token`)
  // Next and better-auth would each print what they are sent here.
  await send(`${studio.url}/sign-in?next=MARK-page`, { headers: { 'next-action': 'MARK-action' }, body: '[]' })
  await send(`${studio.url}/sign-in`, {
    headers: { 'next-action': 'a', origin: 'http://MARK-origin.test' },
    body: '[]',
  })
  await authCall(studio, 'sign-in/email', {
    email: 'MARK-email@example.test',
    password: 'MARK-password',
    callbackURL: 'https://MARK-return.test/',
  })
  await send(callbackUrl, { body: '{"answer":"MARK-callback"}' })
  await approver.api.answer(request, 'approve', 'MARK-comment')
  await eventually(() => ['first', 'second'].every((name) => named(spansSoFar(request), name)))
  await api.post(`/requests/${request.id}/cancel`, { reason: 'MARK-reason' })

  // The markers did go through the request.
  const steps = await api.steps(request)
  const details = await Promise.all(steps.map(({ id }) => api.get(`/requests/${request.id}/steps/${id}`)))
  const history = JSON.stringify([details, await api.get(`/requests/${request.id}/progress`)])
  for (const marker of ['input', 'reply', 'callback', 'log', 'output', 'refusal', 'thrown', 'comment', 'reason']) {
    expect(history).toContain(`MARK-${marker}`)
  }
  expect(vendor.calls[0].headers.authorization).toBe('Bearer MARK-credential')

  // Each of the three did tell of it.
  const spans = await spansOf(request)
  const failures = spans.filter(({ status }) => status.code === FAILED)
  expect(failures.map(({ attributes }) => attributes['error.type']).toSorted()).toEqual(['http_status', 'script_error'])
  await eventually(() => metric(`requests_closed_total{workflow="${file.key}",outcome="cancelled"}`))
  const metrics = await scrape()
  const [greeting, ...lines] = studio.output.trim().split('\n')
  expect(greeting).toBe(`Throughline is running at ${studio.url}`)
  const entries = lines.map((line) => JSON.parse(line))
  expect(entries.filter(({ msg }) => msg === 'A library reported something').length).toBeGreaterThanOrEqual(3)
  for (const entry of entries) expect(Object.keys(entry)).toEqual(expect.arrayContaining(['level', 'time', 'msg']))

  const sent = collector.calls.map(({ body }) => body).join()
  for (const output of [sent, metrics, studio.output]) {
    expect(output).not.toMatch(/MARK-/i)
    for (const secret of [callbackUrl.split('/').at(-1), api.key, approver.email]) expect(output).not.toContain(secret)
  }
  const labels = [...metrics.matchAll(/^throughline_\w+\{(.*)\}/gm)].flatMap(([, text]) => text.match(/\w+(?==")/g))
  expect(new Set(labels)).toEqual(new Set(['workflow', 'outcome', 'kind', 'status', 'le']))
})
