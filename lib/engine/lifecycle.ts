// Opening, changing and ending steps, scopes and the request. Every such change leaves its event here.
import { type Frame, type Place, withinOf, workflowFrame } from './frames'
import type { StepEnding } from './messages'
import { type Closing, isWorking, type OpenStep, type OpenStepStatus, type Path, type Scope } from './state'
import type { Turn } from './turn'

const CUT_OFF = { code: 'outcome_unknown', message: 'The call was cut off while under way, and may have gone through' }

export function openStep(turn: Turn, frame: Frame, path: Path): Place {
  const step: OpenStep = { number: ++turn.state.stepCount, status: 'running', since: turn.now, attempts: 0, ...path }
  const place = { frame, step }
  turn.addStep(place)
  const position = { within: withinOf(frame), parent: frame.parent?.step.number, iteration: frame.scope.iteration }
  const { name, kindName } = frame.plan.node(step.node)
  turn.emit({ type: 'step_started', step: step.number, node: step.node, name, kind: kindName, ...position })
  return place
}

export function setStatus(turn: Turn, step: OpenStep, status: OpenStepStatus, dueAt?: number): void {
  step.status = status
  step.since = turn.now
  step.dueAt = dueAt
  const { number, attempts, error } = step
  turn.emit({ type: 'step_changed', step: number, status, attempts, isWorking: isWorking(step), dueAt, error })
}

export function endStep(turn: Turn, place: Place, ending: StepEnding): void {
  const { frame, step } = place
  const reason = ending.reason ?? ending.error?.message ?? 'The step has ended'
  const wasCutOff = isWorking(step) && abortWork(turn, step)
  const earlierDoubt = step.error?.code === CUT_OFF.code ? step.error : undefined
  const doubt = wasCutOff && !step.job?.policy.repeatable ? { ...CUT_OFF, node: step.node } : earlierDoubt
  dropTasks(turn, step, reason)
  cancelChildren(turn, step, reason)
  frame.scope.tickets = frame.scope.tickets.filter((ticket) => ticket.node !== step.node)
  turn.removeStep(place)
  turn.emit({ type: 'step_ended', step: step.number, attempts: step.attempts, error: doubt, ...ending })
}

/** Says whether the work had left. */
function abortWork(turn: Turn, step: OpenStep): boolean {
  const others = turn.effects.filter((effect) => effect.step !== step.number)
  // Work that was asked for in this same turn has not left yet, and now never will.
  const hasLeft = others.length === turn.effects.length
  turn.effects = hasLeft ? [...others, { type: 'abort', step: step.number }] : others
  return hasLeft
}

export function dropTasks(turn: Turn, step: OpenStep, reason: string): void {
  for (const task of step.tasks ?? []) if (!task.answer) turn.emit({ type: 'task_dropped', task: task.id, reason })
  step.tasks = undefined
  step.asking = undefined
  step.submission = undefined
}

export function cancelChildren(turn: Turn, step: OpenStep, reason: string): void {
  for (const child of step.children ?? []) cancelScope(turn, child, reason)
  step.children = undefined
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
  scope.tickets = scope.tickets.filter((ticket) => !isAt(ticket.node))
}

/** Ends the workflow that a frame belongs to: the request, or a sub-workflow, whose caller hears of it next. */
export function endWorkflow(turn: Turn, frame: Frame, closing: Closing, reason: string): void {
  const workflow = workflowFrame(frame)
  cancelScope(turn, workflow.scope, reason)
  if (workflow.parent) {
    workflow.scope.closing = closing
    turn.agenda.add(workflow)
  } else {
    // However its clean-up went, it was withdrawn.
    const status = turn.state.isWithdrawing ? 'withdrawn' : closing.status
    turn.state.closedAs = status
    turn.emit({ type: 'request_closed', ...closing, status })
  }
}
