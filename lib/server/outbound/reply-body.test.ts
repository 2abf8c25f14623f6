import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { PassThrough, pipeline, Readable } from 'node:stream'
import { brotliCompressSync, createGzip, deflateSync, gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { answer, client, send, serve, serveTcp } from './testing/servers'

const json = { 'content-type': 'application/json' }
const fetchFrom = async (respond, work?, options?) => send((await serve(respond)).url, work, options)

test('a reply is its status, its headers as text under lower-case names, and its body', async () => {
  const headers = { 'Content-Type': 'application/problem+json', 'X-Tag': ['a', 'b'], Constructor: 'c' }
  expect(await fetchFrom(answer(201, headers, '{"id":9007199254740993}'))).toMatchObject({
    ok: true,
    value: { status: 201, headers: { 'x-tag': 'a, b', constructor: 'c' }, body: { id: 9007199254740993n } },
  })
})

test.each([
  ['text/plain', Buffer.from('{"a":"é"}'), '{"a":"é"}'],
  ['text/csv; charset="ISO-8859-1"', Buffer.from([0x63, 0xe9]), 'cé'],
  ['text/plain; charset=windows-1252', Buffer.from([0x80, 0x35]), '€5'],
  ['text/plain; charset=shift_jis', Buffer.from([0x93, 0xfa, 0x96, 0x7b]), '日本'],
  ['application/json; charset=utf-16le', Buffer.from('["é"]', 'utf16le'), ['é']],
  ['application/json', Buffer.from('\ufeff[1]'), [1]],
  ['image/svg+xml', Buffer.from('<svg/>'), '<svg/>'],
])('%s is read by its character set', async (type, bytes, expected) => {
  expect((await fetchFrom(answer(200, { 'content-type': type }, bytes))).value.body).toEqual(expected)
})

test.each([
  ['204', 204, json, 'GET', ''],
  ['an empty reply', 200, json, 'GET', ''],
  ['an empty reply that names an encoding', 200, { ...json, 'content-encoding': 'br' }, 'GET', ''],
  ['HEAD', 200, { ...json, 'content-encoding': 'gzip', 'content-length': '99' }, 'HEAD', ''],
])('the body of %s is null', async (_, status, headers, method, body) => {
  expect(await fetchFrom(answer(status, headers, body), { method })).toMatchObject({ value: { status, body: null } })
})

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
])('%s is decompressed, and refused when cut short', async (encoding, compress) => {
  const headers = { ...json, 'content-encoding': encoding }
  const text = randomBytes(100_000).toString('hex')
  const bytes = compress(JSON.stringify(text))
  expect((await fetchFrom(answer(200, headers, bytes))).value.body).toBe(text)
  expect((await fetchFrom(answer(200, headers, bytes.subarray(0, -9)))).fault.code).toBe('invalid_reply')
  expect((await fetchFrom(answer(500, headers, bytes))).fault.detail).toContain(text.slice(0, 100))
})

test('a large reply that ends with its connection is read whole', async () => {
  const text = 'x'.repeat(12_000_000)
  const { url } = await serveTcp((socket) => socket.once('data', () => socket.end(`HTTP/1.0 200 OK\r\n\r\n${text}`)))
  expect((await send(url)).value.body.length).toBe(text.length)
})

test('the size limit is exact', async () => {
  const options = { maxValueBytes: 1000 }
  expect((await fetchFrom(answer(200, {}, 'x'.repeat(1000)), {}, options)).ok).toBe(true)
  expect((await fetchFrom(answer(200, {}, 'x'.repeat(1001)), {}, options)).fault.code).toBe('value_too_large')
})

test.each([
  ['identity', () => new PassThrough()],
  ['gzip', createGzip],
])('an endless %s reply is refused, and its connection closed', async (encoding, encoder) => {
  const endless = new Readable({ read: () => endless.push(Buffer.alloc(65_536, 'x')) })
  let closed = Promise.resolve([])
  const respond = (response) => {
    closed = once(response, 'close')
    pipeline(endless, encoder(), response.writeHead(200, { 'content-encoding': encoding }), () => {})
  }
  const result = await fetchFrom(respond, {}, { maxValueBytes: 1024 * 1024 })
  expect(result).toMatchObject({
    fault: { code: 'value_too_large', message: expect.stringContaining('1 MB') },
    retry: 'never',
  })
  await closed
})

test('a reply that declares too great a length is refused at its first bytes, but not one to HEAD', async () => {
  const respond = (response, { method }) => {
    response.writeHead(200, { 'content-length': '1001' })
    return method === 'HEAD' ? response.end() : response.write('x')
  }
  expect((await fetchFrom(respond, {}, { maxValueBytes: 1000 })).fault.code).toBe('value_too_large')
  expect((await fetchFrom(respond, { method: 'HEAD' }, { maxValueBytes: 1000 })).value.body).toBe(null)
})

test('an endless reply that unpacks to nothing is refused', async () => {
  const emptyMembers = Buffer.concat(Array(1000).fill(gzipSync('')))
  const endless = new Readable({ read: () => endless.push(emptyMembers) })
  const respond = (response) => pipeline(endless, response.writeHead(200, { 'content-encoding': 'gzip' }), () => {})
  expect((await fetchFrom(respond, {}, { maxValueBytes: 1000 })).fault.code).toBe('value_too_large')
})

test.each([
  ['a good reply', answer(200, json, '[1]')],
  ['a compressed reply', answer(200, { ...json, 'content-encoding': 'gzip' }, gzipSync('[1]'))],
  ['a refusal', answer(400, {}, 'No')],
])('the connection is used again after %s', async (_, respond) => {
  const { url, sockets, requests } = await serve(respond)
  const { send } = client()
  await send(url)
  await new Promise(setImmediate)
  await send(url)
  expect([requests.length, sockets.length]).toEqual([2, 1])
})

test.each([
  ['malformed JSON', json, '{"a":', 'invalid_reply'],
  ['JSON nested too deeply', json, `${'['.repeat(101)}${']'.repeat(101)}`, 'invalid_reply'],
  ['an unknown compression', { 'content-encoding': 'zstd' }, 'x', 'invalid_reply'],
  ['a PDF', { 'content-type': 'application/pdf' }, '%PDF-1.7', 'binary_reply'],
  ['bytes that are not text', {}, Buffer.from([0x89, 0xff]), 'binary_reply'],
  ['an unknown character set', { 'content-type': 'text/plain; charset=klingon' }, 'x', 'invalid_reply'],
])('%s is a fault that is not tried again', async (_, headers, body, code) => {
  expect(await fetchFrom(answer(200, headers, body))).toMatchObject({ fault: { code }, retry: 'never' })
})
