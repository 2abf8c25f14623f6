import { expect, test } from 'vitest'
import { pagingSchema } from '../../nodes/call/paging'
import { writeJson } from '../../value'
import { serve } from '../outbound/testing/servers'
import { bareCalls, optionsWith } from './testing/attempt'

/** The service gives `replies` in turn. Each is `{ status, headers, json }`. */
async function read(paging, replies, work = {}, options = {}) {
  const { url, requests } = await serve((response) => {
    const { status = 200, headers, json = null } = replies[requests.length - 1] ?? { status: 500 }
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(writeJson(json))
  })
  const call = { type: 'http', method: 'GET', url: `${url}/v1/list?size=2`, headers: {}, ...work }
  const result = await bareCalls().http({ ...call, paging: pagingSchema.parse(paging) }, optionsWith(options))
  return { ...result, requests, paths: requests.map((request) => request.url) }
}

const linked = (json, next) => ({ json, headers: { link: `<${next}>; rel="next"` } })

test('links are followed past an empty page, each from where its page came from', async () => {
  const moved = { status: 302, headers: { location: '/v2/list' } }
  const { value, paths } = await read({ by: 'link' }, [
    moved,
    linked([1], 'list?p=2'),
    linked([], '?p=3'),
    { json: [1] },
  ])
  expect(value).toMatchObject({ status: 200, items: [1, 1], pages: 3 })
  expect(paths).toEqual(['/v1/list?size=2', '/v2/list', '/v2/list?p=2', '/v2/list?p=3'])
})

test('a URL in the body is followed, under a key with a dot in it', async () => {
  const replies = [{ json: { value: [1], '@odata.nextLink': '/more' } }, { json: { value: [2] } }]
  const { value, paths } = await read({ by: 'url', items: 'value', next: '@odata.nextLink' }, replies)
  expect([value.items, paths[1]]).toEqual([[1, 2], '/more'])
})

test('a cursor goes back exactly, and each page has an idempotency key of its own', async () => {
  const page = (data, next) => ({ json: { data, meta: { next } } })
  const paging = { by: 'cursor', items: 'data', next: 'meta.next', parameter: 'after' }
  const replies = [page([1], 'a+b&c='), page([2], 9007199254740993n), page([3], 0), page([4], null)]
  const inQuery = await read(paging, replies)
  expect(inQuery.value.items).toEqual([1, 2, 3, 4])
  expect(inQuery.paths.map((path) => path.split('size=2')[1])).toEqual([
    '',
    '&after=a%2Bb%26c%3D',
    '&after=9007199254740993',
    '&after=0',
  ])

  const { requests } = await read({ ...paging, in: 'body' }, replies, { method: 'POST', body: { q: 1 } })
  expect(requests[2].body).toBe('{"q":1,"after":9007199254740993}')
  expect(new Set(requests.map(({ headers }) => headers['idempotency-key'])).size).toBe(4)
})

test("a cursor can be the last item's id", async () => {
  const replies = [{ json: [{ id: 'a' }, { id: 'b' }] }, { json: [] }]
  const { value, paths } = await read({ by: 'cursor', next: '-1.id', parameter: 'after' }, replies)
  expect([value.items.length, paths[1]]).toEqual([2, '/v1/list?size=2&after=b'])
})

test('a feed ends where an empty page gives its own cursor back', async () => {
  const replies = [{ json: { data: [1], next: 'a' } }, { json: { data: [], next: 'a' } }]
  const { value } = await read({ by: 'cursor', items: 'data', next: 'next', parameter: 'after' }, replies)
  expect(value.items).toEqual([1])
})

test.each([[{ json: [] }], [{ status: 404 }]])(
  'numbered pages end with %j, which the limit does not count',
  async (last) => {
    const { value, paths } = await read({ by: 'page', first: 0, maxPages: 2 }, [{ json: [1, 2] }, { json: [3] }, last])
    expect(value).toMatchObject({ items: [1, 2, 3], pages: 2, body: [3] })
    expect(paths.map((path) => path.split('&')[1])).toEqual(['page=0', 'page=1', 'page=2'])
  },
)

test('a 429 on a later page is waited out, and the earlier pages are not read again', async () => {
  const busy = { status: 429, headers: { 'retry-after': '1' } }
  const startedAt = Date.now()
  const { value, paths } = await read({ by: 'link' }, [linked([1], '/2'), busy, { json: [2] }])
  expect([value.items, paths.slice(1)]).toEqual([
    [1, 2],
    ['/2', '/2'],
  ])
  expect(Date.now() - startedAt).toBeGreaterThanOrEqual(990)
})

const byLink = { by: 'link', maxPages: 2 }
const byNumber = { by: 'page', maxPages: 2 }
const byCursor = { by: 'cursor', items: 'data', next: 'next', parameter: 'after' }
const stuck = { json: { data: [1], next: 'a' } }
const large = ['x'.repeat(600)]

test.each([
  ['more links than the limit', byLink, [linked([1], '/2'), linked([2], '/3')], 'too_many_pages'],
  ['more numbers than the limit', byNumber, [{ json: [1] }, { json: [2] }, { json: [3] }], 'too_many_pages'],
  ['more bytes than a value holds', byLink, [linked(large, '/2'), { json: large }], 'value_too_large'],
  ['a page that fails', byNumber, [{ json: [1] }, { status: 500 }], 'http_status'],
  [
    'a wait past the deadline',
    byNumber,
    [{ json: [1] }, { status: 503, headers: { 'retry-after': '60' } }],
    'http_status',
  ],
  ['a named page that is missing', byLink, [linked([1], '/2'), { status: 404 }], 'paging_failed'],
  ['a page number that is ignored', byNumber, [{ json: [1] }, { json: [1] }], 'paging_failed'],
  ['a cursor that goes round', byCursor, [stuck, stuck], 'paging_failed'],
  ['a cursor that is an object', byCursor, [{ json: { data: [1], next: {} } }], 'paging_failed'],
  ['a page without its list', byCursor, [stuck, { json: { error: 'busy' } }], 'paging_failed'],
  ['a Link header that is damaged', byLink, [{ json: [1], headers: { link: '/2; rel=next' } }], 'paging_failed'],
])('%s fails the call, and gives no part of the list', async (_, paging, replies, code) => {
  const { value, fault, requests } = await read(paging, replies, {}, { maxValueBytes: 1000 })
  expect([value, fault.code, requests.length]).toEqual([undefined, code, replies.length])
})

test("a next page on another origin is not asked for, since the call's headers would go along", async () => {
  const other = await serve()
  const { fault } = await read(byLink, [linked([1], other.url)])
  expect([fault.message, other.requests]).toEqual(['The next page is on another host', []])
})

test('of many pages, the first few and the last are recorded', async () => {
  const replies = [...Array.from({ length: 7 }, (_, index) => ({ json: [index] })), { status: 500 }]
  const { exchanges } = await read({ by: 'page' }, replies)
  expect(exchanges.map(({ page, status }) => `${page} ${status}`)).toEqual([
    '1 200',
    '2 200',
    '3 200',
    '4 200',
    '8 500',
  ])
})
