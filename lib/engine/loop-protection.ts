// Stops a request that goes round for ever.
import { own } from '../value'
import { blockStep } from './failure'
import { closeRequest, openStep } from './lifecycle'
import type { Override } from './messages'
import type { Path } from './state'
import type { Frame, Place, Turn } from './turn'

/** Counts a visit and says whether it may run. If not, the request has been closed, or a step blocked. */
export function admitVisit(turn: Turn, frame: Frame, path: Path): boolean {
  const { visits } = frame.scope
  const visit = (own(visits, path.node) ?? 0) + 1

  if (visit > turn.limits.visitsPerNode) {
    trip(turn, frame, path, 'loop_protection', `The node has run ${turn.limits.visitsPerNode} times`)
  } else if (turn.state.stepCount - turn.state.budgetStart >= turn.limits.stepsPerRequest) {
    trip(turn, frame, path, 'step_budget', `The request has taken ${turn.limits.stepsPerRequest} steps`)
  } else {
    visits[path.node] = visit
    return true
  }
  return false
}

function trip(turn: Turn, frame: Frame, path: Path, reason: Override['reason'], cause: string): void {
  if (frame.plan.settings.onRunaway === 'block') {
    blockStep(turn, openStep(turn, frame, path), { code: reason, message: `${cause}, so loop protection stopped it` })
  } else {
    closeRequest(turn, { status: 'completed', override: { reason, node: path.node } }, 'Stopped by loop protection')
  }
}

/** An admin who unblocks a step that loop protection stopped grants the full allowance again. */
export function renewAllowance(turn: Turn, { frame, step }: Place): void {
  if (step.error?.code === 'loop_protection') frame.scope.visits = { [step.node]: 1 }
  if (step.error?.code === 'step_budget') turn.state.budgetStart = turn.state.stepCount
}
