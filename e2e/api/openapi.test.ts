import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { stringify } from 'yaml'
import {
  content,
  json,
  listOf,
  objectOf,
  openApi,
  replying,
  swagger,
  text,
  whole,
} from '../../lib/openapi/testing/descriptions'
import { action, draw, end, trigger } from '../../lib/workflow/testing/draw'
import { Installation } from '../support/installation'
import { outsideService } from '../support/outside-service'

let studio
let api
let service
beforeAll(async () => {
  studio = await Installation.launch()
  api = studio.admin
  service = await outsideService(({ url }) =>
    url.endsWith('.pdf') ? { headers: { 'content-type': 'application/pdf' } } : {},
  )
})
afterAll(() => studio.remove())

async function connect(name, description) {
  const settings = { kind: 'http', baseUrl: `${service.url}/v1`, auth: { type: 'bearer' } }
  await api.send('PUT', `/connections/${name}`, { title: name, settings, secrets: { token: 'the-token' } })
  return api.post(`/connections/${name}/operations`, description)
}

/** A workflow that makes these calls in turn, and ends with the last reply's body. */
async function publishCalls(connection, configs) {
  const nodes = Object.fromEntries(
    configs.map((config, n) => [`c${n}`, action({ url: undefined, connection, ...config })]),
  )
  const ids = Object.keys(nodes)
  const start = trigger([{ name: 'scan', label: 'Scan', type: 'file' }])
  const file = draw({ start, ...nodes, done: end(`steps.${ids.at(-1)}.body`) }, [
    ['start', ...ids, 'done'].join(' -> '),
  ])
  await api.save(file)
  await api.send('PUT', `/connections/${connection}/workflows/${file.key}`)
  await api.publish(file)
  return file
}

async function run(file) {
  const scan = await api.post('/files?name=scan.txt', 'Größe', { 'content-type': 'text/plain' })
  service.calls.length = 0
  const request = await api.start(file, { scan: scan.id }, 30)
  expect(request).toMatchObject({ status: 'completed' })
  return request
}

async function partsOf({ body, headers }) {
  const form = await new Response(body, { headers: { 'content-type': headers['content-type'] } }).formData()
  return Promise.all(
    [...form].map(async ([name, held]) => [name, held.name ? `${held.name}: ${await held.text()}` : held]),
  )
}

const LIST = '{{ ["a b", "c"] }}'
const OBJECT = '{{ { r: 1, g: 2 } }}'

/** Each case is a parameter named `p`, its value, and what the service must see. */
async function expectParametersSent(name, describe, cases) {
  const pathOf = (n, parameter) => (parameter.in === 'path' ? `/${n}/{p}` : `/${n}`)
  const paths = cases.map(([parameter], n) => [
    pathOf(n, parameter),
    { get: { operationId: `get${n}`, parameters: [{ name: 'p', ...parameter }] } },
  ])
  await connect(name, describe(Object.fromEntries(paths)))
  await run(
    await publishCalls(
      name,
      cases.map(([, p], n) => ({ operation: `get${n}`, parameters: { p } })),
    ),
  )
  const seen = service.calls.map(({ url, headers }) => headers.p ?? headers.cookie ?? url.replace(/^\/v1\/\d+/, ''))
  expect(seen).toEqual(cases.map(([, , expected]) => expected))
}

describe('OpenAPI 3', () => {
  test('parameters are sent in their styles', () => {
    const [list, object] = [{ schema: listOf(text) }, { schema: objectOf({ r: whole, g: whole }) }]
    return expectParametersSent('styles', openApi, [
      [{ in: 'path', schema: text }, 'a/b?', '/a%2Fb%3F'],
      [{ in: 'path', ...list }, LIST, '/a%20b,c'],
      [{ in: 'path', ...object, explode: true }, OBJECT, '/r=1,g=2'],
      [{ in: 'path', ...list, style: 'label' }, LIST, '/.a%20b,c'],
      [{ in: 'path', ...list, style: 'label', explode: true }, LIST, '/.a%20b.c'],
      [{ in: 'path', ...object, style: 'matrix' }, OBJECT, '/;p=r,1,g,2'],
      [{ in: 'path', ...list, style: 'matrix', explode: true }, LIST, '/;p=a%20b;p=c'],
      [{ in: 'query', schema: text }, 'a/b&c', '?p=a%2Fb%26c'],
      [{ in: 'query', schema: text, allowReserved: true }, 'a/b:%2F&c', '?p=a/b:%2F%26c'],
      [{ in: 'query', schema: text }, '{{ null }}', ''],
      [{ in: 'query', ...list }, LIST, '?p=a%20b&p=c'],
      [{ in: 'query', ...list, explode: false }, LIST, '?p=a%20b,c'],
      [{ in: 'query', ...object }, OBJECT, '?r=1&g=2'],
      [{ in: 'query', ...list, style: 'spaceDelimited' }, '{{ [1, 2] }}', '?p=1%202'],
      [{ in: 'query', ...list, style: 'pipeDelimited' }, LIST, '?p=a%20b%7Cc'],
      [{ in: 'query', ...object, style: 'deepObject', explode: true }, OBJECT, '?p%5Br%5D=1&p%5Bg%5D=2'],
      [{ in: 'query', ...json(object.schema) }, OBJECT, `?p=${encodeURIComponent('{"r":1,"g":2}')}`],
      [{ in: 'header', ...list }, LIST, 'a b,c'],
      [{ in: 'header', ...object, explode: true }, OBJECT, 'r=1,g=2'],
      [{ in: 'header', ...json(object.schema) }, OBJECT, '{"r":1,"g":2}'],
      [{ in: 'cookie', schema: text }, 'a;b', 'p=a%3Bb'],
    ])
  })

  test('bodies are sent in their media types, and a binary reply is kept as a file', async () => {
    const binary = { ...text, format: 'binary' }
    const fields = objectOf({ tags: listOf(text), ids: listOf(whole), owner: objectOf({}), meta: objectOf({}) })
    const encoding = { ids: { explode: false }, meta: { style: 'deepObject', explode: true } }
    const filled = 'tags: ["a", "b"], ids: [1, 2], owner: { id: 1 }, meta: { k: "v" }'
    const bodies = [
      [content('application/merge-patch+json', objectOf({ id: whole })), '{ id: 9007199254740993 }'],
      [content('application/x-www-form-urlencoded', fields, { encoding }), `{ ${filled} }`],
      [
        content('multipart/form-data', { allOf: [fields, objectOf({ scan: binary })] }, { encoding }),
        `{ ${filled}, scan: input.scan }`,
      ],
      [content('application/xml', text), '"<a/>"'],
      [content('application/octet-stream', binary), 'input.scan'],
      [content('*/*', binary), 'input.scan'],
    ]
    const paths = bodies.map(([requestBody], n) => [`/${n}`, { post: { requestBody } }])
    const download = { get: { responses: { 200: content('application/pdf', binary) } } }
    await connect('bodies', stringify(openApi({ ...Object.fromEntries(paths), '/a.pdf': download })))
    const configs = bodies.map(([, body], n) => ({ operation: `POST /${n}`, body }))
    const { output } = await run(await publishCalls('bodies', [...configs, { operation: 'GET /a.pdf' }]))

    const [patch, form, multipart, xml, bytes, any, pdf] = service.calls
    expect([patch, form, xml, bytes, any].map(({ headers, body }) => [headers['content-type'], body])).toEqual([
      ['application/merge-patch+json', '{"id":9007199254740993}'],
      ['application/x-www-form-urlencoded', 'tags=a&tags=b&ids=1,2&owner=%7B%22id%22%3A1%7D&meta%5Bk%5D=v'],
      ['application/xml', '<a/>'],
      ['application/octet-stream', 'Größe'],
      ['text/plain', 'Größe'],
    ])
    expect(await partsOf(multipart)).toEqual([
      ['tags', 'a'],
      ['tags', 'b'],
      ['ids', '1,2'],
      ['owner', '{"id":1}'],
      ['meta[k]', 'v'],
      ['scan', 'scan.txt: Größe'],
    ])
    expect(pdf.headers).toMatchObject({ accept: 'application/pdf', authorization: 'Bearer the-token' })
    expect(output).toMatchObject({ name: 'a.pdf', type: 'application/pdf' })
  })
})

describe('Swagger 2', () => {
  test('lists are sent in their collection formats', () => {
    const list = (place, collectionFormat = undefined) => ({ in: place, ...listOf(text), collectionFormat })
    return expectParametersSent('formats', swagger, [
      [list('query'), LIST, '?p=a%20b,c'],
      [list('query', 'multi'), LIST, '?p=a%20b&p=c'],
      [list('query', 'ssv'), '{{ [1, 2] }}', '?p=1%202'],
      [list('query', 'tsv'), LIST, '?p=a%20b%09c'],
      [list('query', 'pipes'), LIST, '?p=a%20b%7Cc'],
      [list('path'), LIST, '/a%20b,c'],
      [list('header', 'pipes'), LIST, 'a b|c'],
    ])
  })

  test('a body, a form and a form with a file are sent as they are described', async () => {
    const tags = { name: 'tags', in: 'formData', ...listOf(text) }
    const taking = (...parameters) => ({ post: { parameters } })
    const paths = {
      '/json': taking({ name: 'order', in: 'body', schema: objectOf({ id: whole }) }),
      '/form': taking(tags),
      '/file': taking({ ...tags, collectionFormat: 'multi' }, { name: 'scan', in: 'formData', type: 'file' }),
    }
    await connect('old', swagger(paths, { consumes: ['application/xml', 'application/json'] }))
    await run(
      await publishCalls('old', [
        { operation: 'POST /json', body: '{ id: 1 }' },
        { operation: 'POST /form', body: '{ tags: ["a", "b"] }' },
        { operation: 'POST /file', body: '{ tags: ["a", "b"], scan: input.scan }' },
      ]),
    )
    expect(service.calls.slice(0, 2)).toMatchObject([
      { body: '{"id":1}', headers: { 'content-type': 'application/json' } },
      { body: 'tags=a,b', headers: { 'content-type': 'application/x-www-form-urlencoded' } },
    ])
    expect(await partsOf(service.calls[2])).toEqual([
      ['tags', 'a'],
      ['tags', 'b'],
      ['scan', 'scan.txt: Größe'],
    ])
  })
})

describe('importing again', () => {
  const edition = (path, others) =>
    openApi({ [path]: { get: { operationId: 'orders/list' } }, '/same': { get: {} }, ...others })

  test('leaves a version its operation, and shows it as outdated until it is published again', async () => {
    await connect('shop', edition('/orders', { '/gone': { get: {} } }))
    const file = await publishCalls('shop', [{ operation: 'orders/list' }])
    const later = edition('/purchases', { '/new': { get: {} } })
    const changes = {
      added: ['GET /new'],
      changed: ['orders/list'],
      removed: ['GET /gone'],
      outdated: [{ workflow: file.key }],
    }

    expect(await api.post('/connections/shop/operations?preview=true', later)).toMatchObject(changes)
    expect((await api.get(`/workflows/${file.key}`)).hasOutdatedParts).toBe(false)
    expect(await api.post('/connections/shop/operations', later)).toMatchObject(changes)
    expect((await api.get(`/workflows/${file.key}`)).hasOutdatedParts).toBe(true)
    expect((await api.get('/connections/shop/operations/orders%2Flist')).path).toBe('/purchases')
    await run(file)
    expect(service.calls).toMatchObject([{ url: '/v1/orders' }])

    await api.publish(file)
    await run(file)
    expect(service.calls).toMatchObject([{ url: '/v1/purchases' }])
    expect((await api.get(`/workflows/${file.key}`)).hasOutdatedParts).toBe(false)
  })

  test("changes nothing if the file is wrong or the connection is somebody else's", async () => {
    await connect('kept', edition('/orders'))
    const refused = await api.send('POST', '/connections/kept/operations', 'openapi: 3.0.0\npaths:\n\t/a: {}')
    expect(refused).toMatchObject({ status: 422, body: { error: { message: expect.stringContaining('line 3') } } })
    const author = await studio.addUser('author')
    expect((await author.api.send('POST', '/connections/kept/operations', edition('/other'))).status).toBe(403)
    expect((await author.api.get('/connections/kept/operations')).items.map(({ path }) => path).sort()).toEqual([
      '/orders',
      '/same',
    ])
  })
})

test('operations are found by any words, in pages', async () => {
  const paths = Array.from({ length: 120 }, (_, n) => [
    `/things/${n}`,
    { get: { summary: n % 2 ? 'Größe lesen' : 'Other' } },
  ])
  await connect('many', openApi(Object.fromEntries(paths)))
  const search = `/connections/many/operations?q=${encodeURIComponent('LESEN GRÖßE get')}`
  const first = await api.get(search)
  const second = await api.get(`${search}&after=${encodeURIComponent(first.next)}`)
  expect([first.items.length, second.items.length, second.next]).toEqual([50, 10, null])
})

test('a preview needs no connection, and fetches nothing that the file refers to', async () => {
  service.calls.length = 0
  const description = openApi(
    { '/a': { get: replying({ $ref: `${service.url}/schema.json` }) } },
    { servers: [{ url: service.url }] },
  )
  expect(await api.post('/descriptions/preview', description)).toMatchObject({
    suggestion: { title: 'Shop', baseUrl: service.url },
    operations: [{ id: 'GET /a' }],
    leftOut: [{ reason: expect.stringContaining('is not followed') }],
  })
  expect(service.calls).toEqual([])
})
