import type { Place } from '../frames'
import type { Rejection } from '../messages'
import { dueAtOf, type Task } from '../state'
import type { Turn } from '../turn'

/** The task that a command is about, if anything can still be done with it. */
export function findOpenTask(
  turn: Turn,
  command: { step: number; task: string },
): { place: Place; task: Task } | Rejection {
  const place = turn.placeOf(command.step)
  const task = place?.step.tasks?.find(({ id }) => id === command.task)
  if (!place || !task || task.answer) return { code: 'task_closed', message: 'This task is closed.' }
  const { step } = place
  if (step.submission) {
    return { code: 'task_closed', message: `The answer of ${step.submission.answer.by.name} is being checked.` }
  }
  if (step.job) return { code: 'busy', message: 'This task is being escalated. Try again in a moment.' }
  return dueAtOf(step) <= turn.now ? { code: 'task_closed', message: 'This task has expired.' } : { place, task }
}
