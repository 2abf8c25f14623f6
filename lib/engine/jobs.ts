// Work outside the engine: launching it, trying again within one deadline, and recovering it after a stall.
import { limits } from '../limits'
import type { RetryPolicy } from '../nodes/kind'
import { type Fault, isCall, type Work, type WorkFailure } from '../nodes/work'
import { blockStep, failStep } from './failure'
import type { Place } from './frames'
import { setStatus } from './lifecycle'
import type { Job, OpenStep } from './state'
import type { Turn } from './turn'

export function startJob(
  turn: Turn,
  step: OpenStep,
  work: Work,
  policy: RetryPolicy,
  purpose?: NonNullable<Job['errand']>['purpose'],
): void {
  const call = isCall(work) ? work : undefined
  const errand = purpose && work.type === 'people' ? { purpose, work } : undefined
  step.job = {
    call,
    errand,
    isLookup: work.type === 'people' || undefined,
    policy,
    deadline: turn.now + policy.timeoutMs,
    retriesUsed: 0,
    recoveries: 0,
  }
  launch(turn, step, work, step.job)
}

function launch(turn: Turn, step: OpenStep, work: Work, job: Job): void {
  const needsWorker = work.type !== 'people'
  if (needsWorker && turn.room <= 0) {
    // Nothing has been tried, so whoever takes it up makes this same attempt.
    step.attempts--
    step.job = { ...job, queuedAt: turn.now }
    setStatus(turn, step, 'waiting')
    return
  }
  if (needsWorker) turn.room--
  setStatus(turn, step, 'running')
  turn.effects.push({
    type: 'perform',
    step: step.number,
    attempt: step.attempts,
    work,
    timeoutMs: job.deadline - turn.now,
    ...(job.turnAt && { turnAt: job.turnAt }),
  })
  if (job.turnAt) step.job = { ...job, turnAt: undefined }
}

/** The pause before the next try is over, or a worker has room. */
export function resumeJob(turn: Turn, step: OpenStep, work: Work, job: Job): void {
  // The deadline is the step's own time. It does not run while the server is down, behind or full.
  const lateness = turn.now - (job.queuedAt ?? step.dueAt ?? turn.now)
  step.job = { ...job, deadline: job.deadline + lateness, queuedAt: undefined }
  step.attempts++
  launch(turn, step, work, step.job)
}

/** The wait is no attempt, and takes nothing from the deadline. It ends early, since a timer can be late. */
export function awaitTurn(turn: Turn, step: OpenStep, job: Job, turnAt: number): void {
  const dueAt = Math.max(turn.now, turnAt - limits.turnWaitMs / 2)
  step.attempts--
  step.job = { ...job, turnAt, deadline: job.deadline + turnAt - turn.now }
  setStatus(turn, step, 'waiting', dueAt)
}

export function handleFailedTry(turn: Turn, place: Place, job: Job, failure: WorkFailure): void {
  const { step } = place
  const { policy } = job
  if (failure.unanswered && !policy.repeatable) {
    blockStep(turn, place, outcomeUnknown(failure.fault.message, failure.fault.detail))
    return
  }

  const isSafe = failure.retry === 'always' || (failure.retry === 'if_repeatable' && policy.repeatable)
  const nextTryAt = turn.now + Math.max(policy.retryDelayMs * 2 ** job.retriesUsed, failure.retryAfterMs ?? 0)
  if (!isSafe || job.retriesUsed >= policy.retries || nextTryAt >= job.deadline) {
    failStep(turn, place, failure.fault)
    return
  }

  step.job = { ...job, retriesUsed: job.retriesUsed + 1 }
  step.error = { ...failure.fault, node: step.node }
  turn.emit({ type: 'noted', kind: 'attempt_failed', step: step.number, error: step.error })
  setStatus(turn, step, 'waiting', nextTryAt)
}

export function recoverJob(turn: Turn, place: Place, job: Job): void {
  const { step } = place
  if (!job.policy.repeatable) {
    blockStep(turn, place, outcomeUnknown('Its server stopped or lost touch during the call'))
  } else if (job.recoveries >= turn.limits.recoveries) {
    const message = `The step was interrupted ${job.recoveries + 1} times, so it is no longer recovered by itself`
    blockStep(turn, place, { code: 'stalled', message })
  } else {
    const dueAt = turn.now + limits.recoveryDelayMs
    step.job = { ...job, recoveries: job.recoveries + 1, deadline: dueAt + job.policy.timeoutMs }
    turn.emit({ type: 'noted', kind: 'recovered', step: step.number })
    setStatus(turn, step, 'waiting', dueAt)
  }
}

function outcomeUnknown(cause: string, detail?: string): Fault {
  const message = `${cause.replace(/\.$/, '')}. The call may have gone through, and it is not safe to repeat`
  return { code: 'outcome_unknown', message, detail }
}
