import { limits } from '../../limits'
import { describeDuration } from '../../nodes/duration'
import type { Command, Rejection } from '../messages'
import { openTasksOf } from '../tasks/asking'
import { remind } from '../tasks/chores'
import type { Turn } from '../turn'

export function nudge(turn: Turn, { step: number, by }: Extract<Command, { type: 'nudge' }>): Rejection | undefined {
  const step = turn.placeOf(number)?.step
  if (!step?.asking || openTasksOf(step).length === 0)
    return { code: 'task_closed', message: 'This step waits for nobody.' }
  if (turn.now - (step.asking.nudgedAt ?? -Infinity) < limits.nudgePauseMs) {
    return {
      code: 'nudged_recently',
      message: `They were nudged less than ${describeDuration(limits.nudgePauseMs)} ago.`,
    }
  }
  step.asking = { ...step.asking, nudgedAt: turn.now }
  turn.emit({ type: 'noted', kind: 'nudged', step: number, by })
  remind(turn, step, by)
}
