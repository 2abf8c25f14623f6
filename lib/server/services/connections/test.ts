// The Test button: one harmless call, made as a step would make it.
import { v4 as randomId } from 'uuid'
import { limits } from '../../../limits'
import type { HttpSettings, PostgresSettings } from '../../../nodes/call/connection'
import type { WorkOptions } from '../../../nodes/work'
import type { Actor } from '../../auth/actor'
import type { OpenConnection } from '../../calls/connection-store'
import { runtime } from '../../runtime/current'
import { findConnectionToManage } from './find'
import type { ConnectionTest } from './views'

type Verdict = Omit<ConnectionTest, 'tookMs'>

export async function testConnection(actor: Actor, name: string, signal: AbortSignal): Promise<ConnectionTest> {
  const { calls, config } = runtime()
  const opened = calls.store.open(await findConnectionToManage(actor, name))
  const options: WorkOptions = {
    testerId: actor.id,
    idempotencyKey: randomId(),
    timeoutMs: limits.connectionTestMs,
    maxValueBytes: config.limits.valueBytes,
    signal,
  }
  const startedAt = Date.now()
  const { settings } = opened
  const verdict: Verdict =
    settings.kind === 'http'
      ? await testHttp({ ...opened, settings }, options)
      : await testPostgres({ ...opened, settings }, options)
  return { ...verdict, tookMs: Date.now() - startedAt }
}

async function testHttp(opened: OpenConnection<HttpSettings>, options: WorkOptions): Promise<Verdict> {
  const { testPath = '' } = opened.settings
  const result = await runtime().calls.http(
    { type: 'http', method: 'GET', url: testPath, headers: {} },
    options,
    opened,
  )
  const status = result.exchanges?.at(-1)?.status
  if (result.ok)
    return { ok: true, message: `The service answered ${status} to a GET of ${testPath || 'the base URL'}.` }

  const { code, message, detail } = result.fault
  const advice = code === 'http_status' ? adviceOn(status, testPath) : ''
  return { ok: false, code, message: `${message}.${advice}`, detail }
}

async function testPostgres(opened: OpenConnection<PostgresSettings>, options: WorkOptions): Promise<Verdict> {
  const connection = { name: opened.name, workflow: '' }
  const result = await runtime().calls.query(
    { type: 'query', connection, sql: 'SELECT 1', parameters: [], onlyReads: true },
    options,
    opened,
  )
  if (result.ok) return { ok: true, message: 'The database took the login, and answered a query.' }
  const { code, message, detail } = result.fault
  return { ok: false, code, message: `${message}.`, detail }
}

function adviceOn(status: number | null | undefined, testPath: string): string {
  if (status === 401) return ' It did not accept the credentials.'
  if (status === 403) return ' The credentials are wrong, or do not allow this call.'
  if (status !== 404 && status !== 405) return ''
  return testPath
    ? ' Check the base URL and the test path.'
    : ' It can be reached, but has nothing at its base URL. Set a test path to check the credentials.'
}
