// Limits on guessing. They are counted in the database, so they hold across processes and restarts.

import { secondsLeft, tallyTry } from '../db/tally'
import type { Transaction } from '../db/types'
import { runtime } from '../runtime/current'
import { ServiceError } from '../services/errors'
import { hashKey } from './key-hash'

const TALLY_PREFIX = 'tries '

export interface Allowance {
  name: string
  max: number
  windowMs: number
}

/**
 * Counts before the try, so that many at once cannot all get through. Put the narrowest first: a try that one refuses
 * does not use up those after it.
 */
export async function countTry(allowances: Allowance[]): Promise<void> {
  for (const { name, max, windowMs } of allowances) {
    const tally = await tallyTry(runtime().db, tallyOf(name), windowMs)
    if (tally.count > max) throw tooManyTries(secondsLeft(tally))
  }
}

/** For a try that was right, so that an office behind one address can all sign in at nine. */
export async function takeTryBack(allowances: Allowance[]): Promise<void> {
  await runtime().db.tally.updateMany({
    where: { name: { in: allowances.map(({ name }) => tallyOf(name)) }, count: { gt: 0 } },
    data: { count: { decrement: 1 } },
  })
}

/** Everybody's, since one person's cannot be picked out from the hashes. */
export async function forgetTries(transaction: Transaction): Promise<void> {
  await transaction.tally.deleteMany({ where: { name: { startsWith: TALLY_PREFIX } } })
}

/** Hashed, since people type passwords where the email belongs. */
function tallyOf(name: string): string {
  return TALLY_PREFIX + hashKey(name)
}

function tooManyTries(retryAfterSeconds: number): ServiceError {
  const minutes = Math.ceil(retryAfterSeconds / 60)
  const message = `Too many tries. Wait ${minutes === 1 ? 'a minute' : `${minutes} minutes`}, then try again.`
  return new ServiceError(429, { code: 'too_many_tries', message, retryAfterSeconds })
}
