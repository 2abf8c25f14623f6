// What becomes of a step that fails.

import { FAILURE_PORT } from '../nodes/ports'
import type { Fault } from '../nodes/work'
import type { WorkflowSettings } from '../workflow/settings'
import { enclosingSteps, nameAt, type Place } from './frames'
import { leaveStep } from './leave'
import { cancelChildren, dropTasks, endStep, endWorkflow, setStatus } from './lifecycle'
import type { StepError } from './state'
import { dismissGuard, refuseSubmission } from './submissions'
import { voidTickets } from './tickets'
import type { Turn } from './turn'

/** `onError` is the workflow's, unless an admin has decided. */
export function failStep(turn: Turn, place: Place, fault: Fault, onError = onErrorAt(turn, place)): void {
  const { frame, step } = place
  const error: StepError = { ...fault, node: step.node }
  const handler = enclosingSteps(frame).find((outer) => outer.step.sync || hasFailureEdge(outer))
  const ports = [FAILURE_PORT]

  if (hasFailureEdge(place)) {
    const output = { error: { ...error, detail: error.detail ?? null } }
    leaveStep(turn, place, { status: 'failed', ports, error }, { ports, output })
  } else if (handler?.step.sync?.failOnError === false && handler === frame.parent) {
    // The path ends, and vetoes the joins that it was on its way to.
    leaveStep(turn, place, { status: 'failed', error }, { ports })
  } else if (handler) {
    endStep(turn, place, { status: 'failed', error })
    passUp(turn, place, handler, { ...fault, message: `${nameAt(place)}: ${fault.message}` })
  } else if (step.guards) {
    refuseSubmission(turn, place, error)
  } else if (onError === 'block') {
    blockStep(turn, place, fault)
  } else {
    endStep(turn, place, { status: 'failed', error })
    endWorkflow(turn, frame, { status: 'failed', error }, `${nameAt(place)} failed`)
  }
}

/** A clean-up that fails is left for an admin, or the request would close as if nothing were left to undo. */
function onErrorAt({ state }: Turn, { frame }: Place): WorkflowSettings['onError'] {
  return state.isWithdrawing && !frame.parent ? 'block' : frame.plan.settings.onError
}

function hasFailureEdge({ frame, step }: Place): boolean {
  return frame.plan.graph.outgoing(step.node, FAILURE_PORT).length > 0
}

function passUp(turn: Turn, failed: Place, handler: Place, fault: Fault): void {
  const { sync } = handler.step
  if (!sync) failStep(turn, handler, fault)
  else if (sync.failOnError)
    stopSyncBlock(turn, handler, { ...fault, code: 'sync_failed', message: `stopped at ${fault.message}` })
  // The path that ends is the block's own, so a loop or sub-workflow in between fails too, and is not taken for done.
  else failStep(turn, failed.frame.parent as Place, fault)
}

/** Drops the block's scope, with its visits, arrivals, outputs and held changes, so that the next try starts clean. */
export function stopSyncBlock(turn: Turn, block: Place, fault: Fault): void {
  const { frame, step } = block
  const message = `${nameAt(block)} ${fault.message}`
  cancelChildren(turn, step, message)
  voidTickets(frame, (node) => frame.plan.graph.containersOf(node).includes(step.node))
  step.sync = undefined
  failStep(turn, block, { ...fault, message })
}

/** Holds a step where it stands, for an admin. Other paths go on. Inside a sync block nothing waits, so it fails. */
export function blockStep(turn: Turn, place: Place, fault: Fault): void {
  const { frame, step } = place
  if (enclosingSteps(frame).some((outer) => outer.step.sync)) {
    failStep(turn, place, fault)
    return
  }
  dropTasks(turn, step, fault.message)
  step.error = { ...fault, node: step.node }
  setStatus(turn, step, 'blocked')
  turn.emit({ type: 'noted', kind: 'blocked', step: step.number, error: step.error })
  dismissGuard(turn, place)
}
