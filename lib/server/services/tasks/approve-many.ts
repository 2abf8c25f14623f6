import { z } from 'zod'
import { limits } from '../../../limits'
import type { Actor } from '../../auth/actor'
import { conflict, type ErrorBody } from '../errors'
import { parseInput, remark, rowNumber } from '../input'
import { toRefusal } from '../refusal'
import { answerTask } from './answer'
import { findVisibleTask } from './read'

export interface Approvals {
  /** One for each task, in the order given. `error` is null for one that was approved. */
  results: { id: string; error: ErrorBody | null }[]
}

export const approving = z.strictObject({
  tasks: z
    .array(z.strictObject({ id: z.string().max(200), revision: rowNumber }))
    .min(1)
    .max(limits.tasksPerBulkCall),
  comment: remark,
})

/** Each task is answered by itself, so a refusal stops no other. */
export async function approveTasks(actor: Actor, input: unknown): Promise<Approvals> {
  const { tasks, comment } = parseInput(approving, input)
  const results: Approvals['results'] = []
  for (const { id, revision } of tasks) {
    try {
      if ((await findVisibleTask(actor, id)).fields !== null) {
        throw conflict('decision_not_offered', 'This task has a form to fill in. Open it to answer.')
      }
      await answerTask(actor, id, { decision: 'approve', comment, revision })
      results.push({ id, error: null })
    } catch (error) {
      results.push({ id, error: toRefusal(error).body })
    }
  }
  return { results }
}
