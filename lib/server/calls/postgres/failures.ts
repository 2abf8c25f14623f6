// Why a Query failed, and whether it may be run again. The database's own text may quote data, so it goes in the detail.
import pg from 'pg'
import type { Fault, WorkFailure } from '../../../nodes/work'
import { own } from '../../../value'
import { CallError } from '../../outbound/call-error'
import { NAME_NOT_FOUND, TLS_PROBLEM } from '../../outbound/failures'
import { Interruption } from '../../outbound/interrupter'
import { GiveUp } from '../give-up'

export type Stage = 'connecting' | 'running' | 'committing'

interface Circumstances {
  stage: Stage
  /** Of the connection, and of the statement. */
  isReadOnly: boolean
  onlyReads: boolean | undefined
}

/** By SQLSTATE, or by its first two characters, which are its class (PostgreSQL's manual, appendix A). */
const reasons: Record<string, string> = {
  '22': 'a value does not fit its type',
  '23': 'it would break a constraint',
  '23502': 'a column that must have a value would be null',
  '23503': 'it would break a foreign key',
  '23505': 'a value that must be unique is there already',
  '25001': 'it cannot run inside a transaction',
  '28': 'the user name or the password is wrong',
  '3D000': 'there is no database of that name',
  '40': 'it clashed with another transaction',
  '42': 'it is not valid',
  '42501': "the connection's user is not allowed to do this",
  '42601': 'it has a syntax error',
  '42703': 'it names a column that does not exist',
  '42P01': 'it names a table that does not exist',
  '53': 'the database is short of sessions, memory or disk',
  '55P03': 'a lock could not be had',
  '57': 'the database is starting or stopping',
  P0: 'a function raised an error',
}
const READ_ONLY = '25006'
const CANCELLED = '57014'
/** Trouble that passes. */
const PASSING = /^(08(?!P01)|40|53|55P03|57)/
/** In answer to a commit, these do not say that it was rolled back. */
const UNSURE = /^(08|40003|53|57|58|XX)/

/** The database itself said no. */
export function isAnswer(error: unknown): error is pg.DatabaseError {
  return error instanceof pg.DatabaseError
}

export function failureOf(error: unknown, circumstances: Circumstances): WorkFailure {
  if (error instanceof GiveUp) return error.failure
  if (error instanceof CallError)
    return { ok: false, fault: { code: error.code, message: error.message }, retry: 'never' }

  const state = isAnswer(error) ? (error.code ?? '') : undefined
  const fault = isAnswer(error) ? refusalOf(error, circumstances) : lossOf(error as Error, circumstances)
  if (circumstances.stage === 'committing' && (state === undefined || UNSURE.test(state))) {
    return { ok: false, fault, retry: 'if_repeatable', unanswered: true }
  }
  return { ok: false, fault, retry: state === undefined || PASSING.test(state) ? 'always' : 'never' }
}

function refusalOf(error: pg.DatabaseError, { stage, isReadOnly, onlyReads }: Circumstances): Fault {
  const state = /^[\dA-Z]{5}$/.test(error.code ?? '') ? (error.code as string) : 'no code'
  const detail = [error.message, error.detail, error.hint].filter(Boolean).join('\n')
  if (state === CANCELLED)
    return { code: 'timeout', message: 'The database stopped the statement before it finished', detail }
  if (state === READ_ONLY && isReadOnly) {
    return { code: 'read_only', message: 'The statement writes, and its connection is read-only', detail }
  }
  if (state === READ_ONLY && onlyReads) {
    const message = 'The statement looks like a read, but it writes. Say in its settings whether it is safe to repeat'
    return { code: 'read_only', message, detail }
  }

  const reason = own(reasons, state) ?? own(reasons, state.slice(0, 2))
  const [code, what] = stage === 'connecting' ? ['login_refused', 'login'] : ['query_failed', 'statement']
  return { code, message: `The database refused the ${what}${reason ? `: ${reason}` : ''} (${state})`, detail }
}

function lossOf(error: NodeJS.ErrnoException, { stage }: Circumstances): Fault {
  if (error instanceof Interruption) {
    if (error.code === 'cancelled') return { code: 'cancelled', message: 'The query was stopped before it finished' }
    if (stage === 'connecting') return { code: 'timeout', message: 'No connection to the database was made in time' }
    return { code: 'timeout', message: 'The database did not answer in time' }
  }

  const detail = error.code ?? error.message
  if (stage !== 'connecting')
    return { code: 'connection_lost', message: 'The connection to the database was lost', detail }
  if (NAME_NOT_FOUND.test(detail)) {
    return { code: 'host_not_found', message: "The database's host name could not be looked up", detail }
  }
  if (TLS_PROBLEM.test(detail)) {
    return { code: 'tls_failed', message: 'The database offers no TLS, or its certificate is not trusted', detail }
  }
  if (detail.startsWith('SASL')) {
    return { code: 'login_refused', message: 'The database asks for a password, and the login failed', detail }
  }
  return { code: 'connection_failed', message: 'No connection to the database could be made', detail }
}
