import { checkValues } from '../../nodes/fields'
import type { Answer } from '../../nodes/kind'
import { behave } from '../behave'
import { invalidInput } from '../corrections'
import type { Place } from '../frames'
import { dropTasks } from '../lifecycle'
import type { Command, Rejection } from '../messages'
import { dueAtOf } from '../state'
import { edgesToGuards, startGuards } from '../submissions'
import { pollOf, recordAnswer } from '../tasks'
import type { Turn } from '../turn'

type AnswerCommand = Extract<Command, { type: 'answer' }>

export function answerTask(turn: Turn, command: AnswerCommand): Rejection | undefined {
  const place = turn.placeOf(command.step)
  if (!place) return { code: 'task_closed', message: 'This task is closed.' }
  const rejection = rejectionOf(turn, place, command)
  if (rejection) return rejection

  const { frame, step } = place
  const { task, by, decision, comment, values = {} } = command
  const answer: Answer = { by, at: turn.now, decision, comment }
  const guards = decision === 'submit' ? edgesToGuards(place) : []
  if (guards.length > 0) {
    step.submission = { task, answer }
    frame.scope.outputs = { ...frame.scope.outputs, [step.node]: values }
    startGuards(place, guards)
    turn.emit({ type: 'task_submitted', task })
    turn.agenda.add(frame)
    return
  }

  recordAnswer(turn, step, task, answer)
  behave(turn, place, ({ kind, config }, context) => {
    const outcome = kind.onAnswer?.(config, { ...pollOf(step), values }, context)
    if (outcome) dropTasks(turn, step, `${by.name} ${decision === 'submit' ? 'answered' : 'decided'} it`)
    return outcome
  })
}

function rejectionOf(turn: Turn, { frame, step }: Place, command: AnswerCommand): Rejection | undefined {
  const task = step.tasks?.find(({ id }) => id === command.task)
  if (!task || task.answer) return { code: 'task_closed', message: 'This task is closed.' }
  if (step.submission) {
    return { code: 'task_closed', message: `The answer of ${step.submission.answer.by.name} is being checked.` }
  }
  if (dueAtOf(step) <= turn.now) return { code: 'task_closed', message: 'This task has expired.' }
  if (!task.decisions.includes(command.decision)) {
    const wanted = task.decisions.includes('submit') ? 'values' : `a decision: ${task.decisions.join(', ')}`
    return { code: 'decision_not_offered', message: `This task takes ${wanted}.` }
  }

  const { kind, config } = frame.plan.node(step.node)
  const fields = checkValues(kind.fields?.(config) ?? [], command.values ?? {})
  return fields.length > 0 ? invalidInput(fields) : undefined
}
