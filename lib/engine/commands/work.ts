import { readMatches } from '../../nodes/assignees'
import { leave } from '../../nodes/kind'
import { behave } from '../behave'
import { awaitTurn, handleFailedTry, recoverJob } from '../jobs'
import type { Command, Rejection } from '../messages'
import { finishErrand } from '../tasks/chores'
import type { Turn } from '../turn'

export function reportWork(turn: Turn, command: Extract<Command, { attempt: number }>): Rejection | undefined {
  const place = turn.placeOf(command.step)
  const job = place?.step.job
  if (!place || !job || place.step.status !== 'running' || place.step.attempts !== command.attempt) {
    return { code: 'stale_result', message: 'The step no longer waits for this attempt.' }
  }

  const { step } = place
  // Nothing is in flight any more, so nothing is aborted if the step now ends.
  step.status = 'waiting'
  if (command.type === 'work_stalled') {
    recoverJob(turn, place, job)
    return
  }

  const { result } = command
  if (result.logs?.length) turn.emit({ type: 'noted', kind: 'logged', step: step.number, text: result.logs.join('\n') })
  if (result.exchanges?.length) {
    const { attempt } = command
    turn.emit({
      type: 'called',
      step: step.number,
      attempt,
      exchanges: result.exchanges,
      fault: result.ok ? undefined : result.fault,
    })
  }
  if (!result.ok && result.turnAt) {
    awaitTurn(turn, step, job, result.turnAt)
    return
  }
  if (!result.ok) {
    handleFailedTry(turn, place, job, result)
    return
  }
  step.job = undefined
  step.error = undefined
  if (job.isLookup) turn.emit({ type: 'noted', kind: 'found', step: step.number, found: result.value })
  behave(turn, place, ({ kind, config }, context) => {
    if (job.errand) return finishErrand(turn, place, job.errand.purpose, readMatches(result.value), context)
    return kind.onResult?.(config, result.value, context) ?? leave('out', result.value)
  })
}
