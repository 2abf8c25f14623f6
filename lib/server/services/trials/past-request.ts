// Turns the history of a real request into a recording.
import type { StepStatus } from '../../../engine'
import { limits } from '../../../limits'
import type { Decision } from '../../../nodes/kind'
import { kindOf } from '../../../nodes/registry'
import type { CourseStep } from '../../../trial/course'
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
import type { RequestSummary } from '../requests/views'
import { requireAuthor } from '../rights'
import type { RecordingView } from './views'
import { closedWorld } from './world'

type TaskRow = Prisma.TaskGetPayload<{ include: { assignee: true } }>

/** The data of a real request, to test a draft with. */
export async function getRecording(actor: Actor, id: string): Promise<RecordingView> {
  const request = await findVisibleRequest(actor, id)
  requireAuthor(actor)
  const past = await readPastRequest(request)
  if (past === 'erased') throw notFound('request')
  if (past === 'too_long') {
    throw conflict('too_long', `This request has more than the ${limits.trialSteps} steps that a test can take.`)
  }
  const { recording } = await reenact(past, closedWorld())
  return { request: { id, number: request.number }, recording }
}

export async function readPastRequest(request: RequestSummary): Promise<PastRequest | 'too_long' | 'erased'> {
  const { db } = runtime()
  const { id, workflow, version, requester, createdAt } = request
  const where = { requestId: id }
  if (await db.step.count({ where: { ...where, number: limits.trialSteps + 1 } })) return 'too_long'

  const readAt = Date.now()
  const rows = await db.step.findMany({ where, orderBy: { number: 'asc' } })
  const tasks = await db.task.findMany({ where, include: { assignee: true }, orderBy: { number: 'asc' } })
  const data = await db.requestData.findUnique({ where, select: { input: true } })
  if (!data) return 'erased'
  const columns = rows.map((row) => (comesFromOutside(row) ? row.output : null))
  const [input, ...outputs] = await new ValueStore(id).read(db, [data.input, ...columns])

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
  const tasksByStep = new Map<number, TaskRow[]>()
  for (const task of tasks) if (!tasksByStep.get(task.step)?.push(task)) tasksByStep.set(task.step, [task])
  const records = rows.flatMap((row, index) => {
    if (!comesFromOutside(row)) return []
    return [[steps[index]?.key, recordOf(row, outputs[index] ?? null, tasksByStep.get(row.number) ?? [], readAt)]]
  })

  const facts = { id, workflow, version, requester, startedAt: createdAt }
  const recording = { facts, input: input as JsonObject, pins: {}, nodes: [], steps: Object.fromEntries(records) }
  return { plan: await planOf(request), steps, recording }
}

function comesFromOutside({ kind: name }: Step): boolean {
  const kind = kindOf(name)
  return name === 'function' || kind?.waits === true || kind?.actsOutside === true
}

function recordOf(row: Step, output: Json, tasks: TaskRow[], readAt: number): StepRecord {
  const isOpen = row.status === 'running' || row.status === 'waiting'
  const lastedMs = Math.max(0, (isOpen ? readAt : row.changedAt.getTime()) - row.startedAt.getTime())
  const isCompleted = row.status === 'completed'

  if (!kindOf(row.kind)?.waits) {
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
  const people = tasks.map(({ assignee }) => ({ ...toPerson(assignee) }))
  const result = { ok: true as const, value: { people, unmatched: [] } }
  return { result, quietMs: lastedMs, replies: answersOf(row, output, tasks) }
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
  const answers = tasks.flatMap(({ decision, closedAt, assignee, comment }): Reply[] => {
    if (!decision || !closedAt) return []
    const afterMs = Math.max(0, closedAt.getTime() - startedAt.getTime())
    const values = decision === 'submit' && isObject(output) ? output : undefined
    const by = toPerson(assignee)
    return [
      { type: 'answer', afterMs, by, decision: decision as Decision, comment: fromColumn<string>(comment), values },
    ]
  })
  return answers.sort((left, right) => left.afterMs - right.afterMs)
}
