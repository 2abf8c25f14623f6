// Stops a request that goes round for ever.
import { own } from '../value'
import { blockStep } from './failure'
import { type Frame, type Place, workflowFrame } from './frames'
import { endWorkflow, openStep } from './lifecycle'
import type { Override, Path } from './state'
import type { Turn } from './turn'

/** Counts a visit and says whether it may run. If not, its workflow has been ended, or a step blocked. */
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
  // Visits are counted within one workflow, and steps across the whole request.
  const stopped = reason === 'step_budget' ? turn.root : frame
  if (stopped.plan.settings.onRunaway === 'block') {
    blockStep(turn, openStep(turn, frame, path), { code: reason, message: `${cause}, so loop protection stopped it` })
    return
  }
  const { plan } = frame
  const nodeName = plan.node(path.node).name
  turn.emit({ type: 'runaway_stopped', workflow: plan.file.key, nodeName, reason })
  // The override holds only the node's id, which says nothing outside the node's own workflow.
  if (plan !== turn.root.plan) {
    const step = workflowFrame(stopped).parent?.step.number
    turn.emit({ type: 'noted', kind: 'stopped', step, text: `${plan.file.name} › ${nodeName}` })
  }
  endWorkflow(
    turn,
    stopped,
    { status: 'completed', override: { reason, node: path.node } },
    'Stopped by loop protection',
  )
}

/** An admin who unblocks a step that loop protection stopped grants the full allowance again. */
export function renewAllowance(turn: Turn, { frame, step }: Place): void {
  if (step.error?.code === 'loop_protection') frame.scope.visits = { [step.node]: 1 }
  if (step.error?.code === 'step_budget') turn.state.budgetStart = turn.state.stepCount
}
