import { z } from 'zod'
import type { StepError } from '../../../engine'
import { jsonObject } from '../../../workflow/file'
import { type Actor, toPerson } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import { runtime } from '../../runtime/current'
import { conflict, forbidden, notFound, ServiceError } from '../errors'
import { parseId, parseInput, remark } from '../input'
import { instruct } from '../requests/instruct'
import { refusalOf, waitForCheck } from '../requests/submission'
import { requestsVisibleTo } from '../rights'
import { type TaskRow, type TaskView, toTaskView, withAssignee } from './views'

const deciding = z.strictObject({ decision: z.enum(['approve', 'reject', 'send_back']), comment: remark })
const submitting = z
  .strictObject({ values: jsonObject, comment: remark })
  .transform((answer) => ({ ...answer, decision: 'submit' as const }))

export async function answerTask(actor: Actor, id: string, input: unknown, idempotencyKey?: string): Promise<TaskView> {
  const asked = await findOwnTask(actor, id)
  const { requestId, step } = asked
  const isForm = fromColumn<string[]>(asked.decisions).includes('submit')
  const answer = isForm ? parseInput(submitting, input) : parseInput(deciding, input)
  try {
    await instruct(requestId, { type: 'answer', step, task: id, by: toPerson(actor), ...answer }, idempotencyKey)
  } catch (error) {
    if (!(error instanceof ServiceError) || error.status !== 409) throw error
    const task = await findOwnTask(actor, id)
    if (!isRepeatOf(task, idempotencyKey)) throw whyClosed(task) ?? error
  }

  if (isForm) await waitForCheck(requestId, async () => (await findOwnTask(actor, id)).status !== 'checking')
  const task = await findOwnTask(actor, id)
  if (task.refusal) throw refusalOf(requestId, fromColumn<StepError>(task.refusal))
  if (task.status === 'dropped') throw whyClosed(task)
  return toTaskView(task, actor)
}

async function findOwnTask(actor: Actor, id: string): Promise<TaskRow> {
  const task = await runtime().db.task.findFirst({
    where: { id: parseId(id), request: requestsVisibleTo(actor) },
    include: withAssignee,
  })
  if (!task) throw notFound('task')
  if (task.assigneeId !== actor.id) throw forbidden(`Only ${task.assignee.name} can answer this task.`)
  return task
}

function isRepeatOf(task: TaskRow, idempotencyKey: string | undefined): boolean {
  const age = task.closedAt ? Date.now() - task.closedAt.getTime() : 0
  return task.idempotencyKey === idempotencyKey && age < runtime().config.idempotencyWindowMs
}

function whyClosed({ status, reason }: TaskRow): ServiceError | undefined {
  if (status === 'answered') return conflict('task_closed', 'You have already answered this task.')
  return status === 'dropped' ? conflict('task_closed', `This task is closed. ${reason}.`) : undefined
}
