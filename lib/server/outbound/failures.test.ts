import { describe, expect, test, vi } from 'vitest'
import { answer, client, send, serve, serveTcp, stoppedServer } from './testing/servers'

const post = { method: 'POST', body: { amount: 5 } }
const verdict = ({ fault, retry, unanswered }) => [fault.code, retry, unanswered ?? false]

describe('a status', () => {
  test.each([
    [400, 'never'],
    [404, 'never'],
    [408, 'if_repeatable'],
    [421, 'never'],
    [429, 'always'],
    [500, 'if_repeatable'],
    [502, 'if_repeatable'],
    [503, 'always'],
  ])('of %i is retried %s, and never by the client', async (status, retry) => {
    const { url, requests } = await serve(answer(status))
    expect(verdict(await send(url, post))).toEqual(['http_status', retry, false])
    expect(requests).toHaveLength(1)
  })

  test('of 504 leaves it unknown whether the service behind the gateway did the work', async () => {
    const { url } = await serve(answer(504))
    expect(verdict(await send(url, post))).toEqual(['http_status', 'if_repeatable', true])
  })

  test('is named in our own words, with the start of the body in the detail', async () => {
    const { url } = await serve((response) => response.writeHead(503, 'Sorry Ann').end(`Down. ${'z'.repeat(1e6)}`))
    const { fault } = await send(url)
    expect(fault.message).toBe('The service answered 503 Service Unavailable')
    expect(fault.detail).toContain('Down. zzz')
    expect(fault.detail.length).toBeLessThan(2100)
  })

  test('stands even when its body never ends', async () => {
    const { url } = await serve((response) => response.writeHead(400).write('Bad'))
    expect(verdict(await send(url, post, { timeoutMs: 1000 }))).toEqual(['http_status', 'never', false])
  })

  test.each([
    ['7', 7000],
    ['0', 0],
    ['Tue, 01 Jan 2030 00:01:00 GMT', 60_000],
    ['Tue Jan  1 00:01:00 2030', 60_000],
    ['Mon, 01 Jan 2001 00:00:00 GMT', 0],
    ['-1', undefined],
    ['soon', undefined],
  ])('with Retry-After: %s asks for a wait of %s ms', async (header, expected) => {
    const { url } = await serve(answer(429, { 'retry-after': header }))
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.UTC(2030, 0, 1))
    const result = await send(url).finally(() => clock.mockRestore())
    expect(result.retryAfterMs).toBe(expected)
  })
})

describe('before the request has gone out, a failure surely had no effect:', () => {
  test('a refused connection', async () => {
    expect(verdict(await send(await stoppedServer(), post))).toEqual(['connection_failed', 'always', false])
  })

  test('a failed TLS handshake', async () => {
    const { port } = await serve()
    expect(verdict(await send(`https://127.0.0.1:${port}`, post))).toEqual(['tls_failed', 'always', false])
  })

  test('a TLS handshake that outlasts the deadline', async () => {
    const { port } = await serveTcp(() => {})
    const result = await send(`https://127.0.0.1:${port}`, post, { timeoutMs: 100 })
    expect(verdict(result)).toEqual(['timeout', 'always', false])
  })

  test('a step that was cancelled already', async () => {
    const { url, sockets } = await serve()
    expect(verdict(await send(url, post, { signal: AbortSignal.abort() }))).toEqual(['cancelled', 'always', false])
    expect(sockets).toHaveLength(0)
  })
})

describe('once the request may have gone out, its outcome is unknown:', () => {
  const half = (headers, then) => (response) => response.writeHead(200, headers).write('\x1f', () => then(response))

  test.each([
    ['no answer', 'timeout', () => {}],
    ['a body that stalls', 'timeout', half({}, () => {})],
    ['a compressed body that stalls', 'timeout', half({ 'content-encoding': 'gzip' }, () => {})],
    ['a closed connection', 'connection_lost', (response) => response.socket.end()],
    ['a reset connection', 'connection_lost', (response) => response.socket.resetAndDestroy()],
    ['half a body', 'connection_lost', half({}, (response) => response.destroy())],
    [
      'half a compressed body',
      'connection_lost',
      half({ 'content-encoding': 'gzip' }, (response) => response.destroy()),
    ],
    ['an answer that is not HTTP', 'connection_lost', (response) => response.socket.end('hello\r\n\r\n')],
  ])('%s', async (_, code, respond) => {
    const { url, requests } = await serve(respond)
    const result = await send(url, post, { timeoutMs: code === 'timeout' ? 1000 : 20_000 })
    expect(verdict(result)).toEqual([code, 'if_repeatable', true])
    expect(requests).toHaveLength(1)
  })

  test.each(['GET', 'POST'])('a %s lost on a reused connection is not sent again', async (method) => {
    const server = await serve((response, { url }) => (url === '/drop' ? response.destroy() : response.end()))
    const { send } = client()
    await send(server.url)
    await new Promise(setImmediate)
    expect(verdict(await send(`${server.url}/drop`, { method }))).toEqual(['connection_lost', 'if_repeatable', true])
    expect(server.sockets).toHaveLength(1)
    await send(server.url)
    expect(server.requests.map(({ url }) => url)).toEqual(['/', '/drop', '/'])
  })

  test.each(['cancel', 'close'])('%s ends the call and its connection', async (how) => {
    const step = new AbortController()
    const { send, close } = client()
    const { url, sockets } = await serve(() => (how === 'cancel' ? step.abort() : close()))
    expect(verdict(await send(url, post, { signal: step.signal }))).toEqual(['cancelled', 'if_repeatable', true])
    await expect.poll(() => sockets[0].destroyed, { timeout: 10_000 }).toBe(true)
  })
})

describe('after a redirect, nothing is sure to have had no effect:', () => {
  test('a 503', async () => {
    const next = await serve(answer(503))
    const { url } = await serve(answer(303, { location: next.url }))
    expect(verdict(await send(url, post))).toEqual(['http_status', 'if_repeatable', false])
  })

  test('a refused connection', async () => {
    const { url } = await serve(async (response) => answer(303, { location: await stoppedServer() })(response))
    expect(verdict(await send(url, post))).toEqual(['connection_failed', 'if_repeatable', true])
  })
})
