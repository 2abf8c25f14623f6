import type { Outcome } from '../../nodes/kind'
import { behave } from '../behave'
import type { Place } from '../frames'
import { resumeJob } from '../jobs'
import { dropTasks } from '../lifecycle'
import { dueAtOf, wakeAtOf } from '../state'
import { stopIfOverdue, timeOutSyncBlock } from '../sync-blocks'
import { pollOf } from '../tasks/asking'
import { doChores } from '../tasks/chores'
import type { Turn } from '../turn'

/** Fires the timers that are due, and then launches the work that waits for a worker, each oldest first. */
export function wake(turn: Turn, isRecovery = false): undefined {
  const isDue = ({ step }: Place): boolean => wakeAtOf(step) <= turn.now
  const due = turn.places().filter(isDue)
  for (const place of due.sort((left, right) => wakeAtOf(left.step) - wakeAtOf(right.step))) {
    // An earlier timer may have ended this step, or the block around it.
    const isStillDue = turn.placeOf(place.step.number) && isDue(place)
    if (!isStillDue || stopIfOverdue(turn, place.frame)) continue
    if (isRecovery) turn.emit({ type: 'noted', kind: 'recovered', step: place.step.number })
    fire(turn, place)
  }

  const queued = turn.places().filter(({ step }) => step.job?.queuedAt !== undefined)
  for (const place of queued.sort((left, right) => left.step.since - right.step.since)) {
    if (turn.room > 0) fire(turn, place)
  }
}

function fire(turn: Turn, place: Place): void {
  const { step } = place
  if (step.sync) {
    timeOutSyncBlock(turn, place)
    return
  }
  behave(turn, place, ({ kind, config }, context): Outcome | undefined => {
    if (!step.job && dueAtOf(step) > turn.now) {
      doChores(turn, place)
      return undefined
    }
    if (!step.job) {
      const poll = pollOf(step)
      dropTasks(turn, step, 'It expired')
      return kind.onDue?.(config, poll, context)
    }
    const work =
      step.job.call ?? step.job.errand?.work ?? (kind.run(config, context) as Extract<Outcome, { type: 'work' }>).work
    resumeJob(turn, step, work, step.job)
    return undefined
  })
}
