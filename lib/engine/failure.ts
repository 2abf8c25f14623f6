// What becomes of a step that fails.
import { FAILURE_PORT } from '../nodes/ports'
import type { Fault } from '../nodes/work'
import { closeRequest, endStep, release, setStatus } from './lifecycle'
import { depart } from './paths'
import type { StepError } from './state'
import type { Place, Turn } from './turn'

export function failStep(turn: Turn, place: Place, fault: Fault): void {
  const { frame, step } = place
  const error: StepError = { ...fault, node: step.node }

  if (frame.plan.graph.outgoing(step.node, FAILURE_PORT).length > 0) {
    const ports = [FAILURE_PORT]
    endStep(turn, place, { status: 'failed', ports, error })
    depart(turn, place, { ports, output: { error: { ...error, detail: error.detail ?? null } } })
  } else if (frame.plan.settings.onError === 'block') {
    blockStep(turn, place, fault)
  } else {
    endStep(turn, place, { status: 'failed', error })
    closeRequest(turn, { status: 'failed', error }, `${frame.plan.node(step.node).name} failed`)
  }
}

/** Holds a step where it stands, for an admin. Other paths go on. */
export function blockStep(turn: Turn, place: Place, fault: Fault): void {
  const { step } = place
  release(turn, place, fault.message)
  step.error = { ...fault, node: step.node }
  setStatus(turn, step, 'blocked')
  turn.emit({ type: 'noted', kind: 'blocked', step: step.number, error: step.error })
}
