import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { serveTcp } from '../../outbound/testing/servers'
import { bareCalls, optionsWith } from '../testing/attempt'

function ask(calls, where, options = {}) {
  const settings = { kind: 'postgres', database: 'shop', user: 'clerk', tls: 'off', isReadOnly: false, ...where }
  const work = { type: 'query', sql: 'SELECT 1', parameters: [] }
  return calls.query(work, optionsWith(options), { name: 'db', settings, secrets: {} })
}

test.each(['127.0.0.1', 'localhost'])('by default, no socket is opened to %s', async (host) => {
  const { port, sockets } = await serveTcp(() => {})
  expect(await ask(bareCalls([]), { host, port })).toMatchObject({
    fault: { code: 'host_not_allowed' },
    retry: 'never',
  })
  expect(sockets).toEqual([])
})

test('a folder is no host, so no Unix socket is opened', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'throughline-socket-'))
  let opened = 0
  const server = createServer(() => opened++)
  await once(server.listen(join(folder, '.s.PGSQL.5432')), 'listening')
  onTestFinished(() => server.close(() => rmSync(folder, { recursive: true })))
  expect([(await ask(bareCalls(), { host: folder, port: 5432 })).fault.code, opened]).toEqual(['host_not_allowed', 0])
})

test('a database that offers no TLS is not told who logs in', async () => {
  let heard = ''
  const { port } = await serveTcp((socket) =>
    socket.on('data', (chunk) => {
      heard += chunk
      socket.write('N')
    }),
  )
  expect((await ask(bareCalls(), { host: '127.0.0.1', port, tls: 'unverified' })).fault.code).toBe('tls_failed')
  expect(heard).not.toContain('clerk')
})

test('a database that never answers the login surely did nothing', async () => {
  const { port } = await serveTcp(() => {})
  const result = await ask(bareCalls(), { host: '127.0.0.1', port }, { timeoutMs: 100 })
  expect([result.fault.code, result.retry, result.unanswered]).toEqual(['timeout', 'always', undefined])
})
