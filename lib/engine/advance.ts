import type { RequestFacts } from '../nodes/request-facts'
import type { JsonObject } from '../value'
import type { Plan } from '../workflow/plan'
import { answerTask } from './commands/answer'
import { takeCallback } from './commands/callback'
import { cancelRequest } from './commands/cancel'
import { correctValues } from './commands/correct'
import { moveRequest } from './commands/move'
import { nudge } from './commands/nudge'
import { handOverTask, reassignTask } from './commands/pass-on'
import { repairStep } from './commands/repair'
import { wake } from './commands/wake'
import { reportWork } from './commands/work'
import type { AdvanceResult, Command, Installation, Rejection } from './messages'
import { previewMove } from './move-preview'
import { proceed } from './proceed'
import type { RequestState } from './state'
import { workflowScope } from './subworkflows'
import { Turn } from './turn'

/** A request that stands before its Trigger. A `wake` command sets it going. */
export function initialState(plan: Plan, facts: RequestFacts, input: JsonObject): RequestState {
  const root = workflowScope(plan, input)
  return { facts, closedAs: null, stepCount: 0, budgetStart: 0, ticketCount: 0, hasBacklog: true, root }
}

/** The engine. It reads no clock, database or network, and does not change `state`. */
export function advance(plan: Plan, state: RequestState, command: Command, installation: Installation): AdvanceResult {
  if (state.closedAs) {
    return { rejection: { code: 'request_closed', message: `This request is already ${state.closedAs}.` } }
  }
  if (command.type === 'move') {
    const { refusals } = previewMove(plan, state, command.target)
    if (refusals.length > 0) return { rejection: { code: 'cannot_move', message: refusals.join(' ') } }
  }
  const turn = new Turn(command.type === 'move' ? command.target : plan, state, command.at, installation, command.room)
  const rejection = obey(turn, command)
  if (rejection) return { rejection }

  proceed(turn)
  return { state: turn.state, events: turn.events, effects: turn.effects }
}

function obey(turn: Turn, command: Command): Rejection | undefined {
  switch (command.type) {
    case 'wake':
      return wake(turn, command.isRecovery)
    case 'work_done':
    case 'work_stalled':
      return reportWork(turn, command)
    case 'answer':
      return answerTask(turn, command)
    case 'reassign':
      return reassignTask(turn, command)
    case 'hand_over':
      return handOverTask(turn, command)
    case 'nudge':
      return nudge(turn, command)
    case 'correct':
      return correctValues(turn, command)
    case 'callback':
    case 'report_progress':
      return takeCallback(turn, command)
    case 'retry':
    case 'skip':
    case 'fail':
      return repairStep(turn, command)
    case 'move':
      return moveRequest(turn, command)
    case 'cancel':
    case 'withdraw':
      return cancelRequest(turn, command)
  }
}
