import { isGuarded, openSteps, type RequestState, type RequestStatus, type StepError, wakeAtOf } from './state'

const TRIGGER_STEP = 1

/** Where a request stands, as far as lists and timers need to know. */
export interface Standing {
  status: RequestStatus
  /** The error of its first blocked step. */
  blockedBy: StepError | null
  /** When it next needs a `wake`. One time for the whole request, so no timer can be left behind. */
  wakeAt: number | null
  /** Since when it has had work that waits for a worker with room. */
  workAt: number | null
  /** A sync block has yet to pass the form that started it. */
  isBeingChecked: boolean
}

export function standingOf(state: RequestState, now: number): Standing {
  let blockedBy: StepError | null = null
  let wakeAt = state.hasBacklog ? now : Infinity
  let workAt = Infinity
  for (const step of openSteps(state.root)) {
    if (step.status === 'blocked') blockedBy ??= step.error ?? null
    wakeAt = Math.min(wakeAt, wakeAtOf(step))
    workAt = Math.min(workAt, step.job?.queuedAt ?? Infinity)
  }
  return {
    status: state.closedAs ?? (blockedBy ? 'blocked' : 'running'),
    blockedBy,
    wakeAt: Number.isFinite(wakeAt) ? wakeAt : null,
    workAt: Number.isFinite(workAt) ? workAt : null,
    isBeingChecked: isGuarded(state.root, TRIGGER_STEP),
  }
}
