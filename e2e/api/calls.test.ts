import { randomBytes } from 'node:crypto'
import { gzipSync } from 'node:zlib'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { action, draw, end, trigger } from '../../lib/workflow/testing/draw'
import { Installation } from '../support/installation'
import { outsideService } from '../support/outside-service'

let studio
let api
beforeAll(async () => {
  // Far west of UTC, where a date that is taken for a moment falls on the day before.
  studio = await Installation.launch({ TZ: 'Pacific/Pago_Pago' })
  api = studio.admin
})
afterAll(() => studio.remove())

const WORDS = 'say "hi" & a=b+c\nnext line {{ 1 + 1 }} ö'
const calling = (config, fields = undefined) =>
  draw({ start: trigger(fields), call: action(config), done: end('steps.call') }, ['start -> call -> done'])

async function detailOf(request, node = 'call') {
  const { id } = (await api.steps(request)).find((step) => step.node === node)
  return api.get(`/requests/${request.id}/steps/${id}`)
}

/** Gives the call that arrived. */
async function sent(config, input, fields = undefined) {
  const service = await outsideService()
  const request = await api.run(
    calling({ method: 'POST', ...config, url: service.url + (config.url ?? '') }, fields),
    input,
  )
  expect(request.error).toBeNull()
  return service.calls[0]
}

const partsOf = ({ bytes, headers }) =>
  new Response(bytes, { headers: { 'content-type': headers['content-type'] } }).formData()
const upload = (client, name, bytes) =>
  client.post(`/files?name=${encodeURIComponent(name)}`, bytes, { 'content-type': 'application/pdf' })
const download = (client, { id }) =>
  fetch(`${studio.url}/api/v1/files/${id}`, { headers: { authorization: `Bearer ${client.key}` } })

describe('what is sent', () => {
  test('submitted text stays text in a path, a query, a header and JSON', async () => {
    const call = await sent(
      {
        url: '/notes/{{ input.words }}?fixed=1',
        query: { q: '{{ input.words }}', tag: '{{ input.tags }}', none: '{{ input.gone ?? null }}' },
        headers: { 'X-Note': '{{ input.line }}' },
        body: '{ words: input.words }',
      },
      { words: WORDS, line: '"a", {{ 1 + 1 }}', tags: ['a', 'b'] },
    )
    const { pathname, searchParams } = new URL(call.url, studio.url)
    expect(pathname.split('/').map(decodeURIComponent)).toEqual(['', 'notes', WORDS])
    expect([...searchParams].map((pair) => pair.join(' '))).toEqual(['fixed 1', `q ${WORDS}`, 'tag a', 'tag b'])
    expect([call.headers['x-note'], JSON.parse(call.body)]).toEqual(['"a", {{ 1 + 1 }}', { words: WORDS }])
  })

  test.each([
    ['a line break in a header', { headers: { 'X-Note': '{{ input.words }}' } }, 'a\r\nX-Admin: yes', 'invalid_header'],
    ['half a surrogate pair in a text', { bodyType: 'text', body: 'input.words' }, '\ud83d', 'type_mismatch'],
    ['half a surrogate pair in a part', { bodyType: 'multipart', body: 'input' }, '\ud83d', 'type_mismatch'],
    [
      'UTF-8 under another name',
      { body: 'input.words', headers: { 'Content-Type': 'text/xml; charset=latin1' } },
      'ö',
      'invalid_header',
    ],
  ])('%s fails the step, and nothing goes out', async (_, config, words, code) => {
    const service = await outsideService()
    const request = await api.run(calling({ method: 'POST', url: service.url, ...config }), { words })
    expect([(await detailOf(request)).error.code, service.calls]).toEqual([code, []])
  })

  test('a form keeps its text, and its 0, false and empty text', async () => {
    const call = await sent(
      { bodyType: 'form', body: 'input' },
      { words: WORDS, n: 0, yes: false, blank: '', at: { city: 'Å' } },
    )
    expect(call.headers['content-type']).toBe('application/x-www-form-urlencoded')
    expect(Object.fromEntries(new URLSearchParams(call.body))).toEqual({
      words: WORDS,
      n: '0',
      yes: 'false',
      blank: '',
      'at[city]': 'Å',
    })
  })

  test.each([undefined, 'application/json'])('a text goes as it is under the type %s', async (type) => {
    const headers = type && { 'Content-Type': type }
    const call = await sent({ bodyType: 'text', body: 'input.text', headers }, { text: '{ "ö": 1 }\n' })
    expect([call.body, call.headers['content-type']]).toEqual(['{ "ö": 1 }\n', type ?? 'text/plain; charset=utf-8'])
  })

  test('0 and false count as given, and a date keeps its day', async () => {
    const fields = Object.entries({ n: 'number', yes: 'boolean', day: 'date' }).map(([name, type]) => ({
      name,
      type,
      required: true,
    }))
    const input = { n: 0, yes: false, day: '2026-03-01' }
    const query = { n: '{{ input.n }}', yes: '{{ input.yes }}', day: '{{ input.day }}' }
    const call = await sent({ query, body: 'input' }, input, fields)
    expect([call.url, JSON.parse(call.body)]).toEqual(['/?n=0&yes=false&day=2026-03-01', input])
  })
})

describe('a reply', () => {
  test('with a large id and awkward text is stored, compared, shown and sent on unchanged', async () => {
    const json = '{"id":9007199254740993,"words":"nul \\u0000 half \\ud83d"}'
    const service = await outsideService(() => ({ bytes: json }))
    const id = '{{ steps.call.body.id }}'
    const on = action({
      method: 'PUT',
      url: `${service.url}/${id}`,
      query: { id },
      headers: { 'X-Id': id },
      body: 'steps.call.body',
    })
    const done = end('[steps.call.body.id == 9007199254740993, steps.call.body.id == 9007199254740992]')
    const request = await api.run(
      draw({ call: action({ url: service.url }), on, done }, ['start -> call -> on -> done']),
    )

    expect(request.output).toEqual([true, false])
    const { url, headers, body } = service.calls[1]
    expect([url, headers['x-id'], body]).toEqual(['/9007199254740993?id=9007199254740993', '9007199254740993', json])
    expect((await api.send('GET', `/requests/${request.id}/steps/${(await detailOf(request)).id}`)).text).toContain(
      json,
    )
  })

  test.each([
    ['204', { status: 204 }, null],
    ['an empty body', { bytes: '' }, null],
    ['gzip', { headers: { 'content-encoding': 'gzip' }, bytes: gzipSync('{"a":1}') }, { a: 1 }],
    [
      'windows-1252',
      { headers: { 'content-type': 'text/plain; charset=windows-1252' }, bytes: Buffer.from([0x80, 0xe9]) },
      '€é',
    ],
  ])('of %s is read after a redirect to another origin, which gets no credentials', async (_, reply, body) => {
    const target = await outsideService(() => reply)
    const first = await outsideService(() => ({ status: 307, headers: { location: target.url } }))
    const headers = { Authorization: 'Bearer secret-1', 'X-Key': 'secret-2' }
    expect((await api.run(calling({ url: `${first.url}?key=secret-3`, headers }))).output.body).toEqual(body)
    expect(JSON.stringify(target.calls)).not.toContain('secret-')
  })

  test.each([429, 503])(
    'of %i with Retry-After is waited for as told, and both attempts are on record',
    async (status) => {
      const times = []
      const service = await outsideService(() =>
        times.push(Date.now()) === 1 ? { status, headers: { 'retry-after': '1' }, json: 'Busy' } : { status: 201 },
      )
      const request = await api.run(
        calling({ url: service.url, method: 'POST', body: '{ n: 1 }', retries: 1, retryDelay: 'PT0S' }),
      )
      expect(times[1] - times[0]).toBeGreaterThanOrEqual(990)
      const asked = expect.stringMatching(/^POST http:.*\n\n\{"n":1\}$/s)
      expect((await detailOf(request)).calls).toMatchObject([
        {
          attempt: 1,
          error: { code: 'http_status' },
          exchanges: [{ request: asked, status, reply: expect.stringMatching(/retry-after: 1\n\n"Busy"$/) }],
        },
        {
          attempt: 2,
          error: null,
          exchanges: [{ request: asked, status: 201, reply: expect.stringMatching(/^201 Created/) }],
        },
      ])
    },
  )

  test.each([
    ['400', { status: 400 }],
    ['a wait past the deadline', { status: 429, headers: { 'retry-after': '3600' } }],
  ])('of %s is not tried again', async (_, reply) => {
    const service = await outsideService(() => reply)
    const request = await api.run(calling({ url: service.url, retries: 3, retryDelay: 'PT0S' }))
    expect([request.status, service.calls.length]).toEqual(['blocked', 1])
  })

  test('in pages becomes one list', async () => {
    const service = await outsideService((_, count) => ({ json: { data: count < 3 ? [count] : [] } }))
    const { output } = await api.run(calling({ url: service.url, paging: { by: 'page', items: 'data' } }))
    expect(output).toMatchObject({ items: [1, 2], pages: 2 })
  })
})

test("a failing call's keys are in no error, history, attempt or log, even where they are echoed", async () => {
  const service = await outsideService(({ url, headers }) => ({
    status: 500,
    headers: { 'x-request-id': headers['x-key'], 'set-cookie': 'session=sesame-6' },
    json: { url, headers },
  }))
  const file = calling({
    method: 'PUT',
    url: `${service.url.replace('//', '//user:sesame-1@')}/hooks/sesame-2-in-the-path?key=sesame-3`,
    query: { code: 'sesame-4/+' },
    headers: { 'X-Key': 'sesame-5' },
    body: "{ password: 'sesame-7' }",
    retries: 1,
    retryDelay: 'PT0S',
  })
  const request = await api.run(file)
  const { sent: forRepair, ...detail } = await detailOf(request)
  expect(detail.calls).toHaveLength(2)
  expect(detail.calls[0].exchanges[0].reply).toContain('"x-key":"[hidden]"')

  const paths = ['', '/steps', '/progress'].map((path) => `/requests/${request.id}${path}`)
  const shown = await Promise.all([...paths, '/requests', '/blocked'].map((path) => api.get(path)))
  const everything = JSON.stringify([shown, detail, forRepair.url, forRepair.headers, studio.output])
  expect(everything).not.toMatch(new RegExp(`sesame|${btoa('user:sesame-1').slice(0, 16)}`))
})

describe('a file', () => {
  const fields = [
    { name: 'scan', type: 'file' },
    { name: 'words', type: 'text' },
  ]
  const bytes = Buffer.concat([randomBytes(3000), Buffer.from('\r\n--\r\n')])

  test('goes as a part beside text and JSON, in the same bytes on a retry', async () => {
    const service = await outsideService((_, count) => ({ status: count === 1 ? 503 : 200 }))
    const scan = await upload(api, 'Ärger "1".pdf', bytes)
    const body = `{ scan: input.scan, 'a"b': input.words, meta: { id: 9007199254740993 }, tag: [1, 2], none: null }`
    const config = { method: 'POST', url: service.url, bodyType: 'multipart', body, retries: 1, retryDelay: 'PT0S' }
    const request = await api.run(calling(config, fields), { scan: scan.id, words: WORDS })

    const [first, second] = service.calls
    const { scan: file, ...texts } = Object.fromEntries(await partsOf(first))
    expect([file.name, file.type, Buffer.from(await file.arrayBuffer())]).toEqual([scan.name, 'application/pdf', bytes])
    expect(texts).toEqual({ 'a"b': WORDS, meta: '{"id":9007199254740993}', tag: '2' })
    expect((await partsOf(first)).getAll('tag')).toEqual(['1', '2'])
    expect(first.body).toContain('form-data; name="meta"\r\nContent-Type: application/json\r\n\r\n')
    expect(second.bytes).toEqual(first.bytes)
    expect((await detailOf(request)).calls[0].exchanges[0].request).toContain(
      'scan: Ärger "1".pdf (3 KB, application/pdf)',
    )
  })

  test('goes as the whole body, and only from a request that holds it', async () => {
    const scan = await upload(api, 'scan.pdf', bytes)
    const config = { bodyType: 'file', body: 'input.scan' }
    const call = await sent(config, { scan: scan.id }, fields)
    expect([call.bytes, call.headers['content-type']]).toEqual([bytes, 'application/pdf'])

    const service = await outsideService()
    const request = await api.run(calling({ ...config, method: 'POST', url: service.url }), { scan })
    expect([(await detailOf(request)).error.code, service.calls]).toEqual(['file_not_found', []])
  })

  test('that a service gives is kept with its request and a fork, for those who are shown it', async () => {
    const headers = {
      'content-type': 'application/pdf',
      'content-disposition': "attachment; filename*=UTF-8''..%2F%C3%84.pdf",
    }
    const service = await outsideService(({ method }) => (method === 'GET' ? { headers, bytes } : {}))
    const on = action({ method: 'PUT', url: service.url, bodyType: 'file', body: 'steps.call.body' })
    const file = draw({ call: action({ url: service.url }), on }, ['start -> call -> on'])
    const { api: requester } = await studio.addUser()
    await api.publish(file)
    const request = await requester.start(file, {}, 30)

    const kept = (await detailOf(request)).output.body
    expect(kept).toEqual({ id: kept.id, name: 'Ä.pdf', size: bytes.length, type: 'application/pdf' })
    expect(Buffer.from(await (await download(api, kept)).arrayBuffer())).toEqual(bytes)
    expect((await download(requester, kept)).status).toBe(404)

    const step = (await detailOf(request, 'on')).id
    const fork = await api.settled(await api.post(`/requests/${request.id}/fork`, { step }))
    expect(service.calls.slice(1).map((call) => call.bytes)).toEqual([bytes, bytes])
    await api.send('DELETE', `/requests/${request.id}`)
    expect((await download(api, kept)).status).toBe(200)
    await api.send('DELETE', `/requests/${fork.id}`)
    const counts = [`"FileContent" WHERE "fileId" = '${kept.id}'`, `"Attempt" WHERE "requestId" = '${request.id}'`]
    for (const rows of counts) expect(await studio.askDatabase(`SELECT count(*) FROM ${rows}`)).toBe(0)
  })

  test("that is text is kept when asked for, and is the requester's once it is in the output", async () => {
    const service = await outsideService(({ url }) =>
      url === '/'
        ? { status: 302, headers: { location: '/report.csv' } }
        : { headers: { 'content-type': 'text/csv' }, bytes: 'a,b' },
    )
    const file = calling({ url: service.url, replyAsFile: true })
    const [{ api: requester }, { api: stranger }] = [await studio.addUser(), await studio.addUser()]
    await api.publish(file)
    const { body: kept } = (await requester.start(file, {}, 30)).output
    expect([kept.name, await (await download(requester, kept)).text()]).toEqual(['report.csv', 'a,b'])
    expect((await download(stranger, kept)).status).toBe(404)
  })

  test('past the size limit fails the step', async () => {
    const huge = gzipSync(Buffer.alloc(20 * 1024 * 1024 + 1), { level: 1 })
    const service = await outsideService(() => ({ headers: { 'content-encoding': 'gzip' }, bytes: huge }))
    const request = await api.run(calling({ url: service.url, replyAsFile: true }))
    expect((await detailOf(request)).error).toMatchObject({
      code: 'value_too_large',
      message: expect.stringContaining('20 MB'),
    })
  })
})
