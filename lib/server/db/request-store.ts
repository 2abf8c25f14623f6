// Loads and commits requests. Only `dispatch` uses it.

import { type EngineEvent, mapValues, type RequestState, type Standing } from '../../engine'
import type { Json } from '../../value'
import { type Application, apply, release } from './admission-queue'
import { errorColumns, toDate, toHistoryRows, writeHistory } from './history-rows'
import { fromColumn, toColumn } from './text'
import type { Db } from './types'
import { type Packed, ValueStore } from './value-store'

export interface StoredRequest {
  state: RequestState
  /** 0 for a request that is not written yet. */
  revision: number
  values: ValueStore
}

export interface Change {
  state: RequestState
  events: EngineEvent[]
  standing: Standing
  at: number
  /** Kept with a new request, or with the task that was answered. */
  idempotencyKey?: string
  /** Whether its workflow limits how many requests run at once. */
  holdsPlace: boolean
  /** With this, a new request is queued and not yet started. */
  application?: Application
}

export interface Commit {
  after: StoredRequest
  /** The queued requests that may start now. */
  admitted: string[]
}

export async function loadRequest(db: Db, id: string): Promise<StoredRequest | null> {
  // One statement, so that the state is the one that belongs to the revision.
  const [row] = await db.$queryRaw<{ revision: number | bigint; state: string }[]>`
    SELECT "revision", "state" FROM "Request" JOIN "RequestData" ON "requestId" = "id" WHERE "id" = ${id}`
  if (!row) return null

  const packedState = fromColumn<RequestState>(row.state)
  const packed: Packed[] = []
  mapValues(packedState, (value) => packed.push(value as Packed))
  const values = new ValueStore(id)
  const unpack = await values.load(db, packed)
  return {
    state: mapValues(packedState, (value, slot) => unpack(value as Packed, slot)),
    revision: Number(row.revision),
    values,
  }
}

/** Writes state, history and the next wake-up together. Gives null if the request is no longer at its revision. */
export async function commitRequest(db: Db, before: StoredRequest, change: Change): Promise<Commit | null> {
  const { values } = before
  const { state, standing, application } = change
  const { id, workflow, version, requester, startedAt } = state.facts
  const pack = (value: Json): string => toColumn(values.pack(value)) as string

  const closing = change.events.find((event) => event.type === 'request_closed')
  const error = closing?.error ?? standing.blockedBy
  const { errorDetail, ...errorSummary } = errorColumns(error)
  const revision = before.revision + 1
  const summary = {
    revision,
    status: standing.status,
    wakeAt: application ? null : toDate(standing.wakeAt),
    isQueued: application !== undefined,
    submission: closing?.isRefusal ? 'refused' : standing.isBeingChecked ? 'checking' : null,
    updatedAt: new Date(change.at),
    closedAt: toDate(closing?.at),
    ...errorSummary,
    errorNode: error?.node ?? null,
    overrideReason: closing?.override?.reason,
    overrideNode: closing?.override?.node,
  }
  const data = {
    state: toColumn(
      mapValues(state, (value, slot) => (slot ? values.packGrowing(value, slot) : values.pack(value))),
    ) as string,
    output: closing?.output === undefined ? null : pack(closing.output),
    errorDetail,
  }
  const history = toHistoryRows(change.events, values, change.idempotencyKey)

  return db.$transaction(async (transaction) => {
    if (before.revision === 0) {
      const identity = { id, workflowKey: workflow, versionNumber: version, requesterId: requester.id }
      const origin = { createdAt: new Date(startedAt), idempotencyKey: change.idempotencyKey }
      await transaction.request.createMany({ data: { ...identity, ...origin, ...summary } })
      await transaction.requestData.createMany({
        data: { requestId: id, input: pack(state.root.input ?? {}), ...data },
      })
    } else {
      const { count } = await transaction.request.updateMany({
        where: { id, revision: before.revision },
        data: summary,
      })
      if (count === 0) return null
      await transaction.requestData.updateMany({ where: { requestId: id }, data })
    }
    await values.save(transaction)
    await writeHistory(transaction, id, history)

    let admitted: string[] = []
    if (application) admitted = await apply(transaction, workflow, id, application)
    else if (closing && change.holdsPlace) admitted = await release(transaction, workflow, id)
    return { after: { state, revision, values }, admitted }
  })
}
