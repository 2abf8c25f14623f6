import { endWorkflow } from '../lifecycle'
import type { Command } from '../messages'
import type { Turn } from '../turn'

export function cancelRequest(turn: Turn, command: Extract<Command, { type: 'cancel' | 'withdraw' }>): undefined {
  const status = command.type === 'cancel' ? 'cancelled' : 'withdrawn'
  turn.emit({ type: 'noted', kind: status, by: command.by, text: command.reason })
  endWorkflow(turn, turn.root, { status }, `The request was ${status}`)
}
