// A step's questions to people.
import type { Answer, Outcome, Poll } from '../nodes/kind'
import type { Place } from './frames'
import { setStatus } from './lifecycle'
import { type OpenStep, stepId } from './state'
import type { Turn } from './turn'

export function openTasks(turn: Turn, { frame, step }: Place, ask: Extract<Outcome, { type: 'ask' }>): void {
  const { people, decisions, dueAt } = ask
  const { name: nodeName, kind, config } = frame.plan.node(step.node)
  const title = ask.title ?? nodeName
  const fields = kind.fields?.(config) ?? null
  // With the attempt in its id, a task from before a retry cannot be taken for a new one.
  const prefix = `${stepId(turn.state.facts.id, step.number)}-${step.attempts}`

  step.tasks = people.map((person, index) => ({ id: `${prefix}-${index + 1}`, person, decisions }))
  for (const { id, person } of step.tasks) {
    turn.emit({
      type: 'task_opened',
      task: id,
      step: step.number,
      node: step.node,
      nodeName,
      fields,
      person,
      title,
      decisions,
      dueAt,
    })
  }
  setStatus(turn, step, 'waiting', dueAt ?? undefined)
}

/** The answers so far, oldest first. */
export function pollOf({ tasks = [] }: OpenStep): Poll {
  const answers = tasks.flatMap((task) => task.answer ?? [])
  return { answers, unanswered: tasks.length - answers.length }
}

export function recordAnswer(turn: Turn, step: OpenStep, taskId: string, answer: Answer): void {
  const { tasks = [] } = step
  // Moved to the end, so that answers stay in the order that they were given.
  const answered = tasks.filter(({ id }) => id === taskId).map((task) => ({ ...task, answer }))
  step.tasks = [...tasks.filter(({ id }) => id !== taskId), ...answered]
  turn.emit({ type: 'task_answered', task: taskId, answer })
}
