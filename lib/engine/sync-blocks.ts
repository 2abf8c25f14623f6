// A sync block is a child scope with a bound on nodes, one time budget, and changes that are held back until it ends.
import { limits } from '../limits'
import { leave, type Outcome } from '../nodes/kind'
import { DEFAULT_PORT } from '../workflow/file'
import { stopSyncBlock } from './failure'
import { enclosingSteps, type Frame, type Place, variableScope } from './frames'
import { setStatus } from './lifecycle'
import { enterBody } from './paths'
import { dueAtOf } from './state'
import type { Turn } from './turn'
import { writeVariables } from './variables'

export function startSyncBlock(
  turn: Turn,
  place: Place,
  { budgetMs, failOnError }: Extract<Outcome, { type: 'sync' }>,
): void {
  place.step.sync = { failOnError, nodesRun: 0 }
  setStatus(turn, place.step, 'running', turn.now + budgetMs)
  enterBody(turn, place, { vars: variableScope(place.frame).vars, heldWrites: [] })
}

/** Stops the outermost block around a frame whose time is up, and says whether there was one. */
export function stopIfOverdue(turn: Turn, frame: Frame): boolean {
  const overdue = enclosingSteps(frame).findLast(({ step }) => step.sync && dueAtOf(step) <= turn.now)
  if (overdue) timeOutSyncBlock(turn, overdue)
  return overdue !== undefined
}

export function timeOutSyncBlock(turn: Turn, block: Place): void {
  stopSyncBlock(turn, block, { code: 'sync_timeout', message: 'did not finish within its time budget' })
}

/** Counts a node against every block around it, and says whether it may run. */
export function admitToSyncBlocks(turn: Turn, frame: Frame): boolean {
  for (const block of enclosingSteps(frame).reverse()) {
    const { sync } = block.step
    if (!sync) continue
    if (sync.nodesRun === limits.syncNodes) {
      stopSyncBlock(turn, block, { code: 'sync_limit', message: `would run more than ${limits.syncNodes} nodes` })
      return false
    }
    block.step.sync = { ...sync, nodesRun: sync.nodesRun + 1 }
  }
  return true
}

export function endSyncBlock(turn: Turn, block: Place, body: Frame): Outcome {
  const { frame, step } = block
  turn.removeScope(body, block)
  step.sync = undefined
  const { heldWrites = [], outputs } = body.scope
  // Made again on the real variables, which a path beside the block may have changed meanwhile.
  writeVariables(turn, frame, heldWrites)
  frame.scope.outputs = { ...frame.scope.outputs, ...outputs }
  return { ...leave(DEFAULT_PORT), record: { output: outputs, writes: [...heldWrites] } }
}
