// Work outside the transaction is recorded on its step, under a lease, before it begins.
import { stepId } from '../../engine'
import type { Db } from './types'

const LEASES_PER_QUERY = 500

/** Names one attempt of one step. */
export function leaseOf(requestId: string, step: number, attempt: number): string {
  return `${stepId(requestId, step)}-${attempt}`
}

/** Gives those that still stand. The steps of the others have ended, or have been recovered. */
export async function renewLeases(db: Db, leases: string[], leaseMs: number): Promise<Set<string | null>> {
  const kept = new Set<string | null>()
  for (let offset = 0; offset < leases.length; offset += LEASES_PER_QUERY) {
    const renewed = await db.step.updateManyAndReturn({
      where: { lease: { in: leases.slice(offset, offset + LEASES_PER_QUERY) } },
      data: { leaseUntil: new Date(Date.now() + leaseMs) },
      select: { lease: true },
    })
    for (const { lease } of renewed) kept.add(lease)
  }
  return kept
}

export interface Stalled {
  requestId: string
  number: number
  attempts: number
  lease: string | null
}

/** With no time, all that are under a lease. */
export function findStalled(db: Db, expiredBy: Date | null): Promise<Stalled[]> {
  return db.step.findMany({
    where: { lease: { gt: '' }, leaseUntil: expiredBy ? { lt: expiredBy } : undefined },
    select: { requestId: true, number: true, attempts: true, lease: true },
  })
}
