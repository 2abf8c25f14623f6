// What came of recent deliveries, ticks and public forms, so that authors can tell why nothing started.

import { z } from 'zod'
import type { RequestStatus } from '../../../engine'
import { limits } from '../../../limits'
import { type Source, sources } from '../../../nodes/built-in'
import type { Actor } from '../../auth/actor'
import { lock } from '../../db/lock'
import { toLabel } from '../../db/text'
import type { Transaction } from '../../db/types'
import { log } from '../../log'
import { runtime } from '../../runtime/current'
import type { ServiceError } from '../errors'
import { parseInput } from '../input'
import { findWorkflowToEdit } from '../workflows/find'
import type { ArrivalView } from './views'

const MESSAGE_LENGTH = 500
/** Old entries are deleted after one in so many starts, which saves the others a commit. */
const PRUNE_ONE_IN = 16

export interface Place {
  workflowKey: string
  source: Source
}

export interface Arrival {
  outcome: ArrivalView['outcome']
  /** Must quote nothing that was sent. */
  message?: string
  requestId?: string
  tickAt?: Date
  count?: number
}

export const arrivalsQuery = z.object({ source: z.enum(sources) })

export async function listArrivals(
  actor: Actor,
  key: string,
  query: unknown,
): Promise<{ items: ArrivalView[]; next: null }> {
  const { held } = await findWorkflowToEdit(actor, key)
  const { db } = runtime()
  const where = { workflowKey: key, ...parseInput(arrivalsQuery, query) }
  const rows = await db.arrival.findMany({ where, orderBy: { number: 'desc' }, take: limits.arrivalsListed })
  const requests = await db.request.findMany({
    where: { id: { in: rows.flatMap(({ requestId }) => requestId ?? []) } },
    select: { id: true, number: true, status: true, overrideReason: true },
  })
  const items = rows.map(({ number, outcome, message, count, at, tickAt, requestId }): ArrivalView => {
    const request = requests.find(({ id }) => id === requestId)
    return {
      id: number,
      outcome: outcome as ArrivalView['outcome'],
      message,
      count,
      at: at.toISOString(),
      tickAt: tickAt?.toISOString() ?? null,
      request: request
        ? {
            id: held.has('status') ? request.id : null,
            number: request.number,
            status: request.status as RequestStatus,
            isOverridden: request.overrideReason !== null,
          }
        : null,
    }
  })
  return { items, next: null }
}

export async function writeArrival(transaction: Transaction, place: Place, arrival: Arrival): Promise<void> {
  const message = shortened(arrival.message)
  await transaction.arrival.createMany({ data: { ...place, ...arrival, message, at: new Date() } })
}

/** For one that started nothing. Repeats are counted in one entry, so that a flood does not push the rest out. */
export async function noteArrival(place: Place, arrival: Arrival): Promise<void> {
  const { db } = runtime()
  const { outcome, message, requestId = null } = arrival
  const same = { ...place, outcome, message: shortened(message), requestId }
  await db.$transaction(async (transaction) => {
    await lock(transaction, `arrivals ${place.workflowKey}`)
    const earlier = await transaction.arrival.findFirst({ where: same, select: { number: true, count: true } })
    if (earlier) await transaction.arrival.deleteMany({ where: { number: earlier.number } })
    await writeArrival(transaction, place, { ...arrival, count: (earlier?.count ?? 0) + 1 })
  })
  await pruneArrivals(place)
}

/** The text of a JSON error may quote the body. */
export function noteRefusal(place: Place, { body: { code, message } }: ServiceError): Promise<void> {
  return noteArrival(place, {
    outcome: 'refused',
    message: code === 'invalid_json' ? 'The body is not valid JSON.' : message,
  })
}

export async function pruneArrivals(place: Place): Promise<void> {
  if (Math.random() * PRUNE_ONE_IN >= 1) return
  const { db } = runtime()
  try {
    const newestUnlisted = await db.arrival.findFirst({
      where: place,
      orderBy: { number: 'desc' },
      skip: limits.arrivalsListed,
    })
    if (newestUnlisted) await db.arrival.deleteMany({ where: { ...place, number: { lte: newestUnlisted.number } } })
  } catch (error) {
    // The sender must not take its delivery for failed.
    log.error({ error }, 'Old arrivals could not be deleted')
  }
}

function shortened(message: string | undefined): string | null {
  return message === undefined ? null : toLabel(message.slice(0, MESSAGE_LENGTH))
}
