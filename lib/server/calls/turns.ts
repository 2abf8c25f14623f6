// A connection's rate limit, which all processes share.
import { setTimeout as sleep } from 'node:timers/promises'
import { limits } from '../../limits'
import type { RateLimit } from '../../nodes/call/connection'
import { parseDuration } from '../../nodes/duration'
import { lock } from '../db/lock'
import type { Db } from '../db/types'
import type { OpenConnection } from './connection-store'
import { GiveUp } from './give-up'

export interface Patience {
  deadline: number
  signal: AbortSignal
  /** The step can do the waiting, which frees the worker and costs none of its time limit. */
  canDefer: boolean
  reservedAt?: number
}

const AT_LIMIT = { code: 'rate_limited', message: "The connection's rate limit leaves no turn within the time limit" }

export async function waitForTurn(db: Db, { name, settings }: OpenConnection, patience: Patience): Promise<void> {
  if (!settings.rateLimit) return
  const { deadline, signal, canDefer, reservedAt = 0 } = patience
  // A turn that was missed is lost. After a restart, all the missed ones would otherwise come at once.
  const turnAt =
    reservedAt >= Date.now() ? reservedAt : await reserve(db, name, settings.rateLimit, canDefer ? Infinity : deadline)
  if (turnAt === undefined) throw new GiveUp({ ok: false, fault: AT_LIMIT, retry: 'always' })

  const waitMs = turnAt - Date.now()
  const isFar = waitMs > limits.turnWaitMs || (turnAt !== reservedAt && waitMs > (deadline - Date.now()) / 2)
  if (canDefer && isFar && waitMs > 0) throw new GiveUp({ ok: false, fault: AT_LIMIT, retry: 'always', turnAt })
  await pause(waitMs, signal)
}

/** Whoever calls next finds out whether it was cut short. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  if (ms > 0) await sleep(ms, undefined, { signal }).catch(() => undefined)
}

/** The earliest time that is a whole window after the turn `count` places before it. */
function reserve(
  db: Db,
  connectionName: string,
  { count, per }: RateLimit,
  latest: number,
): Promise<number | undefined> {
  const windowMs = parseDuration(per) as number
  return db.$transaction(async (transaction) => {
    await lock(transaction, `turns ${connectionName}`)
    const now = Date.now()
    await transaction.connectionTurn.deleteMany({ where: { connectionName, at: { lte: new Date(now - windowMs) } } })
    const oldest = await transaction.connectionTurn.findFirst({
      where: { connectionName },
      orderBy: { at: 'desc' },
      skip: count - 1,
    })
    const turnAt = oldest ? oldest.at.getTime() + windowMs : now
    if (turnAt >= latest) return undefined
    await transaction.connectionTurn.createMany({ data: { connectionName, at: new Date(turnAt) } })
    return turnAt
  })
}
