import type { Answer } from '../../nodes/kind'
import { behave } from '../behave'
import { release } from '../lifecycle'
import type { Command, Rejection } from '../messages'
import { pollOf } from '../tasks'
import type { Turn } from '../turn'

export function answerTask(turn: Turn, command: Extract<Command, { type: 'answer' }>): Rejection | undefined {
  const { by, decision, comment } = command
  const place = turn.placeOf(command.step)
  const task = place?.step.tasks?.find(({ id }) => id === command.task)
  if (!place || !task || task.answer) return { code: 'task_closed', message: 'This task is closed.' }

  const { step } = place
  if ((step.dueAt ?? Infinity) <= turn.now) return { code: 'task_closed', message: 'This task has expired.' }
  if (!task.decisions.includes(decision)) {
    return { code: 'decision_not_offered', message: `decision must be one of: ${task.decisions.join(', ')}.` }
  }

  // Moved to the end, so that answers stay in the order that they were given.
  const answer: Answer = { by, at: turn.now, decision, comment }
  step.tasks = [...(step.tasks ?? []).filter((other) => other !== task), { ...task, answer }]
  turn.emit({ type: 'task_answered', task: task.id, answer })

  behave(turn, place, ({ kind, config }, context) => {
    const outcome = kind.onAnswer?.(config, pollOf(step), context)
    if (outcome) release(turn, place, `${by.name} decided it`)
    return outcome
  })
}
