// Turns a change into the rows that every commit of a request has.

import type { EngineEvent } from '../../engine'
import type { Json } from '../../value'
import { NOT_DUE, type RequestRows } from './driver'
import { errorColumns, type HistoryRows, toDate } from './history-rows'
import { type Change, packState, type StoredRequest } from './request-store'
import { toColumn, toLabel } from './text'

export function toRequestRows(
  before: StoredRequest,
  change: Change,
  history: HistoryRows,
  hasWaited: boolean,
): RequestRows {
  const { revision, values } = before
  const { state, events, standing, wasDue, at, application } = change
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
    wasDue,
  }
}

function identityOf({ state: { facts }, origin, idempotencyKey, traceParent }: Change): RequestRows['request'] {
  const { id, workflow, requester, startedAt } = facts
  const createdAt = new Date(startedAt)
  return { id, workflowKey: workflow, requesterId: requester.id, createdAt, idempotencyKey, traceParent, ...origin }
}

function reasonIn(events: EngineEvent[]): string | undefined {
  const notes = events.filter((event) => event.type === 'noted')
  const text = notes.findLast(({ kind }) => kind === 'cancelled' || kind === 'withdrawn')?.text
  return text ? toLabel(text) : undefined
}
