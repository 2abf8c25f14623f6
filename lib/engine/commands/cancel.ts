import { CLEAN_UP } from '../../workflow/plan'
import { cancelScope, endWorkflow } from '../lifecycle'
import type { Command, Rejection } from '../messages'
import type { Turn } from '../turn'

export function cancelRequest(
  turn: Turn,
  command: Extract<Command, { type: 'cancel' | 'withdraw' }>,
): Rejection | undefined {
  const { state, root } = turn
  const status = command.type === 'cancel' ? 'cancelled' : 'withdrawn'
  if (state.isWithdrawing && status === 'withdrawn') {
    return { code: 'withdrawing', message: 'This request has been withdrawn, and is being cleaned up.' }
  }
  turn.emit({ type: 'noted', kind: status, by: command.by, text: command.reason })

  // One that never left its queue has done nothing to clean up after.
  if (status === 'cancelled' || !root.plan.settings.onWithdraw || state.stepCount === 0) {
    endWorkflow(turn, root, { status }, `The request was ${status}`)
    return
  }
  cancelScope(turn, root.scope, 'The request was withdrawn')
  state.isWithdrawing = true
  root.scope.outputs = { ...root.scope.earlier, ...root.scope.outputs }
  root.scope.queue.push({ node: CLEAN_UP, lanes: {} })
  turn.agenda.add(root)
}
