// Turns the history of a real request into a recording.

import type { StepStatus } from '../../../engine'
import { limits } from '../../../limits'
import type { Match } from '../../../nodes/assignees'
import type { Decision } from '../../../nodes/kind'
import { kindOf } from '../../../nodes/registry'
import type { CourseStep } from '../../../trial/course'
import { facesOutward } from '../../../trial/order'
import type { RecordedResult, Reply, StepRecord } from '../../../trial/recording'
import { type PastRequest, reenact } from '../../../trial/replay'
import { StepKeys } from '../../../trial/step-keys'
import { isObject, type Json, type JsonObject } from '../../../value'
import { type Actor, toPerson } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import type { Prisma, Step } from '../../db/types'
import { ValueStore } from '../../db/value-store'
import { runtime } from '../../runtime/current'
import { conflict, notFound } from '../errors'
import { findVisibleRequest, planOf } from '../requests/find'
import { requireUnpurged } from '../requests/purged'
import { requireStepData } from '../requests/sight'
import type { RequestSummary } from '../requests/views'
import { withAssignee } from '../tasks/views'
import type { RecordingView } from './views'
import { inClosedWorld } from './world'

type TaskRow = Prisma.TaskGetPayload<{ include: typeof withAssignee }>

/** The data of a real request, to test a draft with. */
export async function getRecording(actor: Actor, id: string): Promise<RecordingView> {
  const request = await findVisibleRequest(actor, id)
  await requireStepData(actor, request)
  const past = await readPastRequest(request)
  // Asked afterwards, since it may be purged while it is read.
  await requireUnpurged(id, 'used as test data')
  if (past === 'erased') throw notFound('request')
  if (past === 'too_long') {
    throw conflict('too_long', `This request has more than the ${limits.trialSteps} steps that a test can take.`)
  }
  const { recording } = await inClosedWorld((world) => reenact(past, world))
  return { request: { id, number: request.number }, recording }
}

export async function readPastRequest(request: RequestSummary): Promise<PastRequest | 'too_long' | 'erased'> {
  const { db } = runtime()
  const { id, workflow, version, requester, createdAt } = request
  const where = { requestId: id }
  if (await db.step.count({ where: { ...where, number: limits.trialSteps + 1 } })) return 'too_long'

  const readAt = Date.now()
  const rows = await db.step.findMany({ where, orderBy: { number: 'asc' } })
  const tasks = await db.task.findMany({ where, include: withAssignee, orderBy: { number: 'asc' } })
  const notes = await db.note.findMany({ where: { ...where, kind: 'found' }, orderBy: { number: 'asc' } })
  const data = await db.requestData.findUnique({ where, select: { input: true } })
  if (!data) return 'erased'
  const columns = rows.map((row) => (comesFromOutside(row) ? row.output : null))
  const [latestInput, ...outputs] = await new ValueStore(id).read(db, [data.input, ...columns])

  // The request's own input is what was last submitted, after any send-back.
  const input = outputs[0] ?? latestInput

  const keys = new StepKeys()
  const steps = rows.map((row): CourseStep => {
    const { node, name, kind, within, status, ports } = row
    const key = keys.next({ ...row, step: row.number })
    return {
      key,
      node,
      name,
      kind,
      within: within ?? undefined,
      status: status as StepStatus,
      ports: fromColumn<string[]>(ports) ?? [],
    }
  })
  const [tasksOf, notesOf] = [byStep(tasks), byStep(notes)]
  const records = rows.flatMap((row, index) => {
    if (!comesFromOutside(row)) return []
    const lookups = notesOf(row).map(({ content }) => fromColumn<{ found?: Match[] }>(content).found ?? [])
    return [[steps[index]?.key, recordOf(row, outputs[index] ?? null, { tasks: tasksOf(row), lookups }, readAt)]]
  })

  const facts = { id, workflow, version, requester, startedAt: createdAt }
  const recording = { facts, input: input as JsonObject, pins: {}, nodes: [], steps: Object.fromEntries(records) }
  return { plan: await planOf(request), steps, recording }
}

function byStep<Row extends { step: number | null }>(rows: Row[]): (step: Step) => Row[] {
  const groups = new Map<number | null, Row[]>()
  for (const row of rows) if (!groups.get(row.step)?.push(row)) groups.set(row.step, [row])
  return ({ number }) => groups.get(number) ?? []
}

function comesFromOutside({ kind }: Step): boolean {
  return kind === 'function' || kind === 'trigger' || facesOutward(kind)
}

function recordOf(
  row: Step,
  output: Json,
  asked: { tasks: TaskRow[]; lookups: Match[][] },
  readAt: number,
): StepRecord {
  const isOpen = row.status === 'running' || row.status === 'waiting'
  const lastedMs = Math.max(0, (isOpen ? readAt : row.changedAt.getTime()) - row.startedAt.getTime())
  const isCompleted = row.status === 'completed'

  if (!kindOf(row.kind)?.waits && row.kind !== 'trigger') {
    const result = resultOf(row, output)
    return result ? { result, tookMs: lastedMs, attempts: row.attempts } : { quietMs: lastedMs }
  }
  if (row.kind === 'delay') return isCompleted ? { replies: [{ type: 'elapse', afterMs: 0 }] } : { quietMs: lastedMs }
  if (row.kind === 'callback') {
    const hasCome = isCompleted && isObject(output)
    return {
      quietMs: lastedMs,
      replies: hasCome ? [{ type: 'callback', afterMs: lastedMs, body: output.body ?? null }] : [],
    }
  }
  return { lookups: asked.lookups, quietMs: lastedMs, replies: answersOf(row, output, asked.tasks) }
}

function resultOf({ status, errorCode, errorMessage, errorDetail }: Step, output: Json): RecordedResult | undefined {
  if (status === 'completed') return { ok: true, value: output }
  if (status !== 'failed' && status !== 'blocked') return undefined
  const fault = {
    code: errorCode ?? '',
    message: errorMessage ?? '',
    detail: fromColumn<string>(errorDetail) ?? undefined,
  }
  return { ok: false, fault, unanswered: status === 'blocked' && errorCode === 'outcome_unknown' }
}

function answersOf({ startedAt }: Step, output: Json, tasks: TaskRow[]): Reply[] {
  const answers = tasks.flatMap(({ decision, closedAt, assignee, onBehalfOf, comment }): Reply[] => {
    if (!decision || !closedAt) return []
    const afterMs = Math.max(0, closedAt.getTime() - startedAt.getTime())
    const values = decision === 'submit' && isObject(output) ? output : undefined
    const by = toPerson(assignee)
    return [
      {
        type: 'answer',
        afterMs,
        by,
        onBehalfOf: onBehalfOf ?? undefined,
        decision: decision as Decision,
        comment: fromColumn<string>(comment),
        values,
      },
    ]
  })
  return answers.sort((left, right) => left.afterMs - right.afterMs)
}
