import { z } from 'zod'
import { type Actor, toPerson } from '../../auth/actor'
import type { Task } from '../../db/types'
import { runtime } from '../../runtime/current'
import { conflict, forbidden, notFound, ServiceError } from '../errors'
import { parseId, parseInput, remark } from '../input'
import { instruct } from '../requests/instruct'
import { requestsVisibleTo } from '../rights'
import { type TaskView, toTaskView, withAssignee } from './views'

const answering = z.strictObject({ decision: z.enum(['approve', 'reject', 'send_back']), comment: remark })

export async function answerTask(actor: Actor, id: string, input: unknown, idempotencyKey?: string): Promise<TaskView> {
  const { requestId, step } = await findOwnTask(actor, id)
  const answer = parseInput(answering, input)
  try {
    await instruct(requestId, { type: 'answer', step, task: id, by: toPerson(actor), ...answer }, idempotencyKey)
  } catch (error) {
    if (!(error instanceof ServiceError) || error.status !== 409) throw error
    const task = await findOwnTask(actor, id)
    if (!isRepeatOf(task, idempotencyKey)) throw whyClosed(task) ?? error
  }
  return toTaskView(await findOwnTask(actor, id), actor)
}

async function findOwnTask(actor: Actor, id: string): Promise<Parameters<typeof toTaskView>[0]> {
  const task = await runtime().db.task.findFirst({
    where: { id: parseId(id), request: requestsVisibleTo(actor) },
    include: withAssignee,
  })
  if (!task) throw notFound('task')
  if (task.assigneeId !== actor.id) throw forbidden(`Only ${task.assignee.name} can answer this task.`)
  return task
}

function isRepeatOf(task: Task, idempotencyKey: string | undefined): boolean {
  const age = Date.now() - Number(task.closedAt)
  return task.idempotencyKey === idempotencyKey && age < runtime().config.idempotencyWindowMs
}

function whyClosed({ status, reason }: Task): ServiceError | undefined {
  if (status === 'answered') return conflict('task_closed', 'You have already answered this task.')
  return status === 'dropped' ? conflict('task_closed', `This task is closed. ${reason}.`) : undefined
}
