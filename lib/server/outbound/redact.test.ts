import fc from 'fast-check'
import { expect, test } from 'vitest'
import { redact } from './redact'
import { firstRequest } from './request'
import { answer, send, serve } from './testing/servers'

const hide = (text, headers, url = 'http://erp.test/') =>
  redact(text, [firstRequest({ type: 'http', method: 'GET', url, headers }, 'step-0001')])

test.each([401, 200])('a fault from a %i that echoes the whole request holds none of its secrets', async (status) => {
  const { port } = await serve((response, request) => {
    const decoded = [atob(request.headers.authorization.slice(6)), decodeURIComponent(request.url)]
    answer(status, { 'content-type': 'application/json' }, `Refused ${JSON.stringify([request, decoded])}`)(response)
  })
  const url = `http://QQann:QQp%40ss@127.0.0.1:${port}/hooks/QQ0123456789abcdef?key=QQa%2Fb%20c&pin=QQ1`
  const result = await send(url, { headers: { 'X-Api-Key': 'QQ"live"key', Cookie: 'a=QQcookie; b=QQcrumb' } })
  expect(result.fault.detail).toContain('Refused')
  expect(JSON.stringify(result)).not.toMatch(/QQ|step-0001/)
  expect(JSON.stringify(result)).not.toContain(btoa('QQann:QQp@ss'))
  expect(result.fault.message).not.toContain('127.0.0.1')
})

test("the query of a redirect's target is hidden too", async () => {
  const next = await serve((response, { url }) => answer(403, {}, `No access to ${url}`)(response))
  const { url } = await serve(answer(302, { location: `${next.url}/file?signature=abcdef` }))
  expect((await send(url)).fault.detail).toBe(`GET ${next.url} (after a redirect)\nNo access to /file?[hidden]`)
})

test.each([
  'ab/cd+ef12',
  String.raw`ab\/cd\u002Bef12`,
  'ab%2fcd%2bef12',
  'ab%252Fcd%252Bef12',
  'ab&#x2F;cd&plus;ef12',
  'AB/CD EF12',
])('a token is recognised when it comes back as %s', (echo) => {
  expect(hide(`Bad token ${echo}.`, { Authorization: 'Bearer ab/cd+ef12' })).toBe('Bad token [hidden].')
})

test('a short value is hidden only where it stands alone', () => {
  expect(hide('Order 1017 is not on page 1', {}, 'http://erp.test/?p=1')).toBe('Order 1017 is not on page [hidden]')
})

test('no part of a secret shows, wherever the text is cut', () => {
  const secrets = fc.string({ unit: fc.constantFrom(...'QWXZ0189/+'), minLength: 8, maxLength: 5000, size: 'max' })
  fc.assert(
    fc.property(secrets, fc.nat(2100), (secret, offset) => {
      expect(hide(`${'.'.repeat(offset)}${secret}`, { 'X-Key': secret })).toMatch(/^\.*(\[hidden\])?…?$/)
    }),
    { seed: 1, numRuns: 100 },
  )
})
