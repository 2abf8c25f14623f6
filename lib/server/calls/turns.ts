// A connection's rate limit, which all processes share. A place in the queue says when to come back, but only the
// turns that were really taken decide whether a call may go. So the limit holds however late anybody comes.
import { setTimeout as sleep } from 'node:timers/promises'
import { limits } from '../../limits'
import type { RateLimit } from '../../nodes/call/connection'
import { parseDuration } from '../../nodes/duration'
import { lock } from '../db/lock'
import type { Db, Transaction } from '../db/types'
import type { OpenConnection } from './connection-store'
import { GiveUp } from './give-up'

export interface Patience {
  deadline: number
  signal: AbortSignal
  /** The step can do the waiting, which frees the worker and costs none of its time limit. */
  canDefer: boolean
  requestId?: string
  /** Its place in the queue. */
  reservedAt?: number
}

interface Turn {
  at: number
  isTaken: boolean
}

const AT_LIMIT = { code: 'rate_limited', message: "The connection's rate limit leaves no turn within the time limit" }

/** Gives the time to add to the deadline: a wait that was too short to be worth handing to the step. */
export async function waitForTurn(db: Db, connection: OpenConnection, patience: Patience): Promise<number> {
  const { name, settings } = connection
  const { signal, canDefer, reservedAt = 0 } = patience
  const { rateLimit } = settings
  if (!rateLimit || signal.aborted) return 0

  const expectedAt = Math.max(Date.now(), reservedAt)
  const turn = await db.$transaction((transaction) => new Turns(transaction, name, rateLimit).ask(patience))
  if (!turn) throw new GiveUp({ ok: false, fault: AT_LIMIT, retry: 'always' })
  if (!turn.isTaken && canDefer) throw new GiveUp({ ok: false, fault: AT_LIMIT, retry: 'always', turnAt: turn.at })

  await pause(turn.at - Date.now(), signal)
  if (!turn.isTaken) return waitForTurn(db, connection, { ...patience, reservedAt: turn.at })
  return canDefer ? Math.max(0, turn.at - expectedAt) : 0
}

/** Whoever calls next finds out whether it was cut short. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  if (ms > 0) await sleep(ms, undefined, { signal }).catch(() => undefined)
}

/** One connection's turns, within one transaction. */
class Turns {
  readonly #windowMs: number

  constructor(
    readonly transaction: Transaction,
    readonly connectionName: string,
    readonly limit: RateLimit,
  ) {
    this.#windowMs = (parseDuration(limit.per) as number) + limits.turnMarginMs
  }

  /** Undefined if no turn comes before the deadline of a caller who cannot defer. */
  async ask({ reservedAt, requestId, canDefer, deadline }: Patience): Promise<Turn | undefined> {
    const { transaction, connectionName } = this
    await lock(transaction, `turns ${connectionName}`)
    const past = { lte: new Date(Date.now() - this.#windowMs) }
    await transaction.connectionTurn.deleteMany({ where: { connectionName, at: past } })

    const turn = (reservedAt && (await this.#claim(reservedAt, requestId))) || (await this.#joinQueue())
    if (!canDefer && turn.at >= deadline) return undefined
    await transaction.connectionTurn.createMany({
      data: {
        connectionName,
        at: new Date(turn.at),
        isTaken: turn.isTaken,
        requestId: turn.isTaken ? null : requestId,
      },
    })
    return turn
  }

  /** Undefined where too many have come at once, as after a restart. */
  async #claim(reservedAt: number, requestId: string | undefined): Promise<Turn | undefined> {
    const { connectionTurn: rows } = this.transaction
    const place = await rows.findFirst({
      where: { connectionName: this.connectionName, isTaken: false, at: new Date(reservedAt), requestId },
    })
    if (place) await rows.deleteMany({ where: { number: place.number } })
    const at = Math.max(reservedAt, await this.#firstFree({ isTaken: true }))
    return at <= Math.max(reservedAt, Date.now()) + limits.turnWaitMs ? { at, isTaken: true } : undefined
  }

  async #joinQueue(): Promise<Turn> {
    await this.#dropAbandoned()
    const at = await this.#firstFree()
    return { at, isTaken: at <= Date.now() + limits.turnWaitMs }
  }

  /** The earliest time that is a whole window after the turn `count` places before it. */
  async #firstFree(among: { isTaken?: true } = {}): Promise<number> {
    const earlier = await this.transaction.connectionTurn.findFirst({
      where: { connectionName: this.connectionName, ...among },
      orderBy: { at: 'desc' },
      skip: this.limit.count - 1,
    })
    return Math.max(Date.now(), earlier ? earlier.at.getTime() + this.#windowMs : 0)
  }

  /** Nobody should queue behind requests that were cancelled. Only the last place is looked at, to keep this cheap. */
  async #dropAbandoned(): Promise<void> {
    const { transaction, connectionName } = this
    const last = await transaction.connectionTurn.findFirst({
      where: { connectionName, isTaken: false },
      orderBy: { at: 'desc' },
    })
    if (!last?.requestId || (await transaction.request.count({ where: { id: last.requestId, closedAt: null } }))) return
    await transaction.$executeRaw`
      DELETE FROM "ConnectionTurn"
      WHERE "connectionName" = ${connectionName} AND "requestId" IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM "Request" r WHERE r."id" = "ConnectionTurn"."requestId" AND r."closedAt" IS NULL
      )`
  }
}
