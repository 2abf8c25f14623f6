// Starts the rows of a file a batch at a time. Any number of callers may do so at once: a row is claimed in the commit
// that adds its request.
import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { limits } from '../../../limits'
import type { Actor } from '../../auth/actor'
import { claimBulkRow, isRowTaken, UNSTARTED } from '../../db/bulk-rows'
import { fromColumn, toLabel } from '../../db/text'
import type { BulkStart, Prisma, Transaction } from '../../db/types'
import { runtime } from '../../runtime/current'
import { ServiceError } from '../errors'
import { parseInput } from '../input'
import { passOpeningBlocks, type Taken, takeRequest } from '../requests/start'
import { findLiveVersion } from '../workflows/forms'
import { findBulkStart, toBulkStartView } from './read'
import type { BulkStartView } from './views'

/** Of a process's room for work, one person's files take no more than this. */
const SHARE_OF_ROOM = 1 / 4
/** What stops one row stops all that follow it. A full queue may be full for one key alone. */
const STOPS_ALL = ['workflow_paused', 'workflow_archived', 'start_limit']

export const continuing = z.strictObject({ retryHeld: z.boolean().default(false) })

export async function continueBulkStart(actor: Actor, id: string, input: unknown): Promise<BulkStartView> {
  const bulk = await findBulkStart(actor, id)
  if (parseInput(continuing, input).retryHeld) {
    const data = { status: 'waiting', code: null, message: null }
    await runtime().db.bulkRow.updateMany({ where: { bulkId: bulk.id, status: 'held' }, data })
  }
  const room = await roomFor(actor)
  if (room > 0) await startBatch(actor, bulk, Math.min(room, limits.bulkStart.batch.rows))
  else await sleep(limits.bulkStart.busyPauseMs)
  return toBulkStartView(bulk)
}

/** The rows that have not started never will, and their values are deleted. */
export async function dropBulkRows(actor: Actor, id: string): Promise<BulkStartView> {
  const bulk = await findBulkStart(actor, id)
  await runtime().db.bulkRow.updateMany({
    where: { bulkId: bulk.id, status: { in: UNSTARTED } },
    data: { status: 'dropped', input: null, code: null, message: null },
  })
  return toBulkStartView(bulk)
}

/** Work is served in the order that it came, so thousands of calls at once would keep everybody else's waiting. */
async function roomFor({ id: requesterId }: Actor): Promise<number> {
  const { db, config } = runtime()
  const fromFile = { requesterId, bulkRow: { isNot: null } }
  const working = await db.step.count({ where: { status: 'running', request: fromFile } })
  const waiting = await db.request.count({ where: { workAt: { lte: new Date() }, ...fromFile } })
  // A process that only serves pages does not know the room of the workers.
  const share = Math.ceil(config.concurrency * SHARE_OF_ROOM) || Infinity
  return Math.min(limits.bulkStart.busy, share) - working - waiting
}

async function startBatch(actor: Actor, { id: bulkId, workflowKey }: BulkStart, size: number): Promise<void> {
  const live = await findLiveVersion(actor, workflowKey)
  const waiting = { bulkId, status: 'waiting' }
  const rows = await runtime().db.bulkRow.findMany({ where: waiting, orderBy: { row: 'asc' }, take: size })
  const deadline = Date.now() + limits.bulkStart.batch.ms
  const started: Taken[] = []
  for (const { row, input } of rows) {
    const alongside = (transaction: Transaction, requestId: string): Promise<void> =>
      claimBulkRow(transaction, { bulkId, row }, requestId)
    try {
      started.push(await takeRequest(actor, live, fromColumn(input), { alongside }))
    } catch (error) {
      const stopsAll = error instanceof ServiceError && STOPS_ALL.includes(error.body.code)
      if (!isRowTaken(error)) await noteRefusal(stopsAll ? waiting : { ...waiting, row }, error)
      if (stopsAll) break
    }
    if (Date.now() > deadline) break
  }
  await Promise.all(
    started.map((taken) =>
      passOpeningBlocks(live.plan, taken).catch((error) => noteRefusal({ requestId: taken.id }, error)),
    ),
  )
}

async function noteRefusal(where: Prisma.BulkRowWhereInput, error: unknown): Promise<void> {
  if (!(error instanceof ServiceError)) throw error
  const { code, message, explanation = message } = error.body
  const outcome = error.status === 422 ? { status: 'refused', input: null } : { status: 'held' }
  await runtime().db.bulkRow.updateMany({ where, data: { ...outcome, code, message: toLabel(explanation) } })
}
