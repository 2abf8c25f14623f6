import { expect, test, vi } from 'vitest'
import { answer, client, send, serve } from './testing/servers'

// No name is really looked up, and the only address ever given is the one that our servers listen on.
const slowLookups = vi.hoisted(() => [])
vi.mock('node:dns', () => ({
  lookup(hostname, _options, callback) {
    const find = () => callback(null, [{ address: '127.0.0.1', family: 4 }])
    if (hostname === 'slow.test') slowLookups.push(find)
    else if (hostname === 'erp.test') setImmediate(find)
    else setImmediate(callback, Object.assign(new Error(`getaddrinfo ENOTFOUND ${hostname}`), { code: 'ENOTFOUND' }))
  },
}))

const refused = {
  ok: false,
  retry: 'never',
  fault: { code: 'host_not_allowed', message: expect.stringContaining('THROUGHLINE_ALLOW_HOSTS') },
}

test.each(['127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]', 'erp.test'])(
  'by default, no connection is opened to loopback spelt %s',
  async (host) => {
    const { port, sockets } = await serve()
    for (const scheme of ['http', 'https']) {
      expect(await client([]).send(`${scheme}://${host}:${port}/`)).toMatchObject(refused)
    }
    expect(sockets).toHaveLength(0)
  },
)

test.each(['ERP.test', '127.0.0.1', '127.0.0.0/8'])('the entry %s lets a name through', async (entry) => {
  const { port } = await serve()
  expect(await client([entry]).send(`http://erp.test:${port}/`)).toMatchObject({ ok: true })
})

test('an allowed name does not open its address to other callers', async () => {
  const { port, url } = await serve()
  const { send } = client(['erp.test'])
  expect(await send(`http://erp.test:${port}/`)).toMatchObject({ ok: true })
  expect(await send(url)).toMatchObject(refused)
})

test.each(['127.0.0.1', 'erp.test'])('a redirect to %s is checked too', async (host) => {
  const inner = await serve()
  const outer = await serve(answer(302, { location: `http://${host}:${inner.port}/` }))
  expect(await client([`127.0.0.1:${outer.port}`]).send(outer.url)).toMatchObject(refused)
  expect(outer.requests).toHaveLength(1)
  expect(inner.sockets).toHaveLength(0)
})

test.each(['data:text/plain,hello', 'ftp://erp.test/', 'erp.test/orders', ''])(
  '"%s" is no URL to call',
  async (url) => {
    expect(await send(url)).toMatchObject({ fault: { code: 'invalid_url' }, retry: 'never' })
  },
)

test('a name that is not found surely had no effect', async () => {
  const result = await send('http://missing.test/', { method: 'POST' })
  expect(result).toMatchObject({ fault: { code: 'host_not_found' }, retry: 'always' })
  expect(result.fault.message).not.toContain('missing')
})

test('a request reported as not sent does not go out when its connection opens late', async () => {
  const { port, requests } = await serve()
  const { send } = client()
  const url = `http://slow.test:${port}`
  const result = await send(`${url}/late`, { method: 'POST' }, { timeoutMs: 50 })
  expect(result).toMatchObject({ fault: { code: 'timeout' }, retry: 'always' })
  expect(result.unanswered).toBeUndefined()

  const next = send(`${url}/next`)
  for (const finish of slowLookups) finish()
  expect(await next).toMatchObject({ ok: true })
  expect(requests.map((request) => request.url)).toEqual(['/next'])
})
