// Loads and commits requests. Only `dispatch` commits.

import { setImmediate as nextTick } from 'node:timers/promises'
import sql from 'sql-template-tag'
import { type EngineEvent, mapValues, type Purged, type RequestState, type Standing, standingOf } from '../../engine'
import type { Json } from '../../value'
import type { StartLimit } from '../../workflow/settings'
import { callsForNotices, makesWait, type Postage, writeNotices } from '../mail/notices'
import { type Application, apply, release } from './admission-queue'
import { type Driver, NOT_DUE, type RequestRows } from './driver'
import { holdFiles } from './files'
import { concernsPeople, errorColumns, type HistoryRows, toDate, toHistoryRows, writeForPeople } from './history-rows'
import { lockWorkflow } from './lock'
import { purgeHistory } from './purge'
import { deleteUnusedValues } from './purge/unused-values'
import type { SharedCommits } from './shared-commits'
import { lockStarts, requireStartLeft } from './start-limit'
import { fromColumn, toColumn, toLabel } from './text'
import type { Db, Transaction } from './types'
import { type Packed, saveValues, ValueStore } from './value-store'

export interface StoredRequest {
  state: RequestState
  /** 0 for a request that is not written yet. */
  revision: number
  /** Whether it is counted among the requests that its workflow runs at once, or queued to be. */
  holdsPlace: boolean
  /** Whether it has ever asked a person or been blocked. */
  hasWaited?: boolean
  values: ValueStore
}

/** What only a new request has. */
export interface Creation {
  /** With this, it is queued and not yet started. */
  application?: Application
  origin?: { originId: string; originKind: string }
  /** The uploads that its values name. */
  files?: string[]
  startLimit?: StartLimit
  expiresAt?: Date
  traceParent?: string
  /** Writes what must exist exactly if the commit does. By throwing, it prevents that. */
  alongside?: (transaction: Transaction, requestId: string) => Promise<void>
}

export interface Change extends Creation {
  state: RequestState
  events: EngineEvent[]
  standing: Standing
  at: number
  /** For the work that this change launches. */
  leaseUntil: number
  /** Kept with a new request, or with the task that was answered. */
  idempotencyKey?: string
  /** Absent for a request that only joins its queue. */
  postage?: Postage
}

export interface Commit {
  after: StoredRequest
  /** The queued requests that may start now. */
  admitted: string[]
  hasNotices: boolean
}

/** The ways to the database. */
export interface Storage {
  db: Db
  driver: Driver
  sharedCommits: SharedCommits
}

/** Large values that come to more than this are not sent along with the rows of other requests. */
const MOST_SHARED_BYTES = 64 * 1024

interface OutlineRow {
  revision: number
  hasWaited: boolean
  state: string
  place: number | null
}

/** The state with its values left packed, for those who only look at where the request stands. */
export async function loadOutline({ driver }: Storage, id: string): Promise<Omit<StoredRequest, 'values'> | null> {
  // One statement, so that the state is the one that belongs to the revision.
  const [row] = await driver.read<OutlineRow>(sql`
    SELECT r."revision", r."hasWaited", d."state", a."number" AS "place" FROM "Request" r
    JOIN "RequestData" d ON d."requestId" = r."id" LEFT JOIN "Admission" a ON a."requestId" = r."id"
    WHERE r."id" = ${id}`)
  if (!row) return null
  const { revision, hasWaited } = row
  return { state: fromColumn<RequestState>(row.state), revision, holdsPlace: row.place !== null, hasWaited }
}

export async function loadRequest(storage: Storage, id: string): Promise<StoredRequest | null> {
  const outline = await loadOutline(storage, id)
  if (!outline) return null

  const values = new ValueStore(id)
  const unpack = await values.load(storage.db, valuesIn(outline.state))
  try {
    return { ...outline, state: mapValues(outline.state, (value, slot) => unpack(value as Packed, slot)), values }
  } catch (error) {
    // A purge or an erasure may have deleted values since the state was read.
    if ((await loadOutline(storage, id))?.revision === outline.revision) throw error
    return loadRequest(storage, id)
  }
}

function packState(state: RequestState, values: ValueStore): RequestState {
  return mapValues(state, (value, slot) => (slot ? values.packGrowing(value, slot) : values.pack(value)))
}

function valuesIn(packedState: RequestState): Packed[] {
  const packed: Packed[] = []
  mapValues(packedState, (value) => packed.push(value as Packed))
  return packed
}

/**
 * Writes state, history and jobs together. Gives null if the request is no longer at its revision or, for a new one, if
 * its idempotency key is taken.
 */
export async function commitRequest(storage: Storage, before: StoredRequest, change: Change): Promise<Commit | null> {
  const { db, driver, sharedCommits } = storage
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
  await nextTick()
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

function toRequestRows(before: StoredRequest, change: Change, history: HistoryRows, hasWaited: boolean): RequestRows {
  const { revision, values } = before
  const { state, events, standing, at, application } = change
  const { id, version } = state.facts
  const isNew = revision === 0
  const due = application ? NOT_DUE : standing
  const closing = events.find((event) => event.type === 'request_closed')
  const error = closing?.error ?? standing.blockedBy
  const { errorCode, errorMessage, errorDetail } = errorColumns(error)
  const pack = (value: Json | undefined): string | undefined =>
    value === undefined ? undefined : (toColumn(values.pack(value)) as string)

  const request: RequestRows['request'] = {
    revision: revision + 1,
    versionNumber: isNew || version !== before.state.facts.version ? version : undefined,
    status: standing.status,
    wakeAt: toDate(due.wakeAt),
    workAt: toDate(due.workAt),
    isQueued: application !== undefined,
    isWithdrawing: state.isWithdrawing === true && !closing,
    hasWaited,
    isPurged: events.some((event) => event.type === 'purged') || (isNew ? false : undefined),
    submission: closing?.isRefusal ? 'refused' : standing.isBeingChecked ? 'checking' : null,
    updatedAt: new Date(at),
    closedAt: closing && new Date(closing.at),
    expiresAt: closing ? null : change.expiresAt,
    reason: reasonIn(events),
    errorCode,
    errorMessage,
    errorNode: error?.node ?? null,
    overrideReason: closing?.override?.reason,
    overrideNode: closing?.override?.node,
  }
  const data = {
    requestId: id,
    state: toColumn(packState(state, values)) as string,
    input: pack(isNew ? state.root.input : events.findLast((event) => event.type === 'input_corrected')?.input),
    output: pack(closing?.output),
    errorDetail,
  }
  const steps = [...history.steps.values()]
  return {
    id,
    revision,
    request: isNew ? Object.assign(request, identityOf(change)) : request,
    data,
    values: values.takeUnsaved(),
    newSteps: steps.filter(({ startedAt }) => startedAt),
    changedSteps: steps.filter(({ startedAt }) => !startedAt),
    attempts: history.attempts,
    due,
    wasDue: isNew ? NOT_DUE : standingOf(before.state, at),
  }
}

function identityOf({ state: { facts }, origin, idempotencyKey, traceParent }: Change): RequestRows['request'] {
  const { id, workflow, requester, startedAt } = facts
  const createdAt = new Date(startedAt)
  return { id, workflowKey: workflow, requesterId: requester.id, createdAt, idempotencyKey, traceParent, ...origin }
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

function reasonIn(events: EngineEvent[]): string | undefined {
  const notes = events.filter((event) => event.type === 'noted')
  const text = notes.findLast(({ kind }) => kind === 'cancelled' || kind === 'withdrawn')?.text
  return text ? toLabel(text) : undefined
}
