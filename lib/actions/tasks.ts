'use server'

import type { Decision } from '../nodes/kind'
import { parseValueText } from '../server/services/input'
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

export async function submitTaskAction(task: string, valuesJson: string): Promise<ActionResult<TaskView>> {
  return asViewer((actor) => answerTask(actor, task, { values: parseValueText(valuesJson) }))
}
