import { withinOf } from '../frames'
import type { Command } from '../messages'
import type { Turn } from '../turn'

/** The turn already runs under the other version's plan. */
export function moveRequest(turn: Turn, { target, by, reason }: Extract<Command, { type: 'move' }>): undefined {
  const { facts } = turn.state
  turn.state.facts = { ...facts, version: target.version }
  turn.emit({ type: 'noted', kind: 'moved', by, text: reason, versions: { from: facts.version, to: target.version } })

  for (const frame of turn.frames()) {
    const { scope, plan } = frame
    scope.vars &&= { ...plan.file.vars, ...scope.vars }
    // A join may have less to wait for than it had.
    turn.agenda.add(frame)
    const within = withinOf(frame)
    if (within) for (const { number } of scope.steps) turn.emit({ type: 'step_moved', step: number, within })
  }
}
