// Turns the engine's events into rows of history.

import type { EngineEvent, StepError } from '../../engine'
import { highlightsOf } from '../../engine/tasks/highlights'
import type { Json } from '../../value'
import type { StepColumns } from './driver'
import { leaseOf } from './leases'
import { toColumn, toLabel } from './text'
import type { Prisma } from './types'
import type { ValueStore } from './value-store'

type TaskColumns = Prisma.TaskUpdateManyMutationInput

const NO_LEASE = { lease: null, leaseUntil: null }

export interface HistoryRows {
  /** By step number. A step that starts and ends in one commit is written once. */
  steps: Map<number, StepColumns>
  newTasks: Omit<Prisma.TaskCreateManyInput, 'requestNumber'>[]
  changedTasks: Map<string, TaskColumns>
  notes: Prisma.NoteCreateManyInput[]
  alerts: Prisma.AlertCreateManyInput[]
  attempts: Prisma.AttemptCreateManyInput[]
}

export function toHistoryRows(
  events: EngineEvent[],
  values: ValueStore,
  leaseUntil: Date,
  answerKey?: string,
): HistoryRows {
  const { requestId } = values
  const rows: HistoryRows = {
    steps: new Map(),
    newTasks: [],
    changedTasks: new Map(),
    notes: [],
    alerts: [],
    attempts: [],
  }
  const pack = (value: Json | undefined): string | null => (value === undefined ? null : toColumn(values.pack(value)))

  const changeStep = (step: number, columns: StepColumns): void => {
    rows.steps.set(step, Object.assign(rows.steps.get(step) ?? { requestId, number: step }, columns))
  }
  const changeTask = (task: string, columns: TaskColumns): void => {
    rows.changedTasks.set(task, { ...rows.changedTasks.get(task), ...columns })
  }

  for (const event of events) {
    const at = new Date(event.at)
    switch (event.type) {
      case 'step_started': {
        const { step: number, node, kind, within, parent = 0, iteration = 0 } = event
        changeStep(number, {
          node,
          name: toLabel(event.name),
          kind,
          within,
          parent,
          iteration,
          startedAt: at,
        })
        break
      }
      case 'step_changed': {
        const { status, attempts, isWorking, dueAt, error } = event
        const lease = isWorking ? { lease: leaseOf(requestId, event.step, attempts), leaseUntil } : NO_LEASE
        changeStep(event.step, {
          status,
          attempts,
          ...lease,
          changedAt: at,
          dueAt: toDate(dueAt),
          ...errorColumns(error),
        })
        break
      }
      case 'called': {
        const { step, attempt, exchanges, fault } = event
        const error = fault && { code: fault.code, message: fault.message }
        rows.attempts.push({ requestId, step, attempt, at, content: toColumn({ exchanges, error }) as string })
        break
      }
      case 'step_moved':
        changeStep(event.step, { within: event.within })
        break
      case 'loop_advanced':
        changeStep(event.step, {
          iterationsStarted: event.started,
          iterationsFinished: event.finished,
          itemCount: event.total,
        })
        break
      case 'progress_reported':
        changeStep(event.step, { progress: toColumn(event.progress) })
        break
      case 'step_ended':
        changeStep(event.step, {
          status: event.status,
          attempts: event.attempts,
          ...NO_LEASE,
          changedAt: at,
          dueAt: null,
          ports: toColumn(event.ports),
          reason: event.reason && toLabel(event.reason),
          output: pack(event.output),
          writes: pack(event.writes?.map((write) => ({ ...write }))),
          ...errorColumns(event.error),
        })
        break
      case 'task_opened':
        rows.newTasks.push({
          id: event.task,
          requestId,
          step: event.step,
          node: event.node,
          nodeName: toLabel(event.nodeName),
          fields: toColumn(event.fields),
          assigneeId: event.person.id,
          onBehalfOfId: event.onBehalfOf?.id,
          passage: event.passage,
          allowReassign: event.allowReassign,
          hidesFields: event.hidesFields,
          revision: event.revision,
          forms: pack(event.forms as unknown as Json) as string,
          highlights: toColumn(highlightsOf(event.forms)),
          values: pack(event.values),
          sentBack: toColumn(event.sentBack),
          status: 'open',
          title: toColumn(event.title) as string,
          decisions: toColumn(event.decisions) as string,
          createdAt: at,
          dueAt: toDate(event.dueAt),
        })
        break
      case 'task_updated':
        changeTask(event.task, {
          forms: pack(event.forms as unknown as Json) as string,
          highlights: toColumn(highlightsOf(event.forms)),
          revision: event.revision,
        })
        break
      case 'task_reminded':
        changeTask(event.task, { remindedAt: at })
        break
      case 'task_orphaned':
        changeTask(event.task, { status: 'orphaned' })
        break
      case 'task_submitted':
        changeTask(event.task, { status: 'checking', refusal: null, idempotencyKey: answerKey ?? null })
        break
      case 'task_refused':
        changeTask(event.task, { status: 'open', refusal: toColumn(event.error) })
        break
      case 'task_answered':
        changeTask(event.task, {
          status: 'answered',
          decision: event.answer.decision,
          comment: toColumn(event.answer.comment),
          values: pack(event.values),
          ...(answerKey && { idempotencyKey: answerKey }),
          closedAt: at,
        })
        break
      case 'task_dropped':
        changeTask(event.task, { status: 'dropped', reason: toLabel(event.reason), closedAt: at })
        break
      case 'runaway_stopped':
        rows.alerts.push({
          requestId,
          workflowKey: event.workflow,
          nodeName: toLabel(event.nodeName),
          reason: event.reason,
          at,
        })
        break
      case 'noted': {
        const { kind, step, by, text, error, versions, found } = event
        const corrections = pack((event.corrections ?? event.amendments) as Json | undefined)
        rows.notes.push({
          requestId,
          step,
          kind,
          at,
          corrections,
          content: toColumn({ by, text, error, versions, found }) as string,
        })
        break
      }
    }
  }
  return rows
}

export interface ErrorColumns {
  errorCode: string | null
  errorMessage: string | null
  errorDetail: string | null
}

export function errorColumns(error: StepError | null | undefined): ErrorColumns {
  return {
    errorCode: error?.code ?? null,
    errorMessage: error ? toLabel(error.message) : null,
    errorDetail: toColumn(error?.detail),
  }
}

export function toDate(time: number | null | undefined): Date | null {
  return time === null || time === undefined ? null : new Date(time)
}
