// What an outside system sends to a callback URL.
import { limits } from '../../limits'
import { leave } from '../../nodes/kind'
import { DEFAULT_PORT } from '../../workflow/file'
import { behave } from '../behave'
import type { Command, Rejection } from '../messages'
import { dueAtOf } from '../state'
import { keepTicket } from '../tickets'
import type { Turn } from '../turn'

const closed = (message: string): Rejection => ({ code: 'callback_closed', message })

export function takeCallback(turn: Turn, command: Extract<Command, { ticket: number }>): Rejection | undefined {
  const isWanted = ({ number }: { number: number }): boolean => number === command.ticket
  const frame = turn.frames().find(({ scope }) => scope.tickets.some(isWanted))
  const ticket = frame?.scope.tickets.find(isWanted)
  if (!frame || !ticket) return closed('This callback was already answered, has timed out, or is no longer wanted.')
  if (ticket.early) return closed('This callback was already answered.')

  const { scope } = frame
  const step = scope.steps.find(({ node }) => node === ticket.node)
  if (step && (step.status === 'blocked' || dueAtOf(step) <= turn.now)) return closed('This callback has timed out.')

  if (command.type === 'callback') {
    const output = { body: command.body }
    if (step) behave(turn, { frame, step }, () => leave(DEFAULT_PORT, output))
    else keepTicket(scope, { ...ticket, early: output })
    return
  }

  const most = step ? limits.progressReports.inAll : limits.progressReports.waiting
  if (ticket.reports >= most) {
    const when = step ? '' : ' before it has started'
    return { code: 'too_many_reports', message: `A step takes at most ${most} progress reports${when}.` }
  }
  const progress = { ...ticket.progress, ...command.report }
  keepTicket(scope, { ...ticket, reports: ticket.reports + 1, progress })
  if (step) turn.emit({ type: 'progress_reported', step: step.number, progress })
}
