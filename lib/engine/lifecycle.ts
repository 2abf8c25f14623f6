// Opening, changing and ending steps, scopes and the request. Every such change leaves its event here.
import type { Closing, StepEnding } from './messages'
import type { OpenStep, OpenStepStatus, Path, Scope } from './state'
import type { Frame, Place, Turn } from './turn'

export function openStep(turn: Turn, frame: Frame, { node, lanes }: Path): Place {
  const step: OpenStep = { number: ++turn.state.stepCount, node, lanes, status: 'running', attempts: 0 }
  const place = { frame, step }
  turn.addStep(place)
  turn.emit({ type: 'step_started', step: step.number, node })
  return place
}

export function setStatus(turn: Turn, step: OpenStep, status: OpenStepStatus, dueAt?: number): void {
  step.status = status
  step.dueAt = dueAt
  turn.emit({ type: 'step_changed', step: step.number, status, attempts: step.attempts, dueAt, error: step.error })
}

export function endStep(turn: Turn, place: Place, ending: StepEnding): void {
  const { step } = place
  release(turn, place, ending.reason ?? ending.error?.message ?? 'The step has ended')
  turn.removeStep(place)
  turn.emit({ type: 'step_ended', step: step.number, attempts: step.attempts, ...ending })
}

/** Lets go of all that a step still holds: work in flight, unanswered tasks and child scopes. */
export function release(turn: Turn, { step }: Place, reason: string): void {
  if (step.job && step.status === 'running') abortWork(turn, step)
  for (const task of step.tasks ?? []) if (!task.answer) turn.emit({ type: 'task_dropped', task: task.id, reason })
  for (const child of step.children ?? []) cancelScope(turn, child, reason)
  step.tasks = undefined
  step.children = undefined
}

function abortWork(turn: Turn, step: OpenStep): void {
  const others = turn.effects.filter((effect) => effect.step !== step.number)
  // Work that was asked for in this same turn has not left yet, and now never will.
  const hasLeft = others.length === turn.effects.length
  turn.effects = hasLeft ? [...others, { type: 'abort', step: step.number }] : others
}

/** Cancels what a scope has open at the chosen nodes, and every scope below. */
export function cancelScope(turn: Turn, scope: Scope, reason: string, isAt = (_node: string): boolean => true): void {
  for (const step of scope.steps.filter((open) => isAt(open.node))) {
    endStep(turn, turn.placeOf(step.number) as Place, { status: 'cancelled', reason })
  }
  scope.queue = scope.queue.filter((path) => !isAt(path.node))
  scope.branches = scope.branches.filter((branch) => !isAt(branch.node))
  scope.arrivals = scope.arrivals.filter((arrival) => !isAt(arrival.join))
  scope.vetoes = scope.vetoes.filter((veto) => !isAt(veto.join))
}

export function closeRequest(turn: Turn, closing: Closing, reason: string): void {
  cancelScope(turn, turn.root.scope, reason)
  turn.state.closedAs = closing.status
  turn.emit({ type: 'request_closed', ...closing })
}
