import { describe, expect, test } from 'vitest'
import { limits } from '../../limits'
import { answer, client, send, serve } from './testing/servers'

describe('what is sent', () => {
  test('a body goes as exact JSON, with the idempotency key and a user agent', async () => {
    const { url, requests } = await serve()
    await send(`${url}/pay?a=1#part`, { method: 'POST', body: { id: 9007199254740993n, note: '"\n\0\ud800' } })
    expect(requests).toMatchObject([
      {
        url: '/pay?a=1',
        body: '{"id":9007199254740993,"note":"\\"\\n\\u0000\\ud800"}',
        headers: { 'content-type': 'application/json', 'idempotency-key': 'step-0001', 'user-agent': 'Throughline' },
      },
    ])
  })

  test.each([
    [undefined, '"a=é"'],
    ['application/vnd.api+json', '"a=é"'],
    ['text/plain', 'a=é'],
  ])('a text under the type %s goes as %s', async (type, body) => {
    const { url, requests } = await serve()
    await send(url, { method: 'PUT', body: 'a=é', headers: type ? { 'Content-Type': type } : {} })
    expect(requests[0].body).toBe(body)
  })

  test("the author's idempotency key replaces ours, in any letter case", async () => {
    const { url, requests } = await serve()
    await send(url, { headers: { 'IDEMPOTENCY-KEY': 'mine' } })
    expect(requests[0].headers['idempotency-key']).toBe('mine')
  })

  test('credentials in the URL become Basic authentication', async () => {
    const { port, requests } = await serve()
    await send(`http://ann:p%40ss@127.0.0.1:${port}/`)
    expect(requests[0].headers.authorization).toBe(`Basic ${btoa('ann:p@ss')}`)
  })

  test.each([
    { 'X-Note': 'secret\r\nX-Admin: 1' },
    { 'X-Note': 'secret\n' },
    { 'X-Note': 'secret €' },
    { 'X-Note: secret': '' },
    { 'X-Note': 'secret', 'x-note': 'secret' },
    { Host: 'secret' },
    { 'Content-Length': '1' },
  ])('the headers %j are refused before anything goes out', async (headers) => {
    const { url, sockets } = await serve()
    const result = await send(url, { headers })
    expect(result).toMatchObject({ fault: { code: 'invalid_header' }, retry: 'never' })
    expect(JSON.stringify(result)).not.toContain('secret')
    expect(sockets).toHaveLength(0)
  })

  test('an overlong URL is refused', async () => {
    const { url } = await serve()
    expect((await send(`${url}/${'a'.repeat(limits.urlAndHeadersLength)}`)).fault.code).toBe('value_too_large')
  })

  test('calls in a row share connections', async () => {
    const { url, sockets } = await serve(answer(200, {}, 'fine'))
    const { send } = client()
    for (let count = 0; count < 20; count++) expect((await send(url, { method: 'POST' })).ok).toBe(true)
    expect(sockets.length).toBeLessThanOrEqual(2)
  })
})

describe('redirects', () => {
  const redirectOnce = (status) => (response, request) =>
    request.url === '/' ? answer(status, { location: '/next' }, 'Moved')(response) : response.end('there')

  test.each([
    [301, 'POST', 'GET'],
    [302, 'POST', 'GET'],
    [302, 'PUT', 'PUT'],
    [303, 'PUT', 'GET'],
    [307, 'POST', 'POST'],
    [308, 'PATCH', 'PATCH'],
  ])('%i turns %s into %s', async (status, method, next) => {
    const { url, requests } = await serve(redirectOnce(status))
    const headers = { Authorization: 'Bearer abc', 'Content-Type': 'application/json' }
    expect((await send(url, { method, headers, body: [1] })).value.body).toBe('there')
    expect(requests[1]).toMatchObject({ method: next, body: next === 'GET' ? '' : '[1]' })
    expect(requests[1].headers['content-type']).toBe(next === 'GET' ? undefined : 'application/json')
    expect(requests[1].headers.authorization).toBe('Bearer abc')
  })

  test("none of the author's headers goes to another origin, or comes back from it", async () => {
    const other = await serve((response) => answer(307, { location: `${home.url}/back` })(response))
    const home = await serve((response, { url }) =>
      url === '/' ? answer(307, { location: other.url })(response) : response.end(),
    )
    const headers = { 'X-Api-Key': 'secret', Cookie: 'a=secret', 'Idempotency-Key': 'secret' }
    await send(`http://ann:pass@127.0.0.1:${home.port}/`, { method: 'POST', headers, body: [1] })
    for (const request of [other.requests[0], home.requests[1]]) {
      expect(request.body).toBe('[1]')
      expect(JSON.stringify(request)).not.toMatch(/secret|authorization/)
    }
  })

  test('a loop ends at the limit', async () => {
    const { url, requests } = await serve(answer(302, { location: '/' }))
    expect(await send(url)).toMatchObject({ fault: { code: 'too_many_redirects' }, retry: 'never' })
    expect(requests).toHaveLength(limits.redirects + 1)
  })

  test('only http and https are followed', async () => {
    const { url } = await serve(answer(302, { location: 'data:text/plain,hello' }))
    expect(await send(url)).toMatchObject({ fault: { code: 'invalid_redirect' }, retry: 'never' })
  })
})
