// Only the dispatcher commits a request.

import type { Purged, RequestState } from '../../engine'
import { callsForNotices, makesWait, writeNotices } from '../mail/notices'
import { apply, release } from './admission-queue'
import { holdFiles } from './files'
import { toHistoryRows } from './history-rows'
import { lockWorkflow } from './lock'
import { concernsPeople, writeForPeople } from './people-rows'
import { purgeHistory } from './purge'
import { deleteUnusedValues } from './purge/unused-values'
import { toRequestRows } from './request-rows'
import { type Change, packState, type Storage, type StoredRequest, valuesIn } from './request-store'
import { lockStarts, requireStartLeft } from './start-limit'
import { toColumn } from './text'
import type { Transaction } from './types'
import { saveValues, ValueStore } from './value-store'

/** Large values that come to more than this are not sent along with the rows of other requests. */
const MOST_SHARED_BYTES = 64 * 1024

export interface Commit {
  after: StoredRequest
  /** The queued requests that may start now. */
  admitted: string[]
  hasNotices: boolean
}

/**
 * Writes state, history and jobs together. Gives null if the request is no longer at its revision or, for a new one, if
 * its idempotency key is taken.
 */
export async function commitRequest(storage: Storage, before: StoredRequest, change: Change): Promise<Commit | null> {
  const { db, driver, sharedCommits, doorway } = storage
  const { values } = before
  const { state, application, events, startLimit, files = [], alongside } = change
  const { id, workflow } = state.facts

  const hasWaited = before.hasWaited || events.some(makesWait)
  const history = toHistoryRows(events, values, new Date(change.leaseUntil), change.idempotencyKey)
  const rows = toRequestRows(before, change, history, hasWaited)
  const postage = callsForNotices(events, hasWaited) ? change.postage : undefined
  const purges = events.filter((event) => event.type === 'purged')
  const freesPlace = state.closedAs !== null && before.holdsPlace
  const isBulky = rows.values.reduce((sum, { content }) => sum + content.length, 0) > MOST_SHARED_BYTES
  const holdsPlace = before.holdsPlace || application !== undefined
  const after = { state, values, revision: before.revision + 1, holdsPlace, hasWaited }

  // Whatever the transaction below does besides writing `rows` must be named here.
  const movesQueue = application !== undefined || freesPlace
  const hasMore = startLimit || files.length > 0 || alongside || concernsPeople(history) || postage || purges.length > 0
  if (!movesQueue && !hasMore && !isBulky) {
    return (await sharedCommits.write(rows)) ? { after, admitted: [], hasNotices: false } : null
  }

  // SQLite answers at once, so without this pause a busy request would keep timers and sockets waiting.
  await doorway.pause()
  return db.$transaction(async (transaction) => {
    if (movesQueue) await lockWorkflow(transaction, workflow)
    if (startLimit) await lockStarts(transaction, state.facts)
    if (!(await driver.writeIn(transaction, isBulky ? { ...rows, values: [] } : rows))) return null
    if (isBulky) await saveValues(transaction, rows.values)
    // After the insert, so that a repeated Idempotency-Key is found out first.
    if (startLimit) await requireStartLeft(transaction, state.facts, startLimit)
    await holdFiles(transaction, id, files)
    await alongside?.(transaction, id)
    await writeForPeople(transaction, id, history)
    if (postage) await writeNotices(transaction, { facts: state.facts, events, isNew: before.revision === 0 }, postage)
    const kept = purges.length > 0 ? await purge(transaction, state, purges) : undefined

    let admitted: string[] = []
    if (application) admitted = await apply(transaction, workflow, id, application)
    else if (freesPlace) admitted = await release(transaction, workflow, id)
    await driver.scheduleAtOnce(transaction, admitted)
    return { after: { ...after, ...kept }, admitted, hasNotices: postage !== undefined }
  })
}

async function purge(
  transaction: Transaction,
  before: RequestState,
  purges: Purged[],
): Promise<Pick<StoredRequest, 'state' | 'values'>> {
  const requestId = before.facts.id
  let state = before
  for (const event of purges) state = await purgeHistory(transaction, state, event)

  // A new store, since the old one takes values for stored that are about to be deleted.
  const values = new ValueStore(requestId)
  const packed = packState(state, values)
  await transaction.requestData.updateMany({ where: { requestId }, data: { state: toColumn(packed) as string } })
  await saveValues(transaction, values.takeUnsaved())
  await deleteUnusedValues(transaction, requestId, valuesIn(packed))
  return { state, values }
}
