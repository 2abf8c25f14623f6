'use server'

import type { Decision } from '../nodes/kind'
import { answerTask } from '../server/services/tasks/answer'
import type { TaskView } from '../server/services/tasks/views'
import type { ActionResult } from './result'
import { asViewer } from './run'

export async function answerTaskAction(
  task: string,
  answer: { decision: Decision; comment?: string },
): Promise<ActionResult<TaskView>> {
  return asViewer((actor) => answerTask(actor, task, answer))
}
