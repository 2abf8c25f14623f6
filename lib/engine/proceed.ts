// Runs a request on until it needs something from outside.
import { limits } from '../limits'
import { runStep } from './behave'
import { releaseHeldPath } from './branches'
import { settleJoin } from './joins'
import { closeRequest, openStep } from './lifecycle'
import { admitVisit } from './loop-protection'
import type { Frame, Turn } from './turn'

export function proceed(turn: Turn): void {
  let hops = 0
  // A frame that did something goes to the back of the agenda, and this loop comes to it again.
  for (const frame of turn.agenda) {
    if (turn.state.closedAs || hops === limits.hopsPerCommit) break
    turn.agenda.delete(frame)
    if (!hop(turn, frame)) continue
    hops++
    turn.agenda.add(frame)
  }
  turn.state.hasBacklog = !turn.state.closedAs && turn.agenda.size > 0
}

/** Does the next thing that a scope has to do, if there is any. */
function hop(turn: Turn, frame: Frame): boolean {
  const { scope } = frame
  // Joins before held paths: a join inside one path of a Branch must keep that path's place.
  while (settleJoin(turn, frame) || releaseHeldPath(frame));

  const path = scope.queue.shift()
  if (path) {
    if (admitVisit(turn, frame, path)) runStep(turn, openStep(turn, frame, path))
    return true
  }
  if (scope.steps.length > 0) return false
  closeRequest(turn, { status: 'completed' }, 'The request is complete')
  return true
}
