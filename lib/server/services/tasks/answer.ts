import { z } from 'zod'
import type { StepError } from '../../../engine'
import { jsonObject } from '../../../workflow/file'
import { type Actor, toPerson } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import { runtime } from '../../runtime/current'
import { forbidden, ServiceError } from '../errors'
import { parseInput, remark, rowNumber } from '../input'
import { instruct } from '../requests/instruct'
import { refusalOf, waitForCheck } from '../requests/submission'
import { findVisibleTask, whyClosed } from './read'
import { type TaskRow, type TaskView, toTaskView } from './views'
import { vouchForAnswer } from './vouch'

const anyAnswer = z.strictObject({ comment: remark, edits: jsonObject.optional(), revision: rowNumber.optional() })
export const deciding = anyAnswer.extend({ decision: z.enum(['approve', 'reject', 'send_back']) })
export const submitting = anyAnswer
  .extend({ values: jsonObject })
  .transform((answer) => ({ ...answer, decision: 'submit' as const }))

export async function answerTask(actor: Actor, id: string, input: unknown, idempotencyKey?: string): Promise<TaskView> {
  const asked = await findOwnTask(actor, id)
  const { requestId, step } = asked
  const isForm = fromColumn<string[]>(asked.decisions).includes('submit')
  const given = isForm ? parseInput(submitting, input) : parseInput(deciding, input)
  const answer = { ...given, ...(await vouchForAnswer(actor, asked, given)) }
  try {
    await instruct(requestId, { type: 'answer', step, task: id, by: toPerson(actor), ...answer }, { idempotencyKey })
  } catch (error) {
    if (!(error instanceof ServiceError) || error.status !== 409) throw error
    const task = await findOwnTask(actor, id)
    if (!isRepeatOf(task, idempotencyKey)) throw whyClosed(task, actor) ?? error
  }

  if (isForm) await waitForCheck(requestId, async () => (await findOwnTask(actor, id)).status !== 'checking')
  const task = await findOwnTask(actor, id)
  if (task.refusal) throw refusalOf(requestId, fromColumn<StepError>(task.refusal))
  if (task.status === 'dropped') throw whyClosed(task, actor)
  return toTaskView(task, actor)
}

async function findOwnTask(actor: Actor, id: string): Promise<TaskRow> {
  const task = await findVisibleTask(actor, id)
  if (task.assigneeId !== actor.id) throw forbidden(`Only ${task.assignee.name} can answer this task.`)
  return task
}

function isRepeatOf(task: TaskRow, idempotencyKey: string | undefined): boolean {
  const age = task.closedAt ? Date.now() - task.closedAt.getTime() : 0
  return task.idempotencyKey === idempotencyKey && age < runtime().config.idempotencyWindowMs
}
