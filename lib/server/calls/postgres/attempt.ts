import type pg from 'pg'
import { limits } from '../../../limits'
import type { PostgresSettings } from '../../../nodes/call/connection'
import { describeParameters } from '../../../nodes/call/describe'
import type { QueryWork, WorkOptions, WorkResult } from '../../../nodes/work'
import { Interruption } from '../../outbound/interrupter'
import { withoutCallbackTokens } from '../../outbound/redact-call'
import type { OpenConnection } from '../connection-store'
import { scrubText, spellingsOf } from '../scrub'
import { failureOf, isAnswer, type Stage } from './failures'
import { toParameter } from './parameters'
import { type Rows, readRows } from './rows'
import type { Session } from './session'

type Pooled = Session & pg.PoolClient

/** How values are written to us, and how quotes are read, whatever the database's own defaults. */
const SETTINGS = [
  'DateStyle = ISO',
  'IntervalStyle = iso_8601',
  'bytea_output = hex',
  'extra_float_digits = 3',
  'standard_conforming_strings = on',
]

/** One attempt of a Query. It is a transaction of its own, so it has had no effect until it commits. */
export class QueryAttempt {
  readonly #stop = new AbortController()
  #stage: Stage = 'connecting'

  constructor(
    readonly work: QueryWork,
    readonly connection: OpenConnection<PostgresSettings>,
    readonly options: WorkOptions & { deadline: number },
  ) {}

  async run(pool: pg.Pool): Promise<WorkResult> {
    const { signal, deadline } = this.options
    const startedAt = Date.now()
    const cancel = (): void => this.#stop.abort(new Interruption('cancelled'))
    const timer = setTimeout(() => this.#stop.abort(new Interruption('timeout')), deadline - startedAt)
    signal.addEventListener('abort', cancel)
    if (signal.aborted) cancel()

    const request = this.#shown([this.work.sql.trim(), describeParameters(this.work.parameters).join('\n')])
    const recorded = (result: WorkResult, reply: string | undefined): WorkResult => ({
      ...result,
      exchanges: [{ request, status: null, reply, tookMs: Date.now() - startedAt }],
    })
    try {
      const { command, rows, count } = await this.#inSession(pool)
      return recorded({ ok: true, value: { rows, count } }, `${command} ${count}`)
    } catch (error) {
      const { isReadOnly } = this.connection.settings
      const failure = failureOf(error, { stage: this.#stage, isReadOnly, onlyReads: this.work.onlyReads })
      const detail = failure.fault.detail && this.#shown([failure.fault.detail])
      return recorded({ ...failure, fault: { ...failure.fault, detail } }, isAnswer(error) ? detail : undefined)
    } finally {
      clearTimeout(timer)
      signal.removeEventListener('abort', cancel)
    }
  }

  async #inSession(pool: pg.Pool): Promise<Rows> {
    this.#stop.signal.throwIfAborted()
    const taking = pool.connect() as Promise<Pooled>
    const session = await this.#unlessStopped(taking).catch((error) => {
      taking.then(
        (late) => late.release(),
        () => {},
      )
      throw error
    })
    try {
      const rows = await this.#unlessStopped(this.#transact(session))
      handBack(session)
      return rows
    } catch (error) {
      if (!isAnswer(error) && this.#stage === 'running') session.cancelStatement()
      session.hangUp()
      session.release(true)
      throw error
    }
  }

  async #transact(session: Session): Promise<Rows> {
    const { sql, parameters, onlyReads } = this.work
    const { isReadOnly } = this.connection.settings
    // The database keeps the time limit too, in case this process dies while it holds locks.
    const leftMs = Math.max(1, Math.ceil(this.options.deadline - Date.now()))
    const settings = [...SETTINGS, `statement_timeout = ${leftMs}`, `idle_in_transaction_session_timeout = ${leftMs}`]
    const begin = isReadOnly || onlyReads ? 'BEGIN READ ONLY' : 'BEGIN'
    this.#stage = 'running'
    await session.query([begin, ...settings.map((setting) => `SET LOCAL ${setting}`)].join('; '))

    const types = parameters.length > 0 ? await session.parameterTypesOf(sql) : []
    const values = parameters.map((value, index) => toParameter(value, types[index] ?? 0, index + 1))
    const rows = await readRows(session, sql, values, this.options.maxValueBytes)

    // Whatever a statement got past READ ONLY with is undone.
    if (isReadOnly) return session.query('ROLLBACK').then(() => rows)
    this.#stop.signal.throwIfAborted()
    this.#stage = 'committing'
    await session.query('COMMIT')
    return rows
  }

  #unlessStopped<Result>(pending: Promise<Result>): Promise<Result> {
    const { signal } = this.#stop
    return new Promise((resolve, reject) => {
      pending.then(resolve, reject)
      if (signal.aborted) reject(signal.reason)
      signal.addEventListener('abort', () => reject(signal.reason))
    })
  }

  /** Each paragraph is cut by itself, so that a long statement leaves room for its parameters. */
  #shown(paragraphs: string[]): string {
    const spellings = spellingsOf([this.connection.secrets.password ?? ''])
    return paragraphs
      .filter(Boolean)
      .map((paragraph) => scrubText(paragraph, spellings))
      .map((text) => (text.length > limits.faultDetailLength ? `${text.slice(0, limits.faultDetailLength)}…` : text))
      .map(withoutCallbackTokens)
      .join('\n\n')
  }
}

/** Its next user gets none of this one's settings, role, temporary tables or locks. The step does not wait for it. */
function handBack(session: Pooled): void {
  const giveUp = setTimeout(() => session.hangUp(), limits.connectMs).unref()
  session
    .query('DISCARD ALL')
    .then(
      () => session.release(),
      () => session.release(true),
    )
    .finally(() => clearTimeout(giveUp))
}
